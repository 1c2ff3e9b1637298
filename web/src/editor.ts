// CodeMirror, set up for Rhai.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, repositionTooltips } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { byId } from "./dom";

const set = (words: string): Record<string, boolean> =>
  Object.fromEntries(words.split(" ").map((word) => [word, true]));

const RHAI = StreamLanguage.define(
  clike({
    name: "rhai",
    keywords: set(
      "const let fn if else switch for in while loop do until break continue return throw try catch",
    ),
    atoms: set("true false"),
    hooks: {
      "`": (stream: { match: (pattern: RegExp) => unknown }) => {
        stream.match(/^[^`]*`?/);
        return "string";
      },
    },
  }),
);

/** Marks a change that `rewrite` made, as opposed to one that the visitor typed. */
const REWRITE = Annotation.define<true>();

/** How many characters two texts share at their starts, and how many more they share at their ends. */
function commonEnds(one: string, other: string): { from: number; after: number } {
  const shorter = Math.min(one.length, other.length);
  let from = 0;
  while (from < shorter && one[from] === other[from]) from++;
  let after = 0;
  while (from + after < shorter && one.at(-after - 1) === other.at(-after - 1)) after++;
  return { from, after };
}

/** An edit may add a control or a message above the editor. The page then scrolls, so that the editor stays put. */
function holdStill(view: EditorView): void {
  let top = 0;
  const noteTop = (): void => {
    top = view.dom.getBoundingClientRect().top;
  };
  addEventListener("scroll", noteTop);
  view.dom.addEventListener("focusin", noteTop);
  const observer = new ResizeObserver(() => {
    if (view.hasFocus) scrollBy(0, view.dom.getBoundingClientRect().top - top);
    noteTop();
    repositionTooltips(view);
  });
  observer.observe(byId("section", "scripts"));
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly label: string,
    private readonly assistance: Extension,
    private readonly onType: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
    holdStill(this.view);
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** With no history. */
  open(doc: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      indentUnit.of("    "),
      bracketMatching(),
      RHAI,
      this.assistance,
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": this.label }),
      EditorView.updateListener.of(({ transactions }) => {
        const isTyped = transactions.some((each) => each.docChanged && !each.annotation(REWRITE));
        if (isTyped) this.onType(this.text());
      }),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** Replaces only the part that differs, as an edit that can be undone. Gives whether any part differed. */
  rewrite(wanted: string): boolean {
    // The editor ends each line with \n, whatever the file had.
    const old = this.text();
    const text = this.view.state.toText(wanted).toString();
    if (text === old) return false;
    const { from, after } = commonEnds(old, text);
    this.view.dispatch({
      changes: { from, to: old.length - after, insert: text.slice(from, text.length - after) },
      annotations: REWRITE.of(true),
    });
    return true;
  }

  /** Marks whole lines, which are counted from 1. */
  annotate(notes: [number, string][]): void {
    const { doc } = this.view.state;
    const lines = notes
      .filter(([line]) => line <= doc.lines)
      .map(([line, message]) => ({ ...doc.line(line), message }));
    this.mark(lines.map(({ from, to, message }) => ({ from, to, message, severity: "info" })));
    const last = lines.at(-1);
    if (last) this.view.dispatch({ effects: EditorView.scrollIntoView(last.from, { y: "nearest" }) });
  }

  /** Marks as an error the lines that differ from an earlier text. */
  markChanges(earlier: string, message: string): void {
    const { doc } = this.view.state;
    const { from, after } = commonEnds(earlier, this.text());
    const last = Math.max(from, doc.length - after - 1);
    this.mark([{ from: doc.lineAt(from).from, to: doc.lineAt(last).to, message, severity: "error" }]);
  }

  mark(marks: Diagnostic[]): void {
    const end = this.view.state.doc.length;
    const within = marks.map((mark) => ({
      ...mark,
      from: Math.min(mark.from, end),
      to: Math.min(mark.to, end),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, within));
  }
}
