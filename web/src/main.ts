// Puts the page together, and makes and follows links.

import { Desk } from "./desk";
import { byId, make, notify } from "./dom";
import { Engine, PATIENCE } from "./engine";
import { acceptFiles } from "./files";
import { linkTo, sharedIn } from "./link";
import { watchPresses } from "./presses";
import type { Catalog } from "./protocol";
import { Rules } from "./rules";
import { asides } from "./sections";
import { Shelf } from "./shelf";
import { Table } from "./table";
import { Tabs } from "./tabs";
import { Trial } from "./trial";

const FIRST_STRATEGY = "stand-at";

const checker = new Engine(PATIENCE);

async function start(catalog: Catalog): Promise<void> {
  const desks = {
    game: new Desk(new Shelf("game", catalog.game), catalog.first_game),
    strategy: new Desk(new Shelf("strategy", catalog.strategy), FIRST_STRATEGY),
  };
  watchPresses();
  const builtIn = catalog.strategy.flatMap(({ scripts }) => scripts.map(({ name }) => name));
  const table = new Table([...catalog.worked_out, ...builtIn.filter((name) => name !== "counter")]);
  const rules = new Rules(desks.game, table, checker, catalog.first_game);
  const trial = new Trial(desks.strategy, rules, checker, catalog.worked_out);
  desks.game.addList(byId("select", "trial-game"));
  rules.onChange = () => void trial.check();
  const tabs = new Tabs(() => void trial.check());
  desks.strategy.onEdit = () => trial.dim();
  desks.game.onEdit = () => {
    rules.dim();
    trial.dim();
  };
  table.editsAreIn = () => rules.settle();
  table.onErrand = (errand) => {
    if (errand.type === "set") rules.set(errand.name, errand.value);
    else if (errand.type === "show_rules") {
      tabs.show("game");
      byId("section", "scripts").scrollIntoView();
    } else if (desks.game.shelf.names().includes(errand.game)) desks.game.choose(errand.game);
    else notify(`There is no game named ${errand.game}. Choose one from the list at the top.`);
  };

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
    await rules.settle();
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
    const isFaulty = {
      game: rules.hasFault(),
      strategy: strategy.script().text !== undefined && (await trial.hasFault()),
    };
    for (const kind of ["game", "strategy"] as const)
      if (isFaulty[kind])
        field.after(
          make("p", { className: "fault" }, `The ${kind} has a fault, and the link carries it as it is.`),
        );
  }

  byId("button", "share").onclick = () => void share();
  acceptFiles({ desks, rules, table, tabs, checker });
  addEventListener("hashchange", () => void followLink());
  if (!(await followLink())) Object.values(desks).forEach((desk) => desk.choose());
}

const catalog = await checker.ask("catalog", {});
if (catalog.result) await start(catalog.result);
else notify(...asides(catalog));
