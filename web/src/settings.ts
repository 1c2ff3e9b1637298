// A control for each of a game's simple settings.

import { byId, make } from "./dom";
import type { Control } from "./protocol";

type Field = HTMLInputElement | HTMLSelectElement;

const idOf = (setting: Control): string => `setting-${setting.name}`;

function control({ value, choices }: Control): Field {
  if (choices.length > 0)
    return make("select", {}, ...choices.map((choice) => make("option", {}, String(choice))));
  if (typeof value === "boolean") return make("input", { type: "checkbox" });
  if (typeof value === "number")
    return make("input", { type: "number", step: Number.isInteger(value) ? "any" : "0.05" });
  return make("input", { type: "text", spellcheck: false });
}

const isBox = (each: Field): each is HTMLInputElement => each.type === "checkbox";

export class Settings {
  private shown: Control[] = [];
  private controls = new Map<string, Field>();

  constructor(private readonly onSet: (name: string, value: string) => void) {}

  /** Controls keep their places, and are made anew only if the settings are other ones. */
  show(settings: Control[], isNewGame: boolean): void {
    const order = [...(isNewGame ? [] : this.shown), ...settings].map(({ name }) => name);
    const sorted = settings.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    const shape = (all: Control[]): string =>
      JSON.stringify(all.map((each) => ({ ...each, value: typeof each.value })));
    if (isNewGame || shape(sorted) !== shape(this.shown)) this.build(sorted);
    this.shown = sorted;
    for (const each of sorted)
      if (this.controls.get(each.name) !== document.activeElement) this.restore(each.name);
  }

  /** Shows the value that the setting has. */
  restore(name: string): void {
    const [each, value] = [
      this.controls.get(name),
      this.shown.find((setting) => setting.name === name)?.value,
    ];
    if (each && isBox(each)) each.checked = value === true;
    else if (each) each.value = String(value);
  }

  private build(settings: Control[]): void {
    this.controls.clear();
    const row = (setting: Control): HTMLElement => {
      const [each, id] = [control(setting), idOf(setting)];
      each.id = id;
      each.setAttribute("aria-describedby", `${id}-help`);
      each.onchange = () => this.onSet(setting.name, isBox(each) ? String(each.checked) : each.value);
      this.controls.set(setting.name, each);
      return make(
        "div",
        { className: "setting" },
        make("label", { htmlFor: id }, setting.name),
        each,
        make("small", { id: `${id}-help` }, setting.help),
      );
    };
    byId("div", "own-settings").replaceChildren(
      ...settings.filter((each) => !each.is_of_every_game).map(row),
    );
    byId("div", "common-settings").replaceChildren(
      ...settings.filter((each) => each.is_of_every_game).map(row),
    );
  }
}
