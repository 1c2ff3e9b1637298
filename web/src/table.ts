// The table: gives the sitting its commands in order, and keeps what is to outlast the sitting.
import { byId } from "./dom";
import { Engine } from "./engine";
import type { Delivery, Errand, Extras, Party, Screen, Text, Why } from "./protocol";
import type { Commands } from "./seating";
import { read, write } from "./store";
import { TableView } from "./table-view";

const PATIENCE = 20;
/** A command that takes longer than this can be stopped. */
const SLOW_MS = 800;
const PARTY = "table/party";

/** What the store holds under a key, or an empty record. The engine fills in whatever is missing. */
function stored<Kept>(key: string): Kept {
  try {
    return JSON.parse(read(key) ?? "{}") as Kept;
  } catch {
    return {} as Kept;
  }
}

export class Table implements Commands {
  /** Resolves once every edit that has been made so far has reached the table. */
  editsAreIn: () => Promise<void> = () => Promise.resolve();
  onErrand: (errand: Errand) => void = () => undefined;

  private readonly engine = new Engine(PATIENCE);
  private readonly view: TableView;
  private game?: Text;
  private extrasKey = "";
  private deck?: Text;
  private waiting = 0;
  /** Commands wait here for the edits before them. */
  private commands = Promise.resolve();

  constructor(bots: string[]) {
    this.view = new TableView(this, bots);
    byId("button", "stop").onclick = () => this.engine.stop();
    byId("button", "shuffle").onclick = () => void this.dealFrom(undefined);
  }

  /** Begins a sitting at the game that the list has under this name. */
  async sit(game: Text, name: string): Promise<void> {
    [this.game, this.extrasKey] = [game, `table/extras/${name}`];
    await this.dealFrom(this.deck);
  }

  /** Begins the sitting again. A deck that does not suit the game is put away, and its fault is returned. */
  async dealFrom(deck: Text | undefined): Promise<Delivery<Screen> | undefined> {
    if (!this.game) return undefined;
    this.engine.stop();
    this.deck = deck;
    const seed = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const kept = { party: stored<Party>(PARTY), extras: stored<Extras>(this.extrasKey) };
    const answer = await this.busyWith(this.engine.ask("sit", { game: this.game, deck, seed, ...kept }));
    if (answer.fault && deck) {
      await this.dealFrom(undefined);
      this.view.show(answer);
      return answer;
    }
    this.view.clear(deck?.name);
    this.view.show(answer);
    return undefined;
  }

  async change(game: Text): Promise<void> {
    this.game = game;
    this.take(await this.busyWith(this.engine.ask("change", { game })));
  }

  obey(line: string): void {
    void this.send(line);
  }

  /** Resolves once the answer is shown. */
  send(line: string): Promise<void> {
    return this.inTurn(() => this.engine.ask("obey", { line }));
  }

  handOver(): Promise<void> {
    return this.inTurn(() => this.engine.ask("hand_over", {}));
  }

  rename(from: string, to: string, line: string): void {
    void this.inTurn(() => this.engine.ask("rename", { from, to, line }));
  }

  why(): Promise<Delivery<Why>> {
    return this.commands.then(() => this.engine.ask("why", {}));
  }

  private inTurn(ask: () => Promise<Delivery<Screen>>): Promise<void> {
    const answered = this.commands.then(this.editsAreIn).then(ask);
    this.commands = this.busyWith(answered).then((answer) => this.take(answer));
    return this.commands;
  }

  private take(answer: Delivery<Screen>): void {
    this.view.show(answer);
    if (!answer.result) return;
    write(PARTY, JSON.stringify(answer.result.party));
    write(this.extrasKey, JSON.stringify(answer.result.extras));
    if (answer.result.errand) this.onErrand(answer.result.errand);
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
