// Where one shelf's scripts are chosen, edited, kept and downloaded.

import { byId, make } from "./dom";
import { Editor } from "./editor";
import type { Delivery, Fault, Text } from "./protocol";
import { asides } from "./sections";
import type { Shelf } from "./shelf";
import { read, write } from "./store";

/** How long after the last key an edit counts as made. */
const PAUSE_MS = 400;

export class Desk {
  name = "";
  /** Told when a script has been chosen, and a moment after each edit. */
  onChange: (isChosen: boolean) => void = () => undefined;
  private readonly editor: Editor;
  private readonly list: HTMLSelectElement;
  private pause?: number;

  constructor(
    readonly shelf: Shelf,
    private readonly first: string,
  ) {
    const { kind } = shelf;
    this.editor = new Editor(byId("div", `${kind}-editor`), `The ${kind}'s script`, (text) => {
      shelf.save(this.name, text);
      this.changed(PAUSE_MS);
    });
    this.list = byId("select", `${kind}-list`);
    this.list.onchange = () => this.choose(this.list.value);
    byId("button", `${kind}-download`).onclick = () => this.download();
    byId("button", `${kind}-reset`).onclick = () => this.rewrite(shelf.original(this.name));
    byId("button", `${kind}-remove`).onclick = () => {
      if (!confirm(`Remove ${this.name} from this browser?`)) return;
      shelf.remove(this.name);
      this.choose(first);
    };
    // Another tab's edit is shown, so that the next edit here builds on it. It is never saved from here,
    // since that tab may already have saved a later one.
    addEventListener("storage", () => {
      if (!shelf.names().includes(this.name)) this.choose(first);
      else if (this.editor.rewrite(shelf.text(this.name))) this.changed(PAUSE_MS);
      else this.showList();
    });
  }

  /** The one of that name, or else the one that was chosen last. */
  choose(name?: string): void {
    const wanted = name ?? read(`${this.shelf.kind}/chosen`) ?? "";
    this.name = this.shelf.names().includes(wanted) ? wanted : this.first;
    write(`${this.shelf.kind}/chosen`, this.name);
    clearTimeout(this.pause);
    this.editor.open(this.shelf.text(this.name));
    this.showList();
    this.onChange(true);
  }

  script(): Text {
    return this.shelf.script(this.name);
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
    this.editor.mark([...marks([answer.fault], "error"), ...marks(answer.warnings, "warning")]);
    byId("div", `${this.shelf.kind}-faults`).replaceChildren(...asides(answer));
  }

  private changed(pauseMs: number): void {
    this.showList();
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.onChange(false), pauseMs);
  }

  private showList(): void {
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
    this.list.replaceChildren(
      ...groups
        .filter(({ names }) => names.length > 0)
        .map(({ heading, names }) => make("optgroup", { label: heading }, ...names.map(option))),
    );
    this.list.value = this.name;
    byId("button", `${shelf.kind}-reset`).disabled = !shelf.isEdited(this.name);
    byId("button", `${shelf.kind}-remove`).hidden = shelf.isBuiltIn(this.name);
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.text()]));
    make("a", { href, download: this.shelf.fileName(this.name) }).click();
    URL.revokeObjectURL(href);
  }
}
