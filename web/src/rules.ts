// The rules beside the table. Each good edit goes to the table and to the solver.

import type { Desk } from "./desk";
import { byId, make } from "./dom";
import { Engine } from "./engine";
import type { Start, Text } from "./protocol";
import { asides, fault, sections } from "./sections";
import { Settings } from "./settings";
import type { Table } from "./table";

const SOLVERS_PATIENCE = 120;

export class Rules {
  /** The last rules that had no fault. */
  good: Text;
  onGood: () => void = () => undefined;
  /** Whether the script in the editor is other than the rules in play, because of a fault. */
  hasFault = false;
  private readonly solver = new Engine(SOLVERS_PATIENCE);
  private readonly settings = new Settings((name, value) => this.set(name, value));
  /** Resolves once the last edit has been checked, and has reached the table if it is good. */
  private following = Promise.resolve();
  /** What the solver made of the games that edits started from, by their names and texts. */
  private readonly starts = new Map<string, Start | undefined>();
  private edits = 0;
  private isNewGame = true;
  /** The game that the new one is a copy of, or its name before it was renamed. */
  private formerly?: string;
  /** The name of the game in play, if the chosen script has a fault and no good text of it is known. */
  private substitute?: string;

  constructor(
    private readonly desk: Desk,
    private readonly table: Table,
    private readonly checker: Engine,
    private readonly firstGame: Text,
  ) {
    this.good = firstGame;
    desk.onChange = (isChosen, formerly) => {
      if (isChosen) this.formerly = formerly;
      this.isNewGame ||= isChosen;
      this.following = this.follow();
    };
    byId("button", "why").onclick = () => void this.explain();
  }

  /** Resolves once every edit so far has been checked, and has reached the table if it is good. */
  async settle(): Promise<void> {
    await this.desk.writing;
    this.desk.flush();
    for (let awaited; awaited !== this.following;) await (awaited = this.following);
  }

  /** Each setting is written into the text that the one before has left. */
  set(name: string, value: string): void {
    this.desk.writing = this.desk.writing.then(() => this.write(name, value));
  }

  /** Marks the figures as those of an earlier script. */
  dim(isStale: boolean): void {
    for (const id of ["edge", "edge-again", "chart"]) byId("div", id).classList.toggle("stale", isStale);
  }

  /** Shows which hooks decided the last round. */
  private async explain(): Promise<void> {
    const answer = await this.table.why();
    if (!this.hasFault) this.desk.editor.annotate(answer.result?.lines ?? []);
    const trace = byId("div", "trace");
    trace.replaceChildren(...asides(answer), ...sections(answer.result?.sections ?? []));
    trace.scrollIntoView({ block: "nearest" });
  }

  private async write(name: string, value: string): Promise<void> {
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
      this.dim(game !== edited);
      if (!this.isNewGame && JSON.stringify(game) === JSON.stringify(this.good)) return;
      const seated = this.isNewGame ? this.table.sit(game, name, this.formerly) : this.table.change(game);
      [this.good, this.isNewGame] = [game, false];
      byId("div", "trace").replaceChildren();
      this.onGood();
      void this.solve(game, !this.substitute && game.text !== start.text ? start : undefined);
      return seated;
    }
    this.tellWhatIsInPlay(true);
  }

  private tellWhatIsInPlay(hasFault: boolean): void {
    const [notice, { substitute }] = [byId("p", "last-good"), this];
    this.hasFault = hasFault;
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
    const again = byId("div", "edge-again");
    edge.ariaBusy = again.ariaBusy = chart.ariaBusy = "true";
    progress.removeAttribute("value");
    if (from && !this.starts.has(key)) {
      const solved = await this.solver.ask("solve", { game: from }, options);
      if (game !== this.good) return;
      this.starts.set(key, solved.result?.start ?? undefined);
    }
    const { result, fault: refusal } = await this.solver.ask(
      "solve",
      { game, start: from && this.starts.get(key) },
      options,
    );
    if (game !== this.good) return;
    if (!from) this.starts.set(key, result?.start ?? undefined);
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
    again.replaceChildren(...sections(leads.slice(0, 1)), ...difference.map((each) => each.cloneNode(true)));
    edge.ariaBusy = again.ariaBusy = chart.ariaBusy = "false";
  }
}
