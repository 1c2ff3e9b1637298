// A test in src/page/tests writes this file from the engine's types.

export type Message = { "ask": "catalog" } | { "ask": "sit", game: Text, deck?: Text, seed: number, kept: Kept, } | { "ask": "obey", line: string, } | { "ask": "adjust", line: string, } | { "ask": "press", press: object, } | { "ask": "why" } | { "ask": "drills" } | { "ask": "change", game: Text, } | { "ask": "check_rules", game: Text, 
/**
 * The built-in game that the script began as a copy of.
 */
from?: string, } | { "ask": "set", game: Text, name: string, value: string, } | { "ask": "solve", game: Text, start?: Start, } | { "ask": "check_strategy", game: Text, strategy: Text, } | { "ask": "compare", game: Text, strategies: Array<Text>, rounds: number, width: number, } | { "ask": "help", is_game: boolean, text: string, at: number, completes: boolean, } | { "ask": "read", game: Text, name: string, bytes: Array<number>, };

/**
 * A script, a chart or a deck file. Without a text, it is the built-in script of that name.
 */
export type Text = { name: string, text?: string, };

/**
 * What the browser holds, and which game the table is to be opened at.
 */
export type Kept = { 
/**
 * The game's name in the list of games.
 */
name: string, 
/**
 * The name of the game that has just been copied or renamed to make this one.
 */
formerly: string | null, 
/**
 * The table as it was last saved.
 */
saved: string | null, 
/**
 * What release 2.0 kept for all games. It is read only if no table has been saved since.
 */
party: string | null, 
/**
 * What release 2.0 kept for this game.
 */
extras: string | null, };

/**
 * The answer to one message. It has a result or a fault, unless the work was called off.
 */
export type Delivery<T> = { result: T | null, fault: Fault | null, 
/**
 * A check goes on after the first fault, and lists the others here.
 */
more_faults: Array<Fault>, warnings: Array<Fault>, printed: Array<string>, };

/**
 * An error or a warning.
 */
export type Fault = { 
/**
 * The message and its advice, on one line.
 */
message: string, 
/**
 * The message with the line of script that it points at.
 */
report: string, place: Span | null, };

export type Span = { name: string, 
/**
 * In UTF-16 units, as JavaScript counts.
 */
from: number, to: number, };

export type Catalog = { game: Array<Group>, strategy: Array<Group>, first_game: string, 
/**
 * The strategies that have no script, since the engine works them out for each game.
 */
worked_out: Array<string>, };

export type Group = { heading: string, scripts: Required<Text>[], };

export type Screen = { description: string, drawing: Drawing, is_in_a_round: boolean, 
/**
 * The answer to a command that was typed.
 */
said: Array<Section>, fault: Fault | null, 
/**
 * Something that was typed, and that the page's own controls are to do.
 */
errand: Errand | null, has_bets: boolean, standings: Section | null, seats: Array<SeatControl>, 
/**
 * The people who have left money here, as the command `seats` takes them.
 */
absent: Array<string>, 
/**
 * Who holds the bank, as the command `bank` takes it. A game with no dealer has no bank.
 */
bank: string | null, 
/**
 * The built-in side bets that suit the game.
 */
side_bets: Array<SideOffer>, coaching: Coaching, 
/**
 * The table in the form in which it is kept.
 */
saved: string, 
/**
 * Why the kept table could not be opened. Only the first screen of the new table says so.
 */
unreadable: string | null, };

/**
 * What one screen shows. The script replaces each part only when that part has changed.
 */
export type Drawing = { 
/**
 * The seats, the cards and the result.
 */
felt: string, 
/**
 * The same in words, for a screen reader.
 */
spoken: string, 
/**
 * What is said under the cards.
 */
notes: string, controls: string, };

export type Errand = { "type": "choose", game: string, } | { "type": "set", name: string, value: string, } | { "type": "show_rules" };

/**
 * A button that starts a drill, with the line that it types.
 */
export type DrillOffer = { words: string, line: string, };

export type SeatControl = { 
/**
 * As the command `seats` takes it.
 */
entry: string, 
/**
 * As the other commands take it.
 */
name: string, 
/**
 * As the felt has it.
 */
nickname: string, is_person: boolean, side_stakes: { [key in string]: number }, };

export type SideOffer = { name: string, summary: string, };

/**
 * What the coach holds a reply against, when it speaks.
 */
export type Coaching = "off" | "by_solver" | "by_strategy";

/**
 * What the scripts answered in the last round.
 */
export type Why = { sections: Array<Section>, 
/**
 * For each answer of the game's own script: the line where its hook starts, from 1, and the answer in words.
 */
lines: Array<[number, string]>, };

/**
 * What the word at a place in a script names, or what the word could become.
 */
export type Help = { 
/**
 * Where the word starts, in UTF-16 units.
 */
from: number, names: Array<Name>, };

export type Name = { name: string, kind: SymbolKind, usage: string, help: string, };

export type SymbolKind = "property" | "function" | "hook" | "setting" | "constant" | "variable" | "script";

/**
 * Every string in a section is plain text, whoever wrote it.
 */
export type Section = { "type": "lead", "content": string } | { "type": "note", "content": string } | { "type": "toned", "content": [Tone, string] } | { "type": "verbatim", "content": string } | { "type": "table", "content": Array<Array<Field>> } | { "type": "chart", "content": Array<Array<Field>> } | { "type": "gap" };

/**
 * What stands in one column of one row.
 */
export type Field = { text: string, is_number: boolean, 
/**
 * The move whose colour the field takes.
 */
tint: string | null, 
/**
 * Whether the field is to stand out.
 */
is_marked: boolean, };

export type Tone = "aside" | "coach" | "win" | "level" | "loss";

/**
 * What the page needs to know of a game that has no fault.
 */
export type CheckedRules = { controls: Array<Control>, 
/**
 * The built-in game that its edge is to be compared with.
 */
parent: string | null, };

/**
 * A setting that a simple control can change.
 */
export type Control = { name: string, value: string | number | boolean, help: string, choices: (string | number | boolean)[], is_of_every_game: boolean, };

export type Appraisal = { edge: Array<Section>, difference: string | null, chart: Array<Section>, 
/**
 * The page hands this back with another game, which is then compared with this one. Only a solved game has one.
 */
start: Start | null, };

/**
 * A solved game, as far as it takes to tell another's difference from it.
 */
export type Start = { name: string, ev: number, 
/**
 * By the row and the column of the chart.
 */
plays: { [key in string]: string }, };

export type Compared = { sections: Array<Section>, figures: Array<Plot>, };

/**
 * A caption, and an SVG document.
 */
export type Plot = { caption: string, svg: string, };

/**
 * A file under a name, and with a text, that the engine takes for its kind. A workbook has become CSV.
 */
export type Dropped = { kind: "game" | "strategy" | "deck", name: string, text: string, };
