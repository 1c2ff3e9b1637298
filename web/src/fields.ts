// Fields whose values come from the engine, for templates that keep their elements.
import { html, noChange, type TemplateResult } from "lit-html";
import { Directive, directive, type ElementPart } from "lit-html/directive.js";

type Field = HTMLInputElement | HTMLSelectElement;

/** The fields that hold typing which has not been entered yet. */
const typing = new WeakSet<EventTarget>();
addEventListener("input", ({ target }) => target && typing.add(target), { capture: true });
for (const type of ["change", "focusout"])
  addEventListener(type, ({ target }) => target && typing.delete(target), { capture: true });

/** Gives a field its value, unless someone is typing in the field. */
const showing = directive(
  class extends Directive {
    render(value: string): unknown {
      return value;
    }

    override update({ element }: ElementPart, [value]: [string]): unknown {
      // The options of a list are drawn after the list itself.
      if (!typing.has(element)) queueMicrotask(() => ((element as Field).value = value));
      return noChange;
    }
  },
);

const entered =
  (onEnter: (value: string) => void) =>
  ({ target }: Event): void =>
    onEnter((target as Field).value.trim());

export function unitsField(label: string, units: number, onEnter: (units: string) => void): TemplateResult {
  const enter = entered((units) => onEnter(units || "0"));
  return html`<input
    class="units"
    type="number"
    min="0"
    aria-label=${label}
    ${showing(String(units))}
    @change=${enter}
  />`;
}

export function nameField(label: string, name: string, onEnter: (name: string) => void): TemplateResult {
  return html`<input
    aria-label=${label}
    maxlength="16"
    spellcheck="false"
    ${showing(name)}
    @change=${entered(onEnter)}
  />`;
}

/** Each option is a value, and the words that stand for it. */
export function listField(
  label: string,
  options: [string, string][],
  value: string,
  onChoose: (value: string) => void,
): TemplateResult {
  return html`<select aria-label=${label} ${showing(value)} @change=${entered(onChoose)}>
    ${options.map(([each, words]) => html`<option value=${each}>${words}</option>`)}
  </select>`;
}
