// Rhai for the editor: colours, and completion from the server's vocabulary.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { Scripting, ScriptWord } from "../answers";

const KEYWORDS = "fn let const if else switch for in while loop break continue return true false".split(" ");

export const rhai = StreamLanguage.define({
  languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{", '"', "`"] } },
  token(stream) {
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^("(\\.|[^"\\])*"?|`[^`]*`?)/)) return "string";
    if (stream.match(/^\d+(\.\d+)?/)) return "number";
    if (stream.match(/^\w+/)) return KEYWORDS.includes(stream.current()) ? "keyword" : null;
    stream.next();
    return null;
  },
});

export const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--soft)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--info)" },
  { tag: tags.keyword, color: "var(--accent)" },
]);

/** Such as `position.attackers(side, square)`: what it belongs to, its name and its arguments. */
const USAGE = /^(?:(\w+)\.)?(\w+)(\(.*\))?$/;
/** The words after which a dot leads to a position. */
const POSITIONS = ["after", "before", "settled", "position"];

function completion({ usage, meaning }: ScriptWord): (Completion & { owner?: string })[] {
  const [, owner, label, brackets] = usage.match(USAGE) ?? [];
  return label ? [{ owner, label, detail: brackets, info: meaning }] : [];
}

export function completer(
  scripting: Scripting,
  signals: string[],
): (context: CompletionContext) => CompletionResult | null {
  const words = scripting.words.flatMap(completion);
  const plain = (labels: string[]): Completion[] => labels.map((label) => ({ label }));
  return (context) => {
    const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
    const from = (typed: string) => context.pos - typed.length;
    if (before.includes("//")) return null;

    const quoted = before.split('"').length % 2 === 0 && before.match(/(\w*)\(?"([^"]*)$/);
    if (quoted) {
      const isOfEvents = context.state.doc.toString().includes("fn speak") && quoted[1] === "";
      const names = quoted[1] === "signal" ? signals : isOfEvents ? scripting.events : [];
      return { from: from(quoted[2] ?? ""), options: plain(names) };
    }

    const [, receiver, dot, typed = ""] = before.match(/(?:(\w*)\)?\??(\.))?(\w*)$/) ?? [];
    if (/^\d/.test(dot ? (receiver ?? "") : typed) || (!dot && !typed && !context.explicit)) return null;
    if (!dot) return { from: from(typed), options: [...words.filter(({ owner }) => !owner), ...plain(KEYWORDS)] };
    const members = words.filter(({ owner }) => owner);
    const fitting = members.filter(
      ({ owner }) => owner === (POSITIONS.includes(receiver ?? "") ? "position" : receiver),
    );
    return { from: from(typed), options: fitting.length > 0 ? fitting : members };
  };
}
