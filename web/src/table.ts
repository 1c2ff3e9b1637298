// The table: gives the sitting its commands, and shows what comes of them.

import { byId, make } from "./dom";
import { Engine } from "./engine";
import { Felt, spoken } from "./felt";
import type { Delivery, Choice, Text, Screen } from "./protocol";
import { asides, fault, sections } from "./sections";

const PATIENCE = 20;
/** A command that takes longer than this can be stopped. */
const SLOW_MS = 800;
const DEAL: Choice = { word: "deal", line: "deal", key: "Enter" };

export class Table {
  private readonly engine = new Engine(PATIENCE);
  private readonly felt = new Felt();
  private game?: Text;
  private deck?: Text;
  private view?: Screen;
  private waiting = 0;

  constructor() {
    const [line, bet, coach] = [byId("input", "line"), byId("input", "bet"), byId("input", "coach")];
    for (const command of ["hint", "auto", "stats"])
      byId("button", command).onclick = () => this.obey(command);
    coach.onchange = () => this.obey(`coach ${coach.checked ? "on" : "off"}`);
    bet.onchange = () => this.obey(`bet ${bet.value}`);
    byId("button", "stop").onclick = () => this.engine.stop();
    byId("button", "shuffle").onclick = () => void this.dealFrom(undefined);
    byId("form", "command").onsubmit = (event) => {
      event.preventDefault();
      this.obey(line.value);
      line.value = "";
    };
    addEventListener("keydown", (event) => this.press(event));
  }

  /** Begins a sitting. A deck that does not suit the game is put away. */
  async sit(game: Text): Promise<void> {
    this.game = game;
    this.engine.stop();
    const seed = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const answer = await this.engine.ask("sit", { game, deck: this.deck, seed });
    if (answer.fault && this.deck) {
      await this.dealFrom(undefined);
      return byId("div", "said").replaceChildren(...asides(answer));
    }
    this.felt.clear();
    byId("div", "ending").replaceChildren();
    byId("p", "deck").hidden = !this.deck;
    byId("span", "deck-name").textContent = this.deck?.name ?? "";
    this.show(answer);
  }

  async dealFrom(deck: Text | undefined): Promise<void> {
    this.deck = deck;
    if (this.game) await this.sit(this.game);
  }

  async change(game: Text): Promise<void> {
    this.game = game;
    await this.await(this.engine.ask("change", { game }));
  }

  private obey(line: string): void {
    void this.await(this.engine.ask("obey", { line }));
  }

  /** A second press before the cards have come would answer a question that has not been seen. */
  private choose(choice: Choice): void {
    if (this.waiting === 0) this.obey(choice.line);
  }

  private async await(asked: Promise<Delivery<Screen>>): Promise<void> {
    const [table, stop] = [byId("section", "table"), byId("button", "stop")];
    const slow = setTimeout(() => (stop.hidden = false), SLOW_MS);
    this.waiting += 1;
    table.ariaBusy = "true";
    const answer = await asked;
    clearTimeout(slow);
    this.waiting -= 1;
    stop.hidden ||= this.waiting === 0;
    table.ariaBusy = String(this.waiting > 0);
    this.show(answer);
  }

  private choices(): Choice[] {
    return this.view?.prompt === null ? [DEAL] : (this.view?.choices ?? []);
  }

  /** Keys count only at the table, and not where they type or work a control. */
  private press(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const isOnControl = target.matches(
      event.key === "Enter" ? "input, button" : "input:not([type=checkbox])",
    );
    const isAtTable = target === document.body || byId("section", "table").contains(target);
    if (!isAtTable || isOnControl || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const choice = this.choices().find(({ key }) => key?.toLowerCase() === event.key.toLowerCase());
    if (choice) this.choose(choice);
    else if (event.key === "?") this.obey("hint");
    else return;
    event.preventDefault();
  }

  private show(answer: Delivery<Screen>): void {
    const [view, said, ending] = [answer.result, byId("div", "said"), byId("div", "ending")];
    const stopped = view || answer.fault ? [] : ["Stopped. The table is as it was."];
    said.replaceChildren(
      ...stopped,
      ...asides(answer),
      ...sections(view?.said ?? []),
      ...(view?.fault ? [fault(view.fault)] : []),
    );
    const isNews =
      view?.hands &&
      (view.prompt === null || JSON.stringify(view.hands) !== JSON.stringify(this.view?.hands));
    if (view?.hands && isNews) {
      if (!this.view?.prompt) this.felt.forget();
      const delay = this.felt.draw(view.hands, view.prompt === null);
      ending.replaceChildren(...sections(view.ending));
      for (const each of ending.children) (each as HTMLElement).style.animationDelay = `${delay}ms`;
    } else if (view && !view.hands && this.view?.prompt) {
      this.felt.clear();
    }
    const news =
      view?.hands && isNews ? [spoken(view.hands), ending.innerText, view.prompt ?? view.bankroll] : [];
    byId("div", "spoken").replaceChildren(make("p", {}, [said.innerText, ...news].join(" ")));
    if (view) this.showControls(view);
  }

  private showControls(view: Screen): void {
    this.view = view;
    const choices = byId("div", "choices");
    const hadFocus = choices.contains(document.activeElement);
    const button = (choice: Choice): HTMLElement =>
      make(
        "button",
        { onclick: () => this.choose(choice), ariaKeyShortcuts: choice.key },
        make("span", {}, choice.word),
        ...(choice.key ? [make("kbd", { ariaHidden: "true" }, choice.key)] : []),
      );
    choices.replaceChildren(...this.choices().map(button));
    if (hadFocus) choices.focus({ preventScroll: true });
    byId("p", "prompt").textContent = view.prompt;
    byId("p", "description").textContent = view.description;
    byId("span", "money").hidden = view.bankroll === null;
    byId("span", "bankroll").textContent = view.bankroll;
    byId("input", "bet").value = String(view.bet);
    byId("input", "coach").checked = view.is_coached;
    byId("button", "hint").disabled = view.prompt === null;
  }
}
