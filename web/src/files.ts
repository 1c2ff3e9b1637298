// Takes in the files that are opened or dropped, and says what became of each.
import type { Desk } from "./desk";
import { byId, make, notify } from "./dom";
import type { Engine } from "./engine";
import type { Kind } from "./protocol";
import type { Rules } from "./rules";
import { asides } from "./sections";
import type { Table } from "./table";
import type { Tabs } from "./tabs";

/** One more than the engine takes, so that it can say that a file is too large. */
const FILE_BYTES = (1 << 20) + 1;

interface Parts {
  desks: Record<Kind, Desk>;
  rules: Rules;
  table: Table;
  tabs: Tabs;
  checker: Engine;
}

/** Gives what became of the file. */
async function open(file: File, { desks, rules, table, tabs, checker }: Parts): Promise<HTMLElement[]> {
  const told = (words: string): HTMLElement => make("p", {}, `${file.name} ${words}`);
  const buffer = await file
    .slice(0, FILE_BYTES)
    .arrayBuffer()
    .catch(() => null);
  if (!buffer) return [told("cannot be read. Open a file, and not a folder.")];
  await rules.settle();
  const answer = await checker.ask("read", {
    game: rules.good,
    name: file.name,
    bytes: [...new Uint8Array(buffer)],
  });
  if (!answer.result) return [told("was not opened:"), ...asides(answer)];

  const { kind, name, text, game } = answer.result;
  if (kind === "deck") {
    const refused = await table.dealFrom({ name, text });
    return refused
      ? [told("does not suit this game:"), ...asides(refused)]
      : [told("is now the deck that the table deals.")];
  }
  if (game !== null) {
    desks.game.choose(game);
    await rules.settle();
  }
  desks[kind].choose(desks[kind].shelf.receive({ name, text }));
  tabs.show(kind);
  const moved = game === null ? "" : ` It is a chart for ${game}, so that is now the game.`;
  return [told(`is open under ${kind === "game" ? "Rules" : "Strategy"}, as ${desks[kind].name}.${moved}`)];
}

export function acceptFiles(parts: Parts): void {
  const openAll = async (files: File[]): Promise<void> => {
    const reports: HTMLElement[] = [];
    for (const file of files) {
      reports.push(...(await open(file, parts)));
      notify(...reports);
    }
  };
  const picker = byId("input", "files");
  byId("button", "open").onclick = () => picker.click();
  picker.onchange = () => void openAll([...(picker.files ?? [])]).then(() => (picker.value = ""));
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  // Caught on its way down, before an editor pastes the file's text.
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void openAll([...event.dataTransfer.files]);
  };
  addEventListener("drop", drop, { capture: true });
}
