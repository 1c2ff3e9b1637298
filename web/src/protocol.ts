// What the page asks of the engine, and what comes back. `src/page/` is the other side.

/** Without a text, it is the built-in script of that name. */
export interface Text {
  name: string;
  text?: string;
}

export type Kind = "game" | "strategy";

export interface Fault {
  message: string;
  report: string;
  place?: { name: string; from: number; to: number } | null;
}

export interface Field {
  text: string;
  is_number: boolean;
  tint: string | null;
  is_marked: boolean;
}

export type Section =
  | { type: "lead" | "note" | "verbatim"; content: string }
  | { type: "toned"; content: [tone: string, text: string] }
  | { type: "table" | "chart"; content: Field[][] }
  | { type: "gap" };

export interface Group {
  heading: string;
  scripts: Required<Text>[];
}

export interface Catalog extends Record<Kind, Group[]> {
  first_game: string;
  best: string;
}

export interface Card {
  rank: string;
  suit: string;
  name: string;
  is_red: boolean;
}

export interface Hand {
  label: string;
  /** One that is face down is null. */
  cards: (Card | null)[];
  score: string;
  remark: string;
  is_active: boolean;
  is_small: boolean;
}

export interface Hands {
  dealer: Hand | null;
  players: Hand[];
}

export interface Choice {
  word: string;
  line: string;
  key: string | null;
}

export interface View {
  description: string;
  /** Null between rounds, unless one has just ended. */
  hands: Hands | null;
  ending: Section[];
  said: Section[];
  fault: Fault | null;
  prompt: string | null;
  choices: Choice[];
  bankroll: string | null;
  bet: number;
  is_coached: boolean;
}

export type Value = string | number | boolean;

export interface Setting {
  name: string;
  value: Value;
  help: string;
  choices: Value[];
  is_of_every_game: boolean;
}

export interface Solved {
  edge: Section[];
  difference: string | null;
  chart: Section[];
  /** To be handed back with another game, which is then held against this one. */
  start: object;
}

export interface Figure {
  caption: string;
  svg: string;
}

/** Each request, with its inputs and its result. */
export interface Asks {
  catalog: [object, Catalog];
  sit: [{ game: Text; deck?: Text; seed: number }, View];
  obey: [{ line: string }, View];
  change: [{ game: Text }, View];
  check_rules: [{ game: Text }, Setting[]];
  set: [{ game: Text; name: string; value: string }, string];
  solve: [{ game: Text; start?: object }, Solved];
  check_strategy: [{ game: Text; strategy: Text }, object];
  compare: [{ game: Text; strategies: Text[]; rounds: number }, { sections: Section[]; figures: Figure[] }];
  read: [{ game: Text; name: string; bytes: number[] }, Required<Text> & { kind: Kind | "deck" }];
}

/** One with neither a result nor a fault was called off. */
export interface Answer<Result> {
  result: Result | null;
  fault: Fault | null;
  warnings: Fault[];
  printed: string[];
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
}

export type FromWorker = { progress: number } | { answer: string } | { trap: string };
