// Finds Mullion's formula by the name that another tool has for it.
import { type Completion, snippetCompletion } from "@codemirror/autocomplete";
import { FORMULA_FUNCTIONS } from "../../../engine/formula/functions/all.ts";
import { EQUIVALENTS } from "../../../engine/formula/functions/foreign-names.ts";
import { columnsIn, parseFormula } from "../../../engine/formula/syntax.ts";

const SHORTEST_PREFIX = 3;
/** A section comes after the columns and functions, however well its names match. */
const SECTION = "From other tools";

/** Each of the formula's columns is a field to fill in. */
const templateOf = (formula: string): string =>
  columnsIn(parseFormula(formula)).reduceRight(
    (text, { from, to, name }) => `${text.slice(0, from)}\${${name}}${text.slice(to)}`,
    formula,
  );

export function foreignCompletions(typed: string): Completion[] {
  const prefix = typed.toLowerCase();
  if (prefix.length < SHORTEST_PREFIX || [...FORMULA_FUNCTIONS.keys()].some((name) => name.startsWith(prefix)))
    return [];
  return [...EQUIVALENTS]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, { formula, difference }]) =>
      snippetCompletion(templateOf(formula), {
        label: name,
        detail: `→ ${formula}`,
        info: difference ? `Write ${formula}${difference}.` : undefined,
        section: SECTION,
      }),
    );
}
