// What the page asks of the engine, and what comes back. `src/page/` is the other side.

import type { Catalog, Compared, Control, Dropped, Message, Screen, Appraisal } from "./generated";

export type * from "./generated";

export type Kind = "game" | "strategy";

interface Results {
  catalog: Catalog;
  sit: Screen;
  obey: Screen;
  change: Screen;
  check_rules: Control[];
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

export type FromWorker = { progress: number } | { answer: string } | { trap: string };
