// The games or the strategies: those that are built in, with the visitor's edits, and the visitor's own.
//
// The store has these keys for a script:
//
//   KIND/text/NAME       The script as it now reads.
//   KIND/good/NAME       Its last text that was put in play, and in which no fault has been found.
//   KIND/solved/NAME     Its last text that the solver has been through as well.
//   KIND/objector/NAME   What keeps a script that passes the check out of play: `table` or `solver`.
//   KIND/first/NAME      The text that it came with, unless it is built in.
//   KIND/from/NAME       The built-in script that it began as a copy of, if there is one.
//   KIND/renamed/NAME    The new name of a script that had this one, for any tab that still has the script open.

import type { Group, Kind, Text } from "./protocol";
import { askToLast, isStored, read, under, write } from "./store";

/** A script on its way to another shelf. Without a text, it is the built-in one of that name. */
export interface Parcel extends Text {
  from?: string;
}

export type Objector = "table" | "solver";

/** A script exists once it has a text, so the text is written last. */
const PARTS = ["good", "solved", "objector", "first", "from", "text"];

const editedName = (builtIn: string): string => `my-${builtIn}.rhai`;

export class Shelf {
  private readonly builtIn: Map<string, string>;

  constructor(
    readonly kind: Kind,
    readonly groups: Group[],
  ) {
    this.builtIn = new Map(groups.flatMap(({ scripts }) => scripts.map(({ name, text }) => [name, text])));
    // A script that was stored with no first text keeps the one that it has now.
    for (const name of this.own()) write(`${kind}/first/${name}`, this.original(name));
  }

  isBuiltIn(name: string): boolean {
    return this.builtIn.has(name);
  }

  isEdited(name: string): boolean {
    return this.text(name) !== this.original(name);
  }

  own(): string[] {
    return under(`${this.kind}/text/`).filter((name) => !this.isBuiltIn(name));
  }

  names(): string[] {
    return [...this.builtIn.keys(), ...this.own()];
  }

  text(name: string): string {
    return read(`${this.kind}/text/${name}`) ?? this.builtIn.get(name) ?? "";
  }

  /** The name of its file. */
  fileName(name: string): string {
    return this.isBuiltIn(name) ? editedName(name) : name;
  }

  /** As the engine is given it. */
  script(name: string): Text {
    return this.isBuiltIn(name) && !this.isEdited(name)
      ? { name }
      : { name: this.fileName(name), text: this.text(name) };
  }

  /** The script's text before this visitor edited it. */
  original(name: string): string {
    return this.builtIn.get(name) ?? read(`${this.kind}/first/${name}`) ?? this.text(name);
  }

  /** The script that this one started from: the built-in `parent` if there is one, or else its own original. */
  start(name: string, parent = this.from(name)): Required<Text> {
    return { name: parent ?? `the first ${name}`, text: this.original(parent ?? name) };
  }

  /** The built-in script that this one began as a copy of. */
  from(name: string): string | undefined {
    return this.isBuiltIn(name) ? name : (read(`${this.kind}/from/${name}`) ?? undefined);
  }

  /** The script as it last read without a fault, if the store has that text. */
  lastGood(name: string): Required<Text> | undefined {
    const text = read(`${this.kind}/good/${name}`);
    return text === null ? undefined : { name: this.fileName(name), text };
  }

  noteGood(name: string, text: string): void {
    const isAsBuiltIn = text === this.builtIn.get(name);
    write(`${this.kind}/good/${name}`, isAsBuiltIn ? null : text);
    if (isAsBuiltIn) write(`${this.kind}/solved/${name}`, null);
  }

  /** Notes what the solver has made of a text. If the last good text has a fault, the one before takes its place. */
  noteSolved(name: string, text: string | undefined, hasFault: boolean): void {
    if (text === undefined || text !== this.lastGood(name)?.text) return;
    const solved = `${this.kind}/solved/${name}`;
    if (!hasFault) write(solved, text);
    else write(`${this.kind}/good/${name}`, read(solved) === text ? null : read(solved));
  }

  objector(name: string): Objector | undefined {
    return (read(`${this.kind}/objector/${name}`) ?? undefined) as Objector | undefined;
  }

  noteObjector(name: string, objector?: Objector): void {
    write(`${this.kind}/objector/${name}`, objector ?? null);
  }

  /** A built-in script's own text is not stored, so that the visitor gets its later versions. */
  save(name: string, text: string): void {
    write(`${this.kind}/text/${name}`, text === this.builtIn.get(name) ? null : text);
    askToLast();
  }

  remove(name: string): void {
    for (const part of PARTS.toReversed()) write(`${this.kind}/${part}/${name}`, null);
  }

  parcel(name: string): Parcel {
    const script = this.script(name);
    return script.text === undefined ? script : { name, text: script.text, from: this.from(name) };
  }

  /** Puts a script beside the others, never in the place of one, and gives the name that it has here. */
  receive(parcel: Parcel): string {
    const text = parcel.text ?? this.builtIn.get(parcel.name);
    if (text === undefined) throw new Error(`there is no built-in ${this.kind} named ${parcel.name}`);
    const same = this.names().find((name) => this.text(name) === text && !this.isEdited(name));
    if (same !== undefined) return same;

    const from = [parcel.name, parcel.from].find((name) => name !== undefined && this.isBuiltIn(name));
    const name = this.freeName(this.isBuiltIn(parcel.name) ? `shared-${parcel.name}` : parcel.name);
    return this.add(name, text, from);
  }

  /** A file name that is like the wanted one, and that no script has. */
  freeName(wanted: string, usualEnding = ".rhai"): string {
    const [, whole = "", ending = usualEnding] = /^(.*?)(\.rhai|\.csv)?$/is.exec(wanted) ?? [];
    const stem = whole.slice(0, 60);
    const taken = new Set(this.names().map((name) => this.fileName(name)));
    let name = stem + ending;
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}${ending}`;
    return name;
  }

  add(name: string, text: string, from?: string): string {
    write(`${this.kind}/renamed/${name}`, null);
    write(`${this.kind}/from/${name}`, from ?? null);
    write(`${this.kind}/first/${name}`, text);
    this.save(name, text);
    return name;
  }

  copy(name: string, to: string): string {
    return this.add(to, this.text(name), this.from(name));
  }

  /** Gives false, and changes nothing, if the browser keeps the script and has no room for it under the new name. */
  rename(name: string, to: string): boolean {
    const copy = (part: string): boolean =>
      write(`${this.kind}/${part}/${to}`, read(`${this.kind}/${part}/${name}`));
    const wasStored = isStored(`${this.kind}/text/${name}`);
    for (const part of PARTS) {
      if (!copy(part) && wasStored) {
        this.remove(to);
        return false;
      }
    }
    write(`${this.kind}/renamed/${to}`, null);
    write(`${this.kind}/renamed/${name}`, to);
    this.remove(name);
    return true;
  }

  /** The name that a script has now, after any renaming. It has none if it has been removed. */
  presentName(name: string | null): string | undefined {
    const met = new Set<string>();
    while (name !== null && !met.has(name)) {
      if (this.names().includes(name)) return name;
      met.add(name);
      name = read(`${this.kind}/renamed/${name}`);
    }
    return undefined;
  }
}
