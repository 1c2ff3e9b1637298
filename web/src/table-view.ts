// Shows the felt and the panels under it, and turns what is pressed there into messages to the table.
import { render } from "lit-html";
import { Felt } from "../../src/felt/felt.js";
import { byId, make } from "./dom";
import type { Delivery, Screen } from "./protocol";
import { Seating } from "./seating";
import { asides, fault, sections } from "./sections";
import type { Table } from "./table";

export class TableView {
  private readonly felt: Felt;
  private screen?: Screen;

  constructor(
    private readonly table: Table,
    private readonly bots: string[],
  ) {
    this.felt = new Felt(byId("div", "felt"), (press) => table.press(press));
    const [line, coach] = [byId("input", "line"), byId("input", "coach")];
    byId("button", "stats").onclick = () => void this.ask("stats");
    coach.onchange = () => void table.adjust(`coach ${coach.checked ? "on" : "off"}`);
    byId("form", "command").onsubmit = (event) => {
      event.preventDefault();
      void this.ask(line.value);
      line.value = "";
    };

    // After a click, the keys that the felt shows must work, and must not repeat the click.
    byId("div", "under-felt").addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && (target as Element).closest("button, summary, [type=checkbox]")) this.felt.focus();
    });
    const games = byId("select", "game-list");
    let isByKeyboard = false;
    games.addEventListener("pointerdown", () => (isByKeyboard = false));
    games.addEventListener("keydown", () => (isByKeyboard = true));
    games.addEventListener("change", () => isByKeyboard || this.felt.focus());
  }

  /** Says which deck file a new sitting deals from, if it deals from one. */
  showDeck(name?: string): void {
    byId("p", "deck").hidden = name === undefined;
    byId("span", "deck-name").textContent = name ?? "";
  }

  isInARound(): boolean {
    return this.screen?.is_in_a_round ?? false;
  }

  /** Says something before all else that is said. */
  tell(words: string): void {
    byId("div", "said").prepend(make("p", { className: "warning" }, words));
    byId("div", "spoken").prepend(make("p", {}, words));
  }

  show(answer: Delivery<Screen>): void {
    const screen = answer.result;
    const said = byId("div", "said");
    const stopped = screen || answer.fault ? [] : ["Stopped. The table is as it was."];
    const refusal = screen?.fault ? [fault(screen.fault)] : [];
    said.replaceChildren(...stopped, ...asides(answer), ...sections(screen?.said ?? []), ...refusal);
    byId("div", "spoken").replaceChildren(make("p", {}, said.innerText));
    if (answer.fault || screen?.fault) said.scrollIntoView({ block: "nearest" });
    if (!screen) return;

    this.screen = screen;
    this.showPanels(screen);
    this.felt.hurry();
    // The standings would give the result away, so they wait for the last card.
    void this.felt.show(screen.drawing).then(() => {
      byId("div", "fortunes").replaceChildren(...sections(screen.standings ? [screen.standings] : []));
    });
  }

  /** Gives a command, and brings its answer into view. */
  private async ask(line: string): Promise<void> {
    await this.table.send(line);
    const said = byId("div", "said");
    (said.childElementCount === 0 ? byId("div", "felt") : said).scrollIntoView({ block: "nearest" });
  }

  private showPanels(screen: Screen): void {
    byId("p", "rules-in-words").textContent = screen.description;
    byId("input", "coach").checked = screen.coaching !== "off";
    render(new Seating(screen, this.bots, this.table).draw(), byId("div", "seats"));
  }
}
