// What CodeMirror needs to know of formulas.
import { type Completion, type CompletionSource, snippetCompletion } from "@codemirror/autocomplete";
import { HighlightStyle, LRLanguage, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { styleTags, tags } from "@lezer/highlight";
import { parser } from "../../../engine/formula/formula.grammar";
import { FORMULA_FUNCTIONS } from "../../../engine/formula/functions/all.ts";
import type { FormulaFunction } from "../../../engine/formula/functions/definition.ts";
import { KEYWORDS } from "../../../engine/formula/keywords.ts";
import { quoteColumn } from "../../../engine/formula/quoting.ts";
import { capitalised } from "../../../engine/message-text.ts";
import type { Vocabulary } from "../conditions.ts";

const TAGS = styleTags({
  [KEYWORDS.map(capitalised).join(" ")]: tags.keyword,
  "TypeName!": tags.keyword,
  "FunctionName!": tags.function(tags.name),
  Number: tags.number,
  Text: tags.string,
  Parameter: tags.atom,
});

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "light-dark(#8b3fb8, #d29bf5)" },
  { tag: tags.function(tags.name), color: "var(--mui-palette-primary-main)" },
  { tag: tags.string, color: "var(--mui-palette-success-main)" },
  { tag: [tags.number, tags.atom], color: "var(--mui-palette-warning-main)" },
]);

export const formulaLanguage: Extension = [
  LRLanguage.define({ parser: parser.configure({ props: [TAGS] }) }),
  syntaxHighlighting(COLOURS),
];

export const exampleOf = ({ example: [formula, result] }: FormulaFunction): string =>
  result === undefined ? formula : `${formula} → ${result}`;

function infoOf(about: FormulaFunction): HTMLElement {
  const info = document.createElement("div");
  info.append(about.summary, Object.assign(document.createElement("code"), { textContent: exampleOf(about) }));
  return info;
}

const FIXED: readonly Completion[] = [
  ...[...FORMULA_FUNCTIONS].map(([name, about]) =>
    snippetCompletion(about.takes.length ? `${name}(\${})` : `${name}()`, {
      label: name,
      detail: `(${about.takes.join(", ")})`,
      info: () => infoOf(about),
    }),
  ),
  ...KEYWORDS.map((label) => ({ label, boost: -20 })),
];

export function completions(vocabulary: () => Vocabulary): CompletionSource {
  return (context) => {
    const before = context.state.sliceDoc(0, context.pos).replace(/\[[^\]]*\]|'[^']*'/g, " ");
    const typed = context.matchBefore(before.includes("[") ? /\[[^\]]*/ : /[$\p{L}\p{N}_]*/u);
    if (!typed || /^[^[]*'/.test(before) || /^\d/.test(typed.text) || (!typed.text && !context.explicit)) return null;
    const { columns, parameters } = vocabulary();
    const isBracketed = typed.text.startsWith("[");
    const named = columns.map(({ name, type }) => ({
      label: isBracketed ? `[${name}]` : name,
      displayLabel: isBracketed ? name : undefined,
      apply: quoteColumn(name),
      detail: type.kind,
      boost: 20,
    }));
    const others = [...parameters.map((name) => ({ label: `$${name}`, detail: "parameter", boost: 10 })), ...FIXED];
    return { from: typed.from, options: isBracketed ? named : [...named, ...others] };
  };
}

export interface CallAtCursor {
  readonly name: string;
  /** From 0. */
  readonly argument: number;
}

export function callAtCursor(state: EditorState): CallAtCursor | undefined {
  const cursor = state.selection.main.head;
  for (let node = syntaxTree(state).resolveInner(cursor, -1); node.parent; node = node.parent) {
    const name = node.name === "Call" ? node.getChild("FunctionName") : null;
    if (!name) continue;
    const finished = node
      .getChildren("Expression")
      .filter(({ to }) => state.sliceDoc(to, Math.max(to, cursor)).includes(","));
    return { name: state.sliceDoc(name.from, name.to).toLowerCase(), argument: finished.length };
  }
  return undefined;
}
