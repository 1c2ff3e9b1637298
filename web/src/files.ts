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

const WORKBOOK = /\.(xlsx|ods)$/i;

interface Parts {
  desks: Record<Kind, Desk>;
  rules: Rules;
  table: Table;
  tabs: Tabs;
  checker: Engine;
}

/** A list of the games. Choosing one puts it on the table, and opens the file again there. */
function otherGames(file: File, parts: Parts): HTMLElement {
  const list = make("select");
  parts.desks.game.fill(list);
  list.onchange = () => {
    parts.desks.game.choose(list.value);
    void open(file, parts).then((report) => notify(...report));
  };
  return make("label", {}, "If it is for another game, choose that: ", list);
}

/** Gives what became of the file. */
async function open(file: File, parts: Parts): Promise<HTMLElement[]> {
  const { desks, rules, table, tabs, checker } = parts;
  const told = (words: string): HTMLElement => make("p", {}, `${file.name} ${words}`);
  const buffer = await file
    .slice(0, FILE_BYTES)
    .arrayBuffer()
    .catch(() => null);
  if (!buffer) return [told("cannot be read. Open a file, and not a folder.")];
  await rules.settle();
  const game = rules.inPlay();
  const answer = await checker.ask("read", { game, name: file.name, bytes: [...new Uint8Array(buffer)] });
  if (!answer.result && WORKBOOK.test(file.name))
    return [told(`was not opened at ${game.name}:`), ...asides(answer), otherGames(file, parts)];
  if (!answer.result) return [told("was not opened:"), ...asides(answer)];

  const { kind, name, text } = answer.result;
  if (kind === "deck") {
    const refused = await table.dealFrom({ name, text });
    return refused
      ? [told("does not suit this game:"), ...asides(refused)]
      : [told("is now the deck that the table deals.")];
  }
  const desk = desks[kind];
  desk.choose(desk.shelf.receive({ name, text }));
  tabs.show(kind);
  const opened = `is open under ${kind === "game" ? "Rules" : "Strategy"}, as ${desk.name}.`;
  if (!desk.isChart()) return [told(opened), ...asides(answer)];
  return [
    told(`${opened} It is read as a chart for ${game.name}.`),
    ...asides(answer),
    otherGames(file, parts),
  ];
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
