// Checks a strategy as it is edited, and compares it with another.

import type { Desk } from "./desk";
import { byId, make } from "./dom";
import { Engine } from "./engine";
import type { Text } from "./protocol";
import { asides, figure, sections } from "./sections";

/** The strategy `best` is solved before its first round. */
const PATIENCE = 120;

export class Trial {
  private readonly simulator = new Engine(PATIENCE);
  private rivals: Text[] = [];
  private checks = 0;

  constructor(
    private readonly desk: Desk,
    private readonly game: () => Text,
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
    const answer = await this.checker.ask("check_strategy", { game: this.game(), strategy }, { isWanted });
    if (isWanted()) this.desk.mark(strategy, answer);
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
    const setBusy = (isBusy: boolean): void => {
      [compare.hidden, cancel.hidden, progress.hidden, results.ariaBusy] = [
        isBusy,
        !isBusy,
        !isBusy,
        String(isBusy),
      ];
      if ([compare, cancel, document.body].includes(document.activeElement as HTMLElement))
        (isBusy ? cancel : compare).focus({ preventScroll: true });
    };
    setBusy(true);
    progress.removeAttribute("value");
    const inputs = {
      game: this.game(),
      strategies: [own, ...rival],
      rounds: Number(byId("select", "rounds").value),
    };
    const answer = await this.simulator.ask("compare", inputs, {
      onProgress: (share) => (progress.value = share),
    });
    const { sections: words = [], figures = [] } = answer.result ?? {};
    results.replaceChildren(...asides(answer), ...sections(words), ...figures.map(figure));
    byId("div", "spoken").replaceChildren(make("p", {}, results.firstChild?.textContent ?? "Cancelled."));
    setBusy(false);
  }
}
