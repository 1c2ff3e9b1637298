// Shows the table, and turns presses and keys there into commands.
import { html, nothing, render, type TemplateResult } from "lit-html";
import { byId, make } from "./dom";
import { Felt, spoken } from "./felt";
import type { Delivery, Pause, Screen, Section } from "./protocol";
import { bets, Seating } from "./seating";
import { asides, fault, sections } from "./sections";
import type { Table } from "./table";

/** One of the large buttons on the felt. */
interface Button {
  word: string;
  key: string | null;
  press: () => Promise<void> | void;
}

export class TableView {
  private readonly felt = new Felt();
  private screen?: Screen;
  private buttons: Button[] = [];
  /** A second press before the cards have come would answer a question that has not been seen. */
  private isAnswering = false;

  constructor(
    private readonly table: Table,
    private readonly bots: string[],
  ) {
    const [line, coach] = [byId("input", "line"), byId("input", "coach")];
    for (const button of document.querySelectorAll<HTMLButtonElement>("button[data-command]"))
      button.onclick = () => void this.ask(button.dataset.command ?? "");
    byId("button", "drill-indices").onclick = () => {
      table.obey("strategy hi-lo");
      void this.ask("drill indices");
    };
    coach.onchange = () => table.obey(`coach ${coach.checked ? "on" : "off"}`);
    byId("form", "command").onsubmit = (event) => {
      event.preventDefault();
      void this.ask(line.value);
      line.value = "";
    };
    addEventListener("keydown", (event) => this.pressKey(event));

    // After a click, the keys that the felt shows must work, and must not repeat the click.
    const takeKeys = (): void => byId("div", "choices").focus({ preventScroll: true });
    for (const part of [byId("section", "table"), byId("header", "top")]) {
      part.addEventListener("click", ({ target, detail }) => {
        const control = (target as Element).closest("button, summary, [type=checkbox]");
        if (control && (detail > 0 || control.matches("[data-command], #choices *"))) takeKeys();
      });
    }
    const games = byId("select", "game-list");
    let isByKeyboard = false;
    games.addEventListener("pointerdown", () => (isByKeyboard = false));
    games.addEventListener("keydown", () => (isByKeyboard = true));
    games.addEventListener("change", () => isByKeyboard || takeKeys());
  }

  /** Empties the felt for a new sitting. */
  clear(deckName?: string): void {
    this.felt.clear();
    this.screen = undefined;
    byId("div", "ending").replaceChildren();
    byId("p", "deck").hidden = deckName === undefined;
    byId("span", "deck-name").textContent = deckName ?? "";
  }

  isInARound(): boolean {
    const { screen } = this;
    return screen !== undefined && !screen.is_drill && (screen.prompt !== null || screen.awaited !== null);
  }

  /** Says something before all else that is said. */
  tell(words: string): void {
    byId("div", "said").prepend(make("p", { className: "warning" }, words));
    byId("div", "spoken").prepend(make("p", {}, words));
  }

  show(answer: Delivery<Screen>): void {
    const screen = answer.result;
    if (screen?.pause) {
      const goOn = (): void => this.show({ ...answer, result: { ...screen, pause: null } });
      return this.showPause(screen.pause, goOn);
    }
    const said = byId("div", "said");
    const stopped = screen || answer.fault ? [] : ["Stopped. The table is as it was."];
    const refusal = screen?.fault ? [fault(screen.fault)] : [];
    said.replaceChildren(...stopped, ...asides(answer), ...sections(screen?.said ?? []), ...refusal);
    const news = screen ? this.showCards(screen) : [];
    byId("div", "spoken").replaceChildren(make("p", {}, [said.innerText, ...news].join(" ")));
    if (screen) this.showControls(screen);
  }

  private showPause({ hands, said, button }: Pause, goOn: () => void): void {
    this.showBesideCards(said, hands ? this.felt.draw(hands, false) : 0);
    byId("div", "said").replaceChildren();
    const news = [hands ? spoken(hands) : "", byId("div", "ending").innerText];
    byId("div", "spoken").replaceChildren(make("p", {}, news.join(" ")));
    byId("button", "hint").disabled = byId("button", "auto").disabled = true;
    this.offer("", [{ word: button, key: "Enter", press: goOn }]);
  }

  /** Gives a command whose answer is words, and brings the answer into view. */
  private async ask(line: string): Promise<void> {
    await this.table.send(line);
    const hasNewCards = this.screen?.is_drill || byId("div", "said").childElementCount === 0;
    (hasNewCards ? byId("div", "hands") : byId("div", "said")).scrollIntoView({ block: "nearest" });
  }

  /** Gives what is new, in words for a screen reader. */
  private showCards({ hands, ending, prompt, awaited, bankroll }: Screen): (string | null)[] {
    const before = this.screen;
    if (awaited !== null || (!hands && before?.prompt)) {
      this.felt.clear();
      this.showBesideCards([], 0);
      return awaited === null ? [] : [`The table waits for ${awaited}.`];
    }
    if (!hands) return [];
    if (prompt !== null && JSON.stringify(hands) === JSON.stringify(before?.hands)) {
      this.showBesideCards(ending, 0);
      return [];
    }
    if (!before?.prompt) this.felt.forget();
    this.showBesideCards(ending, this.felt.draw(hands, prompt === null));
    return [spoken(hands), byId("div", "ending").innerText, prompt ?? bankroll];
  }

  private showBesideCards(words: Section[], delayMs: number): void {
    const parts = sections(words);
    for (const part of parts) part.style.animationDelay = `${delayMs}ms`;
    byId("div", "ending").replaceChildren(...parts);
  }

  private showControls(screen: Screen): void {
    const { table } = this;
    this.screen = screen;
    byId("p", "description").textContent = byId("p", "rules-in-words").textContent = screen.description;
    byId("p", "description").hidden = screen.awaited !== null;
    byId("input", "coach").checked = screen.coaching !== "off";
    byId("button", "hint").disabled = screen.prompt === null || screen.is_drill;
    byId("button", "auto").disabled = screen.awaited !== null || screen.is_drill;
    render(bets(screen, table), byId("span", "money"));
    byId("div", "fortunes").replaceChildren(...sections(screen.standings ? [screen.standings] : []));
    render(new Seating(screen, this.bots, table).draw(), byId("div", "seats"));

    if (screen.awaited !== null) {
      const ready = { word: "show my cards", key: "Enter", press: () => table.handOver() };
      this.offer(`Pass the table to ${screen.awaited}. Everyone else, look away.`, [ready]);
    } else if (screen.prompt === null) {
      this.offer("", [{ word: "deal", key: "Enter", press: () => table.send("deal") }]);
    } else {
      const buttons = screen.choices.map(({ word, key, line }) => ({
        word,
        key,
        press: () => table.send(line),
      }));
      this.offer(screen.prompt, buttons, screen.asks_for_count);
    }
  }

  private offer(prompt: string, buttons: Button[], asksForCount = false): void {
    this.buttons = buttons;
    const drawn = (button: Button): TemplateResult =>
      html`<button aria-keyshortcuts=${button.key ?? nothing} @click=${() => this.press(button)}>
        <span>${button.word}</span>${button.key ? html`<kbd aria-hidden="true">${button.key}</kbd>` : nothing}
      </button>`;
    const tellCount = (event: SubmitEvent): void => {
      event.preventDefault();
      const count = byId("input", "count").value;
      byId("div", "choices").focus({ preventScroll: true });
      void this.press({ word: "", key: null, press: () => this.table.send(count) });
    };
    const countBox = html`<form @submit=${tellCount}>
      <input id="count" aria-label="The running count" required autocomplete="off" />
      <button type="submit">Check</button>
    </form>`;
    byId("p", "prompt").textContent = prompt;
    byId("button", "end-drill").hidden = !this.screen?.is_drill;
    const hadCountBox = document.querySelector("#count") !== null;
    render(asksForCount ? countBox : buttons.map(drawn), byId("div", "choices"));
    if (asksForCount && !hadCountBox) {
      byId("input", "count").value = "";
      byId("input", "count").focus({ preventScroll: true });
    }
  }

  private async press(button: Button): Promise<void> {
    if (this.isAnswering) return;
    this.isAnswering = true;
    await button.press();
    this.isAnswering = false;
  }

  /** Keys count only at the table and on the list of games, and not where they type or work a control. */
  private pressKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const controls = `input:not([type=checkbox]), #table select${event.key === "Enter" ? ", button, summary" : ""}`;
    const isAtTable = target.matches("body, #game-list, #table *") && !target.matches(controls);
    if (!isAtTable || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const button = this.buttons.find(({ key }) => key?.toLowerCase() === event.key.toLowerCase());
    if (button) void this.press(button);
    else if (event.key === "?" && !byId("button", "hint").disabled) void this.ask("hint");
    else return;
    event.preventDefault();
  }
}
