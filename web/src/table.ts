// The table: gives the sitting its commands in order, and keeps what is to outlast the sitting.
import { byId } from "./dom";
import { Engine } from "./engine";
import { KeptTable } from "./kept";
import { Practice } from "./practice";
import type { Delivery, DrillOffer, Errand, Screen, Text, Why } from "./protocol";
import type { Commands } from "./seating";
import { TableView } from "./table-view";

const PATIENCE = 20;
/** A command that takes longer than this can be stopped. */
const SLOW_MS = 800;
const TAKEN_UP = "The table has changed in another tab, and this tab now shows it as it stands.";

export class Table implements Commands {
  /** Resolves once every edit that has been made so far has reached the table. */
  editsAreIn: () => Promise<void> = () => Promise.resolve();
  onErrand: (errand: Errand) => void = () => undefined;
  readonly kept = new KeptTable();

  private readonly engine = new Engine(PATIENCE);
  private readonly view: TableView;
  private readonly practice = new Practice(this);
  private game?: Text;
  /** The game's name in the list of games. */
  private name = "";
  private deck?: Text;
  private waiting = 0;
  /** Commands wait here for the edits before them. */
  private commands = Promise.resolve();

  constructor(bots: string[]) {
    this.view = new TableView(this, bots);
    byId("button", "stop").onclick = () => this.engine.stop();
    byId("button", "shuffle").onclick = () => void this.dealFrom(undefined);
    addEventListener("storage", () => {
      // The other tab may have renamed the game, and this tab must follow that first.
      this.commands = this.commands.then(this.editsAreIn).then(() => this.catchUp());
    });
  }

  /** Begins a sitting at the game that the list has under this name. `formerly` is the game that it is a copy of. */
  async sit(game: Text, name: string, formerly?: string): Promise<void> {
    this.game = game;
    this.name = name;
    await this.dealFrom(this.deck, formerly);
  }

  /** Begins the sitting again. A deck that does not suit the game is put away, and its fault is returned. */
  async dealFrom(deck: Text | undefined, formerly?: string): Promise<Delivery<Screen> | undefined> {
    if (!this.game) return undefined;
    this.engine.stop();
    this.deck = deck;
    const seed = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const opening = this.kept.opening(this.name, formerly ?? null);
    const asked = this.engine.ask("sit", { game: this.game, deck, seed, kept: opening.kept });
    const answer = await this.busyWith(asked);
    if (answer.fault && deck) {
      await this.dealFrom(undefined, formerly);
      this.view.show(answer);
      return answer;
    }
    if (answer.result) this.kept.opened(opening, answer.result);
    this.view.showDeck(deck?.name);
    void this.practice.refresh();
    this.view.show(answer);
    return undefined;
  }

  /** If the table does not take the rules, it goes on as it was, and its answer is returned. */
  async change(game: Text): Promise<Delivery<Screen> | undefined> {
    const answer = await this.busyWith(this.engine.ask("change", { game }));
    if (!answer.result) return answer;
    this.game = game;
    await this.take(answer);
    void this.practice.refresh();
    return undefined;
  }

  /** Resolves once the answer is shown. */
  send(line: string): Promise<void> {
    return this.inTurn(() => this.engine.ask("obey", { line }));
  }

  /** Gives a command on behalf of a control. */
  adjust(line: string): Promise<void> {
    return this.inTurn(() => this.engine.ask("adjust", { line }));
  }

  press(press: object): Promise<void> {
    return this.inTurn(() => this.engine.ask("press", { press }));
  }

  drills(): Promise<Delivery<DrillOffer[]>> {
    return this.commands.then(() => this.engine.ask("drills", {}));
  }

  why(): Promise<Delivery<Why>> {
    return this.commands.then(() => this.engine.ask("why", {}));
  }

  private inTurn(ask: () => Promise<Delivery<Screen>>): Promise<void> {
    const answered = this.commands.then(this.editsAreIn).then(ask);
    this.commands = this.busyWith(answered).then((answer) => this.take(answer));
    return this.commands;
  }

  /** An answer that comes from a stale table is dropped before it is seen. */
  private async take(answer: Delivery<Screen>): Promise<void> {
    if (this.kept.isStale()) return this.catchUp("If you have just given a command here, give it again.");
    if (answer.result) this.kept.keep(answer.result);
    this.view.show(answer);
    if (answer.result?.errand) this.onErrand(answer.result.errand);
  }

  /** Takes up a table that another tab has stored. The new sitting also ends the replay of the old one's messages. */
  private async catchUp(advice = ""): Promise<void> {
    if (!this.game || !this.kept.isStale()) return;
    const calledOff = this.view.isInARound() ? "The round in this tab is called off." : "";
    await this.dealFrom(this.deck);
    if (!this.kept.isStale()) this.view.tell([TAKEN_UP, calledOff, advice].join(" ").trim());
  }

  private async busyWith(asked: Promise<Delivery<Screen>>): Promise<Delivery<Screen>> {
    const [table, stop] = [byId("section", "table"), byId("button", "stop")];
    const slow = setTimeout(() => (stop.hidden = false), SLOW_MS);
    this.waiting += 1;
    table.ariaBusy = "true";
    const answer = await asked;
    clearTimeout(slow);
    this.waiting -= 1;
    stop.hidden ||= this.waiting === 0;
    table.ariaBusy = String(this.waiting > 0);
    return answer;
  }
}
