// What the page asks of the engine, and what comes back. `src/page/` is the other side.

import type {
  Appraisal,
  Catalog,
  CheckedRules,
  Compared,
  DrillOffer,
  Dropped,
  Help,
  Message,
  Screen,
  Why,
} from "./generated";

export type * from "./generated";

export type Kind = "game" | "strategy";

interface Results {
  catalog: Catalog;
  sit: Screen;
  obey: Screen;
  adjust: Screen;
  press: Screen;
  why: Why;
  drills: DrillOffer[];
  change: Screen;
  help: Help;
  check_rules: CheckedRules;
  set: string;
  solve: Appraisal;
  check_strategy: object;
  compare: Compared;
  read: Dropped;
}

/** Each message, with its inputs and its result. */
export type Asks = {
  [Ask in Message["ask"]]: [Omit<Extract<Message, { ask: Ask }>, "ask">, Results[Ask]];
};

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
}

export type FromWorker = { progress: number } | { soFar: string } | { answer: string } | { trap: string };
