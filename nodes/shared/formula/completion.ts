import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type Completion,
  type CompletionSource,
  selectedCompletionIndex,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type Command, type EditorView, keymap, type Rect, tooltips } from "@codemirror/view";
import { FORMULA_FUNCTIONS } from "../../../engine/formula/functions/all.ts";
import { KEYWORDS, THIS } from "../../../engine/formula/keywords.ts";
import { quoteColumn } from "../../../engine/formula/quoting.ts";
import { formOf } from "../form/focus.ts";
import { foreignCompletions } from "./foreign-completions.ts";
import { exampleOf } from "./language.ts";
import type { FormulaVocabulary, FunctionHelp } from "./vocabulary.ts";

function infoOf(about: FunctionHelp): HTMLElement {
  const info = document.createElement("div");
  info.append(about.summary, Object.assign(document.createElement("code"), { textContent: exampleOf(about) }));
  return info;
}

const calling = (name: string, about: FunctionHelp, boost = 0): Completion =>
  snippetCompletion(about.takes.length ? `${name}(\${})` : `${name}()`, {
    label: name,
    detail: `(${about.takes.join(", ")})`,
    info: () => infoOf(about),
    boost,
  });

const FIXED: readonly Completion[] = [
  ...[...FORMULA_FUNCTIONS].map(([name, about]) => calling(name, about)),
  ...KEYWORDS.map((label) => ({ label, boost: -20 })),
];

const SUBJECT: Completion = { label: THIS, detail: "each chosen column", boost: 30 };

/** The name of the function whose first argument begins at the end of this text. */
const callOpenedBy = (text: string): string => /(\w+)\s*\(\s*$/.exec(text)?.[1]?.toLowerCase() ?? "";

function completions(vocabulary: () => FormulaVocabulary): CompletionSource {
  return (context) => {
    const before = context.state.sliceDoc(0, context.pos).replace(/\[[^\]]*\]|'[^']*'/g, " ");
    const typed = context.matchBefore(before.includes("[") ? /\[[^\]]*/ : /[$\p{L}\p{N}_]*/u);
    if (!typed || /^[^[]*'/.test(before) || /^\d/.test(typed.text)) return null;
    const { columns, parameters, hasSubject, rowFunctions = new Map<string, never>() } = vocabulary();
    const opened = rowFunctions.get(callOpenedBy(context.state.sliceDoc(0, typed.from)));
    if (!typed.text && !context.explicit && !opened) return null;
    const isBracketed = typed.text.startsWith("[");
    const named = (opened?.columns ?? columns).map(({ name, type }) => ({
      label: isBracketed ? `[${name}]` : name,
      displayLabel: isBracketed ? name : undefined,
      apply: quoteColumn(name),
      detail: type.kind,
      boost: 20,
    }));
    const others = [
      ...[...parameters.keys()].map((name) => ({ label: `$${name}`, detail: "parameter", boost: 10 })),
      ...[...rowFunctions].flatMap(([name, about]) => [
        calling(name, about, 15),
        ...about.ready.map((column) => ({
          label: `${name}(${quoteColumn(column.name)})`,
          detail: column.type.kind,
          boost: 25,
        })),
      ]),
      ...(hasSubject ? [SUBJECT] : []),
      ...FIXED,
      ...(/\bas\s+\w*$/i.test(before) ? [] : foreignCompletions(typed.text)),
    ];
    return { from: typed.from, options: isBracketed || opened ? named : [...named, ...others] };
  };
}

/** Whether the word before the cursor is a column, a parameter, a keyword or a cast's type as it stands. */
function endsInWholeWord(state: EditorState, { columns, parameters, hasSubject }: FormulaVocabulary): boolean {
  const before = state.sliceDoc(0, state.selection.main.head).replace(/\[[^\]]*\]|'[^']*'/g, " ");
  const [, as, word] = /(\bas\s+)?([$\p{L}\p{N}_]+)$/iu.exec(before) ?? [];
  if (!word || before.includes("[")) return false;
  if (word.startsWith("$")) return parameters.has(word.slice(1));
  if (hasSubject && word.toLowerCase() === THIS) return true;
  return !!as || KEYWORDS.includes(word.toLowerCase()) || columns.some(({ name }) => name === word);
}

/** The form cuts off whatever reaches past its sides. */
function spaceInForm({ dom }: EditorView): Rect {
  const { left, right } = (formOf(dom) ?? document.body).getBoundingClientRect();
  return { left, right, top: 0, bottom: window.innerHeight };
}

/** Tab takes the offer. So does Enter, except after a whole word, where it begins a line unless an arrow has chosen. */
export function completion(vocabulary: () => FormulaVocabulary): Extension {
  const beginLine: Command = (view) => {
    if (selectedCompletionIndex(view.state) !== 0 || !endsInWholeWord(view.state, vocabulary())) return false;
    closeCompletion(view);
    return insertNewlineAndIndent(view);
  };
  return [
    // Ahead of a snippet's own Tab, which goes to its next field.
    Prec.highest(
      keymap.of([
        { key: "Enter", run: beginLine },
        { key: "Tab", run: acceptCompletion },
      ]),
    ),
    tooltips({ tooltipSpace: spaceInForm }),
    autocompletion({
      override: [completions(vocabulary)],
      icons: false,
      interactionDelay: 0,
      activateOnCompletion: ({ label }) => !!vocabulary().rowFunctions?.has(label),
    }),
  ];
}
