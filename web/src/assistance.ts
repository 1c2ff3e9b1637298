// Completion and help on hover, from the engine.
import { autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { make } from "./dom";
import { Engine } from "./engine";
import type { Help, Kind, Name, SymbolKind } from "./protocol";
import { paragraph } from "./sections";

/** It runs no script, so a slow check never holds it up. */
const engine = new Engine(20);

const ICONS: Record<SymbolKind, string> = {
  property: "property",
  function: "function",
  hook: "method",
  setting: "variable",
  constant: "constant",
  script: "namespace",
};

function explained({ usage, help }: Name): HTMLElement {
  return make("div", { className: "help" }, make("code", {}, usage), paragraph("", help));
}

/** `isScript` tells whether the editor now holds a script, and not a chart. */
export function assistance(kind: Kind, isScript: () => boolean): Extension {
  const help = async (text: string, at: number, completes: boolean): Promise<Help | null> =>
    isScript() ? (await engine.ask("help", { is_game: kind === "game", text, at, completes })).result : null;

  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[a-z_]\w*|[a-z\]]\.|::|"/i)) return null;
    const found = await help(context.state.doc.toString(), context.pos, true);
    const option = (name: Name): Completion => ({
      label: name.name,
      type: ICONS[name.kind],
      info: () => explained(name),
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
  return [autocompletion({ override: [complete] }), hover];
}
