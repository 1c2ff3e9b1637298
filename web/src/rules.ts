// The rules beside the table. Each good edit goes to the table and to the solver.

import type { Desk } from "./desk";
import { byId, make } from "./dom";
import { Engine } from "./engine";
import type { Text } from "./protocol";
import { fault, sections } from "./sections";
import { Settings } from "./settings";
import type { Table } from "./table";

const SOLVERS_PATIENCE = 120;

export class Rules {
  /** The last rules that had no fault. */
  good: Text;
  onGood: () => void = () => undefined;
  private readonly solver = new Engine(SOLVERS_PATIENCE);
  private readonly settings = new Settings((name, value) => {
    this.writing = this.writing.then(() => this.set(name, value));
  });
  /** Each setting is written into the text that the one before has left. */
  private writing = Promise.resolve();
  /** What the solver made of the games that edits started from, by their names and texts. */
  private readonly starts = new Map<string, object | undefined>();
  private edits = 0;
  private isNewGame = true;
  /** The name of the game in play, if the chosen script has a fault and no good text of it is known. */
  private substitute?: string;

  constructor(
    private readonly desk: Desk,
    private readonly table: Table,
    private readonly checker: Engine,
    private readonly firstGame: Text,
  ) {
    this.good = firstGame;
    desk.onChange = (isChosen) => {
      this.isNewGame ||= isChosen;
      void this.follow();
    };
  }

  private async set(name: string, value: string): Promise<void> {
    const text = this.desk.text();
    const answer = await this.checker.ask("set", { game: this.desk.script(), name, value });
    byId("div", "setting-fault").replaceChildren(
      ...(answer.fault ? [fault({ ...answer.fault, place: null })] : []),
    );
    if (answer.result !== null && text === this.desk.text()) this.desk.rewrite(answer.result);
    else this.settings.restore(name);
  }

  /** A game that is chosen with a fault in it gives way to its last good text, or else to a substitute. */
  private async follow(): Promise<void> {
    const { shelf, name } = this.desk;
    const [edit, start, lastGood] = [++this.edits, shelf.start(name), shelf.lastGood(name)];
    const edited = { ...this.desk.script(), text: this.desk.text() };
    const isWanted = (): boolean => edit === this.edits;
    const candidates: (Text | undefined)[] = this.isNewGame
      ? [edited, lastGood, start, this.firstGame]
      : [edited];
    for (const game of candidates.filter((each) => each !== undefined)) {
      const checked = await this.checker.ask("check_rules", { game }, { isWanted });
      if (!isWanted()) return;
      if (game === edited) this.desk.mark(game, checked);
      if (!checked.result) continue;
      if (game === edited) shelf.save(name, edited.text, "good");
      this.substitute = game === edited || game === lastGood ? undefined : game.name;
      this.tellWhatIsInPlay(game !== edited);
      byId("div", "setting-fault").replaceChildren();
      this.settings.show(checked.result, this.isNewGame);
      if (!this.isNewGame && JSON.stringify(game) === JSON.stringify(this.good)) return;
      void (this.isNewGame ? this.table.sit(game) : this.table.change(game));
      [this.good, this.isNewGame] = [game, false];
      this.onGood();
      return this.solve(game, !this.substitute && game.text !== start.text ? start : undefined);
    }
    this.tellWhatIsInPlay(true);
  }

  private tellWhatIsInPlay(hasFault: boolean): void {
    const [notice, { substitute }] = [byId("p", "last-good"), this];
    notice.hidden = !hasFault;
    if (substitute === undefined) {
      notice.textContent = "The script has a fault, so the last good rules stay in play.";
    } else {
      const game = this.desk.shelf.isBuiltIn(substitute) ? `the built-in ${substitute}` : substitute;
      notice.textContent = `The script has a fault, so ${game} is in play instead.`;
    }
  }

  private async solve(game: Text, from?: Text): Promise<void> {
    const [edge, chart, progress] = [byId("div", "edge"), byId("div", "chart"), byId("progress", "solving")];
    const options = { onProgress: (share: number) => (progress.value = share) };
    const key = JSON.stringify(from ?? game);
    this.solver.stop();
    edge.ariaBusy = chart.ariaBusy = "true";
    progress.removeAttribute("value");
    if (from && !this.starts.has(key)) {
      const solved = await this.solver.ask("solve", { game: from }, options);
      if (game !== this.good) return;
      this.starts.set(key, solved.result?.start);
    }
    const { result, fault: refusal } = await this.solver.ask(
      "solve",
      { game, start: from && this.starts.get(key) },
      options,
    );
    if (game !== this.good) return;
    if (!from) this.starts.set(key, result?.start);
    const difference = result?.difference ? [make("p", {}, result.difference)] : [];
    const leads = result?.edge.filter(({ type }) => type === "lead") ?? [];
    const [best, ...others] = sections(leads);
    edge.replaceChildren(
      best ??
        make(
          "p",
          {},
          "These rules can be played, but not solved exactly. The reason is under The best play.",
        ),
      ...difference,
      ...others,
    );
    chart.replaceChildren(...(refusal ? [fault(refusal)] : sections(result?.chart ?? [])));
    edge.ariaBusy = chart.ariaBusy = "false";
  }
}
