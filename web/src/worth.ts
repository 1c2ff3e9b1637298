// What rules are worth: their edge and their chart, from the solver.

import { byId, make } from "./dom";
import { Engine, PATIENCE_WITH_A_SOLVE } from "./engine";
import type { Appraisal, Delivery, Text } from "./protocol";
import { fault, sections } from "./sections";

/** How many answers are remembered, so that going back to earlier rules takes no new solve. */
const REMEMBERED = 20;

/** Some rules, and the game that their edge is compared with. */
export interface Subject {
  game: Text;
  parent?: Text;
}

type Answer = Delivery<Appraisal>;

const keyOf = ({ game, parent }: Subject): string => JSON.stringify([game.name, game.text, parent]);

export class Worth {
  private readonly solver = new Engine(PATIENCE_WITH_A_SOLVE);
  private readonly answers = new Map<string, Answer>();
  private underWay?: { key: string; answer: Promise<Answer> };

  /** The solver's answer, if it has already found a fault in the script. */
  knownFault(subject: Subject): Answer | undefined {
    const answers = [subject, { game: subject.game }].map((each) => this.answers.get(keyOf(each)));
    return answers.find((answer) => answer?.fault?.place);
  }

  /** Calls off the work on any other rules. An answer that was called off has neither a result nor a fault. */
  appraise(subject: Subject): Promise<Answer> {
    const key = keyOf(subject);
    if (this.underWay?.key !== key) {
      this.solver.stop();
      this.underWay = { key, answer: this.solve(subject) };
    }
    return this.underWay.answer;
  }

  /** Marks the figures as those of an earlier script. */
  dim(isStale: boolean): void {
    for (const id of ["edge", "edge-again", "chart"]) byId("div", id).classList.toggle("stale", isStale);
  }

  setBusy(isBusy: boolean): void {
    for (const id of ["edge", "edge-again", "chart"]) byId("div", id).ariaBusy = String(isBusy);
    byId("progress", "solving").removeAttribute("value");
  }

  show({ result, fault: reason }: Answer): void {
    const leads = result?.edge.filter(({ type }) => type === "lead") ?? [];
    const headline = (): HTMLElement[] => [
      ...sections(leads.slice(0, 1)),
      ...(result?.difference ? [make("p", {}, result.difference)] : []),
    ];
    if (reason) {
      const none = "The edge of these rules could not be found. The reason is under The best play.";
      byId("div", "edge").replaceChildren(make("p", {}, none));
      byId("div", "chart").replaceChildren(fault(reason));
    } else {
      byId("div", "edge").replaceChildren(...headline(), ...sections(leads.slice(1)));
      byId("div", "chart").replaceChildren(...sections(result?.chart ?? []));
    }
    byId("div", "edge-again").replaceChildren(...headline());
    this.setBusy(false);
  }

  private async solve(subject: Subject): Promise<Answer> {
    const key = keyOf(subject);
    const known = this.answers.get(key);
    if (known) return known;

    const ofParent = subject.parent && (await this.solve({ game: subject.parent }));
    const isCalledOff = ofParent !== undefined && this.underWay?.key !== key;
    const answer = await this.solver.ask(
      "solve",
      { game: subject.game, start: ofParent?.result?.start ?? undefined },
      { isWanted: () => !isCalledOff, onProgress: (share) => (byId("progress", "solving").value = share) },
    );
    if (answer.result ?? answer.fault) this.answers.set(key, answer);
    for (const old of [...this.answers.keys()].slice(0, -REMEMBERED)) this.answers.delete(old);
    return answer;
  }
}
