// Where one shelf's scripts are chosen, edited, kept and downloaded.

import { assistance } from "./assistance";
import { byId, make, notify } from "./dom";
import { Editor } from "./editor";
import type { Delivery, Fault, Text } from "./protocol";
import { asides } from "./sections";
import type { Shelf } from "./shelf";
import { readChoice, writeChoice } from "./store";

/** How long after the last key an edit counts as made. */
const PAUSE_MS = 400;

const NEW_SCRIPTS = {
  game: '//! My game.\nconst EXTENDS = "vingt-un";\n\n// Change a setting or replace a rule here. Type const or fn to see the choices.\n',
  strategy:
    "//! My strategy.\n\nfn decide(hand, table) {\n    if hand.total < 17 { HIT } else { STAND }\n}\n",
};

export class Desk {
  name = "";
  /** Told when a script has been chosen, and a moment after each edit. `formerly` is the script that it is a copy of. */
  onChange: (isChosen: boolean, formerly?: string) => void = () => undefined;
  /** Told at once of every edit. */
  onEdit: () => void = () => undefined;
  /** Resolves once the controls have written all their changes into the script. */
  writing = Promise.resolve();

  readonly editor: Editor;
  private readonly lists: HTMLSelectElement[] = [];
  private pause?: number;

  constructor(
    readonly shelf: Shelf,
    private readonly first: string,
  ) {
    const { kind } = shelf;
    const help = assistance(kind, () => !this.isChart());
    this.editor = new Editor(byId("div", `${kind}-editor`), `The ${kind}'s script`, help, (text) => {
      shelf.save(this.name, text);
      this.changed(PAUSE_MS);
    });
    this.addList(byId("select", `${kind}-list`));
    const actions: Record<string, () => void> = {
      new: () => {
        const name = this.askForName("A name for the new script:", `my-${kind}`, ".rhai");
        if (name) this.choose(shelf.add(name, NEW_SCRIPTS[kind]));
      },
      copy: () => {
        const name = this.askForName("A name for the copy:", shelf.fileName(this.name), this.ending());
        if (name) this.choose(shelf.copy(this.name, name), this.name);
      },
      rename: () => {
        const name = this.askForName(`A new name for ${this.name}:`, this.name, this.ending(), this.name);
        if (!name) return;
        if (shelf.rename(this.name, name)) this.choose(name, this.name);
        else
          notify(`${this.name} keeps its name, since this browser's storage is full. Remove a script first.`);
      },
      remove: () => {
        if (!confirm(`Remove ${this.name} from this browser?`)) return;
        shelf.remove(this.name);
        this.choose(first);
      },
      reset: () => {
        if (confirm(`Undo all your edits of ${this.name}?`)) this.rewrite(shelf.original(this.name));
      },
      download: () => this.download(),
    };
    for (const [action, act] of Object.entries(actions))
      byId("button", `${kind}-${action}`).onclick = () => void this.writing.then(act);
    addEventListener("storage", () => this.followOtherTab());
  }

  /** Has this list choose among the scripts, and keeps it up to date. */
  addList(list: HTMLSelectElement): void {
    this.lists.push(list);
    list.onchange = () => {
      const name = list.value;
      void this.writing.then(() => this.choose(name));
    };
  }

  /** Gives a list an option for each script, with the chosen one selected. */
  fill(list: HTMLSelectElement): void {
    const { shelf } = this;
    const option = (value: string): HTMLElement =>
      make(
        "option",
        { value },
        shelf.isBuiltIn(value) && shelf.isEdited(value) ? `${value} (edited)` : value,
      );
    const groups = [
      ...shelf.groups.map(({ heading, scripts }) => ({ heading, names: scripts.map(({ name }) => name) })),
      { heading: "Yours", names: shelf.own() },
    ];
    list.replaceChildren(
      ...groups
        .filter(({ names }) => names.length > 0)
        .map(({ heading, names }) => make("optgroup", { label: heading }, ...names.map(option))),
    );
    list.value = this.name;
  }

  /** The one of that name, or else the one that this tab chose last. */
  choose(name?: string, formerly?: string): void {
    const chosen = `${this.shelf.kind}/chosen`;
    this.name = this.shelf.presentName(name ?? readChoice(chosen)) ?? this.first;
    writeChoice(chosen, this.name);
    this.endPause();
    this.onEdit();
    this.editor.open(this.shelf.text(this.name));
    this.showList();
    this.onChange(true, formerly);
  }

  /** Tells of an edit now, if the pause after it has not ended yet. */
  flush(): void {
    if (this.endPause()) this.onChange(false);
  }

  script(): Text {
    return this.shelf.script(this.name);
  }

  isChart(): boolean {
    return this.name.toLowerCase().endsWith(".csv");
  }

  text(): string {
    return this.editor.text();
  }

  rewrite(text: string): void {
    this.shelf.save(this.name, text);
    this.editor.rewrite(text);
    this.changed(0);
  }

  /** Shows what a check of the script has found, on its lines and under it. */
  mark(script: Text, answer: Delivery<unknown>): void {
    const marks = (faults: (Fault | null)[], severity: "error" | "warning"): Parameters<Editor["mark"]>[0] =>
      faults.flatMap((fault) =>
        fault?.place?.name === script.name
          ? [{ from: fault.place.from, to: fault.place.to, message: fault.message, severity }]
          : [],
      );
    this.editor.mark([
      ...marks([answer.fault, ...answer.more_faults], "error"),
      ...marks(answer.warnings, "warning"),
    ]);
    byId("div", `${this.shelf.kind}-faults`).replaceChildren(...asides(answer));
  }

  /**
   * Another tab's edit is shown, so that the next edit here builds on it. It is never saved from here, since that
   * tab may already have saved a later one.
   */
  private followOtherTab(): void {
    const { shelf, name } = this;
    // No script is open until the page has read its link.
    if (name === "") return;
    const presentName = shelf.presentName(name);
    if (presentName === undefined) {
      this.choose(this.first);
      notify(`${name} has been removed in another tab.`);
    } else if (presentName !== name) {
      this.choose(presentName, name);
    } else if (this.editor.rewrite(shelf.text(name))) {
      this.changed(PAUSE_MS);
    } else {
      this.showList();
    }
  }

  private ending(): string {
    return this.isChart() ? ".csv" : ".rhai";
  }

  /** Gives a free name like the one that is typed, or nothing if the answer is empty or is `unless`. */
  private askForName(
    question: string,
    suggested: string,
    ending: string,
    unless?: string,
  ): string | undefined {
    const typed = prompt(question, suggested)?.trim().replaceAll(/[/\\]/g, "-");
    if (!typed || typed === unless) return undefined;
    return this.shelf.freeName(typed.replace(/\.(rhai|csv)$/i, ""), ending);
  }

  /** Gives whether an edit was waiting for its pause. */
  private endPause(): boolean {
    const wasWaiting = this.pause !== undefined;
    clearTimeout(this.pause);
    this.pause = undefined;
    return wasWaiting;
  }

  private changed(pauseMs: number): void {
    this.showList();
    this.onEdit();
    this.endPause();
    this.pause = setTimeout(() => this.flush(), pauseMs);
  }

  private showList(): void {
    const { shelf } = this;
    for (const list of this.lists) this.fill(list);
    byId("button", `${shelf.kind}-reset`).disabled = !shelf.isEdited(this.name);
    for (const action of ["rename", "remove"])
      byId("button", `${shelf.kind}-${action}`).disabled = shelf.isBuiltIn(this.name);
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.text()]));
    make("a", { href, download: this.shelf.fileName(this.name) }).click();
    URL.revokeObjectURL(href);
  }
}
