// Completion and help on hover, from the engine.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  completionKeymap,
  type CompletionSource,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import { make } from "./dom";
import { Engine, PATIENCE } from "./engine";
import type { Help, Kind, Name, SymbolKind } from "./protocol";
import { paragraph } from "./sections";

/** It runs no script, so a slow check never holds it up. */
const engine = new Engine(PATIENCE);

const ICONS: Record<SymbolKind, string> = {
  property: "property",
  function: "function",
  hook: "method",
  setting: "variable",
  constant: "constant",
  variable: "variable",
  script: "namespace",
};

/** The list opens by itself in a name, after a dot or a quote, and after `fn` and `const`. */
const OPENS_LIST = /[a-z_]\w*|[a-z\]]\.|::|"|\b(fn|const) +/i;

/** Tab takes a name from the list. Enter starts a new line, unless the visitor has moved down the list to a name. */
const KEYS = keymap.of([
  ...completionKeymap.filter(({ key }) => key !== "Enter"),
  { key: "Tab", run: acceptCompletion },
  { key: "Enter", run: (view) => (selectedCompletionIndex(view.state) ?? 0) > 0 && acceptCompletion(view) },
]);

function explained({ usage, help }: Name): HTMLElement {
  return make("div", { className: "help" }, make("code", {}, usage), paragraph("", help));
}

/** `isScript` tells whether the editor now holds a script, and not a chart. */
export function assistance(kind: Kind, isScript: () => boolean): Extension {
  const help = async (text: string, at: number, completes: boolean): Promise<Help | null> =>
    isScript() ? (await engine.ask("help", { is_game: kind === "game", text, at, completes })).result : null;

  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(OPENS_LIST)) return null;
    const found = await help(context.state.doc.toString(), context.pos, true);
    const restOfLine = context.state.sliceDoc(context.pos, context.state.doc.lineAt(context.pos).to);
    const needsParameters = context.matchBefore(/\bfn +\w*/) !== null && !restOfLine.includes("(");
    const option = (name: Name): Completion => ({
      label: name.name,
      type: ICONS[name.kind],
      apply: needsParameters ? name.usage : name.name,
      boost: name.kind === "variable" ? 1 : 0,
      info: name.kind === "variable" ? undefined : () => explained(name),
    });
    return found && { from: found.from, options: found.names.map(option), validFor: /^[\w-]*$/ };
  };
  const hover = hoverTooltip(async (view, at) => {
    const found = await help(view.state.doc.toString(), at, false);
    const [name] = found?.names ?? [];
    if (!found || !name) return null;
    return {
      pos: found.from,
      end: found.from + name.name.length,
      above: true,
      create: () => ({ dom: explained(name) }),
    };
  });
  return [autocompletion({ override: [complete], defaultKeymap: false }), Prec.highest(KEYS), hover];
}
