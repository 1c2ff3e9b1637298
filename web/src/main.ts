// Puts the page together, and takes in links and files.

import { Desk } from "./desk";
import { byId, ignoreRepeatedClicks, make, notify } from "./dom";
import { Engine } from "./engine";
import { linkTo, sharedIn } from "./link";
import type { Catalog } from "./protocol";
import { Rules } from "./rules";
import { asides } from "./sections";
import { Shelf } from "./shelf";
import { Table } from "./table";
import { Tabs } from "./tabs";
import { Trial } from "./trial";

const FIRST_STRATEGY = "stand-at";
/** One more than the engine takes, so that it can say that a file is too large. */
const FILE_BYTES = (1 << 20) + 1;

const checker = new Engine(20);

async function start(catalog: Catalog): Promise<void> {
  const desks = {
    game: new Desk(new Shelf("game", catalog.game), catalog.first_game),
    strategy: new Desk(new Shelf("strategy", catalog.strategy), FIRST_STRATEGY),
  };
  ignoreRepeatedClicks();
  const table = new Table();
  const rules = new Rules(desks.game, table, checker, { name: catalog.first_game });
  const trial = new Trial(desks.strategy, () => rules.good, checker, { name: catalog.best });
  rules.onGood = () => void trial.check();
  const tabs = new Tabs(rules.onGood);

  async function followLink(): Promise<boolean> {
    if (location.hash.length <= 1) return false;
    try {
      const shared = await sharedIn(location.hash);
      for (const kind of ["game", "strategy"] as const)
        desks[kind].choose(desks[kind].shelf.receive(shared[kind]));
      notify(
        `This link's game is ${desks.game.name}, and its strategy is ${desks.strategy.name}. Your own scripts are as you left them.`,
      );
      history.replaceState(null, "", location.pathname + location.search);
      return true;
    } catch {
      notify(
        "This link cannot be read: it may have been cut short. Ask for it again, or for the scripts as files.",
      );
      return false;
    }
  }

  async function share(): Promise<void> {
    const { game, strategy } = desks;
    const value = await linkTo({
      game: game.shelf.parcel(game.name),
      strategy: strategy.shelf.parcel(strategy.name),
    });
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    const field = make("input", { id: "link", readOnly: true, value, ariaLabel: "The link" });
    notify(`${isCopied ? "Copied. " : ""}This link carries the game and the strategy:`, field);
    field.select();
  }

  async function open(files: File[]): Promise<void> {
    byId("div", "notice").replaceChildren();
    for (const file of files) {
      const buffer = await file
        .slice(0, FILE_BYTES)
        .arrayBuffer()
        .catch(() => null);
      if (!buffer) return notify(`${file.name} cannot be read. Open a file, and not a folder.`);
      const answer = await checker.ask("read", {
        game: rules.good,
        name: file.name,
        bytes: [...new Uint8Array(buffer)],
      });
      if (!answer.result) return notify(...asides(answer));
      const { kind, name, text } = answer.result;
      if (kind === "deck") {
        await table.dealFrom({ name, text });
      } else {
        desks[kind].choose(desks[kind].shelf.receive({ name, text }));
        tabs.show(kind);
      }
    }
  }

  const picker = byId("input", "files");
  byId("button", "share").onclick = () => void share();
  byId("button", "open").onclick = () => picker.click();
  picker.onchange = () => void open([...(picker.files ?? [])]).then(() => (picker.value = ""));
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  // Caught on its way down, before an editor pastes the file's text.
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void open([...event.dataTransfer.files]);
  };
  addEventListener("drop", drop, { capture: true });
  addEventListener("hashchange", () => void followLink());
  if (!(await followLink())) Object.values(desks).forEach((desk) => desk.choose());
}

const catalog = await checker.ask("catalog", {});
if (catalog.result) await start(catalog.result);
else notify(...asides(catalog));
