// The rules beside the table. The controls, the edge and the chart are always those of the rules in play.
//
// An edit is put in play once the check has passed it and the table has taken it. The solver is too slow to wait
// for. If it then finds a fault that the check has missed, the last good rules come back.

import type { Desk } from "./desk";
import { byId } from "./dom";
import type { Engine } from "./engine";
import type { Delivery, Text } from "./protocol";
import { asides, paragraph, sections } from "./sections";
import { Settings } from "./settings";
import type { Objector } from "./shelf";
import type { Table } from "./table";
import { type Subject, Worth } from "./worth";

/** Once the solver has found a fault, it has this long to find the fault in an edit, before the edit is played. */
const SOLVERS_START_MS = 3000;

/** Why some rules are not in play. */
interface Objection {
  by: Objector | "check";
  answer: Delivery<unknown>;
}

/** The work on one version of the chosen script. */
interface Attempt {
  /** The script's name in the list of games. */
  name: string;
  edited: Required<Text>;
  /** Whether no later version has come. */
  isWanted: () => boolean;
}

const reasonIn = (answer: Delivery<unknown>): string => answer.fault?.message ?? "the table was stopped";

export class Rules {
  /** Told when other rules have been put in play. */
  onChange: () => void = () => undefined;

  private readonly firstGame: Required<Text>;
  private playing: Subject;
  /** Why the script in the editor is not in play. */
  private objection?: Objection;
  private readonly worth = new Worth();
  private readonly settings = new Settings((name, value) => this.set(name, value));
  /** Resolves once the last edit is in play, or has met with an objection. */
  private following = Promise.resolve();
  private edits = 0;
  /** Faulty rules are withdrawn only once, since the table may take nothing in their place. */
  private readonly withdrawn = new WeakSet<Subject>();
  private isNewGame = true;
  /** The game that the new one is a copy of, or its name before it was renamed. */
  private formerly?: string;
  /** The name of the game in play, if the chosen script is not in play and no good text of it is known. */
  private substitute?: string;

  constructor(
    private readonly desk: Desk,
    private readonly table: Table,
    private readonly checker: Engine,
    firstGame: string,
  ) {
    this.firstGame = desk.shelf.start(firstGame);
    this.playing = { game: this.firstGame };
    desk.onChange = (isChosen, formerly) => {
      if (isChosen) this.formerly = formerly;
      this.isNewGame ||= isChosen;
      this.follow();
    };
    // With other seats or another banker, the table may take the rules that it has refused.
    table.kept.onChange = () => {
      if (this.objection?.by === "table") this.follow();
    };
    byId("button", "why").onclick = () => void this.explain();
  }

  /** The rules that the table plays. */
  inPlay(): Text {
    return this.playing.game;
  }

  /** Whether the script in the editor is what the table plays. */
  isScriptInPlay(): boolean {
    return this.objection === undefined;
  }

  /** Whether the script in the editor could be played at no table. */
  hasFault(): boolean {
    return this.objection !== undefined && this.objection.by !== "table";
  }

  /** Resolves once every edit so far is in play, or has met with an objection. */
  async settle(): Promise<void> {
    await this.desk.writing;
    await this.followed();
  }

  /** Each setting is written into the text that the one before has left. */
  set(name: string, value: string): void {
    this.desk.writing = this.desk.writing.then(() => this.write(name, value));
  }

  /** Marks the figures as those of an earlier script. */
  dim(): void {
    this.worth.dim(true);
  }

  /** Shows which hooks decided the last round. */
  private async explain(): Promise<void> {
    const answer = await this.table.why();
    if (this.isScriptInPlay()) this.desk.editor.annotate(answer.result?.lines ?? []);
    const trace = byId("div", "trace");
    trace.replaceChildren(...asides(answer), ...sections(answer.result?.sections ?? []));
    trace.scrollIntoView({ block: "nearest" });
  }

  /** A value that cannot be put in play is left out of the script, so that it holds up no later edit. */
  private async write(name: string, value: string): Promise<void> {
    const { desk } = this;
    const before = desk.text();
    const answer = await this.checker.ask("set", { game: desk.script(), name, value });
    let refusal: Delivery<unknown> | undefined = answer.fault ? answer : undefined;
    if (answer.result !== null && desk.text() === before) {
      desk.rewrite(answer.result);
      await this.followed();
      refusal = this.objection?.answer;
      if (!refusal) return byId("div", "setting-fault").replaceChildren();
      if (desk.text() === answer.result) desk.rewrite(before);
      await this.followed();
    }
    this.settings.restore(name);
    const said = refusal ? [paragraph("fault", `\`${name}\` is not changed: ${reasonIn(refusal)}.`)] : [];
    byId("div", "setting-fault").replaceChildren(...said);
  }

  private async followed(): Promise<void> {
    this.desk.flush();
    for (let awaited; awaited !== this.following;) await (awaited = this.following);
  }

  private follow(): void {
    const edit = ++this.edits;
    const attempt = {
      name: this.desk.name,
      edited: { ...this.desk.script(), text: this.desk.text() },
      isWanted: () => edit === this.edits,
    };
    this.objection = undefined;
    this.following = this.following.then(() => this.takeUp(attempt));
  }

  private async takeUp(attempt: Attempt): Promise<void> {
    const { name, edited, isWanted } = attempt;
    const { shelf } = this.desk;
    // A table that opened at rules that it has refused would give up its seats to play them.
    if (this.isNewGame && shelf.objector(name)) await this.fallBack(attempt);
    const objection = await this.tryOut(edited, attempt);
    if (!isWanted()) return;
    if (objection && (this.isNewGame || this.worth.knownFault(this.playing))) await this.fallBack(attempt);
    if (!isWanted()) return;

    this.objection = objection;
    if (objection?.by !== "check") shelf.noteObjector(name, objection?.by);
    if (objection) this.mark(objection, edited);
    else this.substitute = undefined;
    this.tellWhatIsInPlay();
    this.worth.dim(objection !== undefined);
    void this.price(name);
  }

  /** Plays the script's last good text, or else a substitute. */
  private async fallBack(attempt: Attempt): Promise<void> {
    const lastGood = this.desk.shelf.lastGood(attempt.name);
    for (const game of [lastGood, this.desk.shelf.start(attempt.name), this.firstGame]) {
      if (game === undefined || game.text === attempt.edited.text) continue;
      if (await this.tryOut(game, attempt)) continue;
      this.substitute = game === lastGood ? undefined : game.name;
      return;
    }
  }

  /** Puts the rules in play, unless there is an objection. */
  private async tryOut(game: Required<Text>, attempt: Attempt): Promise<Objection | undefined> {
    const { name, edited, isWanted } = attempt;
    const { shelf } = this.desk;
    const checked = await this.checker.ask("check_rules", { game, from: shelf.from(name) }, { isWanted });
    if (!checked.result || !isWanted()) return { by: "check", answer: checked };

    const parent = shelf.start(name, checked.result.parent ?? undefined);
    const isCompared = game.text !== parent.text && game !== this.firstGame;
    const subject = { game, parent: isCompared ? parent : undefined };
    if (game === edited && shelf.objector(name) === "solver") {
      const start = new Promise((resolve) => setTimeout(resolve, SOLVERS_START_MS));
      await Promise.race([this.worth.appraise({ game }), start]);
    }
    const solved = this.worth.knownFault(subject);
    if (solved) return { by: "solver", answer: solved };
    if (!isWanted()) return { by: "check", answer: checked };

    const { isNewGame } = this;
    const isOtherRules = isNewGame || JSON.stringify(game) !== JSON.stringify(this.playing.game);
    this.isNewGame = false;
    if (isNewGame) {
      await this.table.sit(game, name, this.formerly);
    } else if (isOtherRules) {
      const refusal = await this.table.change(game);
      if (refusal) return { by: "table", answer: refusal };
    }
    if (game === edited && shelf.names().includes(name)) shelf.noteGood(name, game.text);
    if (game === edited && isWanted()) this.desk.mark(game, checked);
    this.settings.show(checked.result.controls, isNewGame);
    if (isOtherRules) this.nowPlays(subject);
    return undefined;
  }

  private nowPlays(subject: Subject): void {
    this.playing = subject;
    this.worth.setBusy(true);
    for (const id of ["trace", "setting-fault"]) byId("div", id).replaceChildren();
    this.onChange();
  }

  /** The table's refusal points at no line, so the lines that differ from the rules in play are marked. */
  private mark({ by, answer }: Objection, edited: Text): void {
    this.desk.mark(edited, answer);
    if (by === "table" && !answer.fault?.place)
      this.desk.editor.markChanges(this.playing.game.text ?? "", reasonIn(answer));
  }

  private tellWhatIsInPlay(): void {
    const { objection, substitute } = this;
    const notice = byId("div", "last-good");
    notice.hidden = objection === undefined;
    let inPlay = "the last good rules stay in play";
    if (substitute !== undefined) {
      const game = this.desk.shelf.isBuiltIn(substitute) ? `the built-in ${substitute}` : substitute;
      inPlay = `${game} is in play instead`;
    }
    const words =
      objection?.by === "table"
        ? `This table cannot play the script, so ${inPlay}: ${reasonIn(objection.answer)}.`
        : `The script has a fault, so ${inPlay}.`;
    notice.replaceChildren(paragraph("fault", words));
  }

  /** Shows what the rules in play are worth, or takes them out of play if the solver finds a fault. */
  private async price(name: string): Promise<void> {
    const subject = this.playing;
    const answer = await this.worth.appraise(subject);
    const isCalledOff = !answer.result && !answer.fault;
    if (isCalledOff || subject !== this.playing || name !== this.desk.name) return;
    const isFaulty = this.worth.knownFault(subject) !== undefined;
    this.desk.shelf.noteSolved(name, subject.game.text, isFaulty);
    if (isFaulty && !this.withdrawn.has(subject)) {
      this.withdrawn.add(subject);
      this.follow();
    } else {
      this.worth.show(answer);
    }
  }
}
