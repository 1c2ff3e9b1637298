// Checks a strategy as it is edited, and compares it with another.

import type { Desk } from "./desk";
import { byId, make } from "./dom";
import { Engine, PATIENCE_WITH_A_SOLVE } from "./engine";
import type { Compared, Delivery, Text } from "./protocol";
import type { Rules } from "./rules";
import { asides, figure, sections } from "./sections";

export class Trial {
  private readonly simulator = new Engine(PATIENCE_WITH_A_SOLVE);
  private rivals: Text[] = [];
  private checks = 0;
  private isCancelled = false;
  /** Counts the edits, so that results can tell whether they are of the scripts as they now are. */
  private edits = 0;

  constructor(
    private readonly desk: Desk,
    private readonly rules: Rules,
    private readonly checker: Engine,
    /** The strategies that have no script. */
    private readonly workedOut: string[],
  ) {
    desk.onChange = () => void this.check();
    byId("button", "compare").onclick = () => void this.compare();
    byId("button", "cancel").onclick = () => {
      this.isCancelled = true;
      this.simulator.stop();
    };
  }

  /** Only while the strategy is in view. */
  async check(): Promise<void> {
    this.listRivals();
    if (byId("div", "strategy").hidden) return;
    const check = ++this.checks;
    const strategy = this.desk.script();
    const isWanted = (): boolean => check === this.checks;
    const answer = await this.checker.ask(
      "check_strategy",
      { game: this.rules.inPlay(), strategy },
      { isWanted },
    );
    if (isWanted()) this.desk.mark(strategy, answer);
  }

  /** Marks the results as those of an earlier game or strategy. */
  dim(): void {
    this.edits += 1;
    byId("div", "results").classList.add("stale");
    byId("p", "stale-results").hidden = byId("div", "results").childElementCount === 0;
  }

  /** Whether the strategy has a fault at the game that is in play. */
  async hasFault(): Promise<boolean> {
    const inputs = { game: this.rules.inPlay(), strategy: this.desk.script() };
    return (await this.checker.ask("check_strategy", inputs)).fault !== null;
  }

  private listRivals(): void {
    const { shelf } = this.desk;
    const list = byId("select", "rival");
    const chosen = list.value;
    const builtIn = [...this.workedOut, ...shelf.names().filter((name) => shelf.isBuiltIn(name))];
    const scripts = shelf.names().map((name) => shelf.script(name));
    const yours = scripts.filter(({ text }) => text !== undefined);
    this.rivals = [...builtIn.map((name) => ({ name })), ...yours];
    list.replaceChildren(
      ...this.rivals.map(({ name }) => make("option", { value: name, selected: name === chosen }, name)),
    );
  }

  private async compare(): Promise<void> {
    const results = byId("div", "results");
    const own = this.desk.script();
    const rival = this.rivals.filter(
      ({ name }) => name === byId("select", "rival").value && name !== own.name,
    );
    this.isCancelled = false;
    setBusy(true);
    await this.rules.settle();
    const { edits } = this;
    const isScriptInPlay = this.rules.isScriptInPlay();
    const inputs = {
      game: this.rules.inPlay(),
      width: results.clientWidth,
      strategies: [own, ...rival],
      rounds: Number(byId("select", "rounds").value),
    };
    let soFar: Compared | undefined;
    const answer = await this.simulator.ask("compare", inputs, {
      isWanted: () => !this.isCancelled,
      onProgress: (share) => (byId("progress", "comparing").value = share),
      onResults: (latest) => (soFar = latest),
    });
    // A comparison that is cancelled before its first round leaves the earlier results as they are.
    const hasNews = (answer.result ?? answer.fault ?? soFar) !== undefined;
    if (hasNews) {
      showResults(answer, soFar, isScriptInPlay);
      if (edits !== this.edits) this.dim();
    }
    const spoken = hasNews ? (results.firstChild?.textContent ?? "") : "Cancelled.";
    byId("div", "spoken").replaceChildren(make("p", {}, spoken));

    const { top } = byId("button", "compare").getBoundingClientRect();
    const isWatched = top > 0 && top < innerHeight;
    setBusy(false);
    if (isWatched)
      results.children[Math.min(3, results.childElementCount - 1)]?.scrollIntoView({ block: "nearest" });
  }
}

/** Cancel has a place of its own, so that a second press of Compare cannot land on it. */
function setBusy(isBusy: boolean): void {
  const compare = byId("button", "compare");
  const cancel = byId("button", "cancel");
  const progress = byId("progress", "comparing");
  compare.disabled = isBusy;
  cancel.hidden = !isBusy;
  progress.hidden = !isBusy;
  progress.removeAttribute("value");
  byId("div", "results").ariaBusy = String(isBusy);
  if (!isBusy && [cancel, document.body].includes(document.activeElement as HTMLElement))
    compare.focus({ preventScroll: true });
}

function showResults(answer: Delivery<Compared>, soFar: Compared | undefined, isScriptInPlay: boolean): void {
  const warnings: HTMLElement[] = [];
  let compared = answer.result;
  if (answer.fault) {
    warnings.push(make("p", { className: "fault" }, "Nothing was compared, because of this fault:"));
  } else if (!compared && soFar) {
    compared = soFar;
    warnings.push(make("p", { className: "warning" }, "Cancelled. These are the results so far."));
  }
  if (!isScriptInPlay) {
    const words =
      "The game's script is not in play, so these results are for the rules that the table plays.";
    warnings.push(make("p", { className: "fault" }, words));
  }
  const results = byId("div", "results");
  results.replaceChildren(
    ...warnings,
    ...asides(answer),
    ...sections(compared?.sections ?? []),
    ...(compared?.figures ?? []).map(figure),
  );
  results.classList.remove("stale");
  byId("p", "stale-results").hidden = true;
}
