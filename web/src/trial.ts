// Checks a strategy as it is edited, and compares it with another.

import type { Desk } from "./desk";
import { byId, make } from "./dom";
import { Engine } from "./engine";
import type { Text } from "./protocol";
import type { Rules } from "./rules";
import { asides, figure, sections } from "./sections";

/** The strategy `best` is solved before its first round. */
const PATIENCE = 120;

export class Trial {
  private readonly simulator = new Engine(PATIENCE);
  private rivals: Text[] = [];
  private checks = 0;
  /** Counts the edits, so that results can tell whether they are of the scripts as they now are. */
  private edits = 0;

  constructor(
    private readonly desk: Desk,
    private readonly rules: Rules,
    private readonly checker: Engine,
    private readonly best: Text,
  ) {
    desk.onChange = () => void this.check();
    byId("button", "compare").onclick = () => void this.compare();
    byId("button", "cancel").onclick = () => this.simulator.stop();
  }

  /** Only while the strategy is in view. */
  async check(): Promise<void> {
    this.listRivals();
    if (byId("div", "strategy").hidden) return;
    const [check, strategy] = [++this.checks, this.desk.script()];
    const isWanted = (): boolean => check === this.checks;
    const answer = await this.checker.ask(
      "check_strategy",
      { game: this.rules.good, strategy },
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
    const inputs = { game: this.rules.good, strategy: this.desk.script() };
    return (await this.checker.ask("check_strategy", inputs)).fault !== null;
  }

  private listRivals(): void {
    const [list, { shelf }] = [byId("select", "rival"), this.desk];
    const [chosen, names] = [list.value, shelf.names()];
    const builtIn = names.filter((name) => shelf.isBuiltIn(name)).map((name) => ({ name }));
    const yours = names.map((name) => shelf.script(name)).filter(({ text }) => text !== undefined);
    this.rivals = [this.best, ...builtIn, ...yours];
    list.replaceChildren(
      ...this.rivals.map(({ name }) => make("option", { value: name, selected: name === chosen }, name)),
    );
  }

  private async compare(): Promise<void> {
    const [compare, cancel, progress, results] = [
      byId("button", "compare"),
      byId("button", "cancel"),
      byId("progress", "comparing"),
      byId("div", "results"),
    ];
    const own = this.desk.script();
    const rival = this.rivals.filter(
      ({ name }) => name === byId("select", "rival").value && name !== own.name,
    );
    // Cancel has a place of its own, so that a second press of Compare cannot land on it.
    const setBusy = (isBusy: boolean): void => {
      [compare.disabled, cancel.hidden, progress.hidden, results.ariaBusy] = [
        isBusy,
        !isBusy,
        !isBusy,
        String(isBusy),
      ];
      if (!isBusy && [cancel, document.body].includes(document.activeElement as HTMLElement))
        compare.focus({ preventScroll: true });
    };
    setBusy(true);
    progress.removeAttribute("value");
    await this.rules.settle();
    const [edits, gameHasFault] = [this.edits, this.rules.hasFault];
    const inputs = {
      game: this.rules.good,
      width: results.clientWidth,
      strategies: [own, ...rival],
      rounds: Number(byId("select", "rounds").value),
    };
    const answer = await this.simulator.ask("compare", inputs, {
      onProgress: (share) => (progress.value = share),
    });
    const { sections: words = [], figures = [] } = answer.result ?? {};
    const warnings = [
      gameHasFault &&
        "The game's script has a fault, so these results are for the rules that are still in play.",
      answer.fault && "Nothing was compared, because of this fault:",
    ];
    const warned = warnings.flatMap((warning) =>
      warning ? [make("p", { className: "fault" }, warning)] : [],
    );
    results.replaceChildren(...warned, ...asides(answer), ...sections(words), ...figures.map(figure));
    results.classList.remove("stale");
    byId("p", "stale-results").hidden = true;
    if (edits !== this.edits) this.dim();
    byId("div", "spoken").replaceChildren(make("p", {}, results.firstChild?.textContent ?? "Cancelled."));
    const wasWatched =
      compare.checkVisibility() &&
      Math.abs(2 * compare.getBoundingClientRect().top - innerHeight) < innerHeight;
    setBusy(false);
    if (wasWatched)
      results.children[Math.min(3, results.childElementCount - 1)]?.scrollIntoView({ block: "nearest" });
  }
}
