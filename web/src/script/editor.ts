// CodeMirror, which is loaded only when a script is first opened.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Scripting } from "../answers";
import { colours, completer, rhai } from "./language";
import type { Mistake } from "./mistakes";

export interface Settings {
  text: string;
  label: string;
  scripting: Scripting;
  signals: string[];
  onChange: (text: string) => void;
}

export interface Editor {
  show: (text: string) => void;
  mark: (mistakes: Mistake[]) => void;
  close: () => void;
}

const theme = EditorView.theme({
  "&": { background: "var(--well)", borderRadius: "6px", fontSize: "14px" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-content": { minHeight: "240px", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "none", color: "var(--soft)", borderColor: "var(--line)" },
  ".cm-tooltip": { background: "var(--card)", color: "var(--ink)", borderColor: "var(--line)" },
});

function diagnostic(view: EditorView, { line, column, message }: Mistake): Diagnostic {
  const { from: start, to: end, text } = view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
  const from = Math.min(start + column - 1, end);
  const word = text.slice(from - start).match(/^("[^"]*"|\w+|.)/)?.[0] ?? "";
  return { from, to: from + word.length, severity: "error", message };
}

export function open(element: HTMLElement, { text, label, scripting, signals, onChange }: Settings): Editor {
  // Only in a shadow root does CodeMirror add its styles in a way that the page's security policy allows.
  const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
  let isShowing = false;
  const view = new EditorView({
    doc: text,
    root,
    parent: root,
    extensions: [
      [rhai, syntaxHighlighting(colours), theme, lineNumbers(), EditorView.lineWrapping, indentUnit.of("    ")],
      [history(), bracketMatching(), closeBrackets()],
      autocompletion({ override: [completer(scripting, signals)], icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(
        (update) => update.docChanged && !isShowing && onChange(update.state.doc.toString()),
      ),
    ],
  });
  return {
    show(insert) {
      if (insert === view.state.doc.toString()) return;
      isShowing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      isShowing = false;
    },
    mark: (mistakes) =>
      view.dispatch(
        setDiagnostics(
          view.state,
          mistakes.map((it) => diagnostic(view, it)),
        ),
      ),
    close: () => view.destroy(),
  };
}
