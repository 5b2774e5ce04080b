// The words for a value that stands for a group of rows.
import type { StepFacts } from "../../../graph/node-insights.ts";
import { counted, listed } from "../../../message-text.ts";
import { aggregateLabel, SECOND_COLUMN_LINKS } from "../../../plan/aggregate-labels.ts";
import { allOf, columnsUsed, type Expression, isPresent, not } from "../../../plan/expressions.ts";
import { neededValues } from "../../../plan/needed-values.ts";
import type { Aggregate } from "../../../plan/windows.ts";
import { cellText } from "./phrases.ts";

export interface Group {
  /** The output's columns that hold its keys. */
  readonly keys: readonly string[];
  /** What else its rows meet, such as "amount > 0". */
  readonly conditions: readonly string[];
}

const VERDICTS: Partial<Record<Aggregate["function"], { ofOne: string; ofSeveral: string }>> = {
  any: { ofOne: "holds for", ofSeveral: "holds for any of" },
  every: { ofOne: "holds for", ofSeveral: "holds for each of" },
  none: { ofOne: "does not hold for", ofSeveral: "holds for none of" },
};

const columnsText = (value: Expression): string => listed([...new Set(columnsUsed(value))]);

/** " where cur is EUR", or nothing for all the rows. */
export function whereText({ keys, conditions }: Group, { cells, spannedKeys }: StepFacts): string {
  const own = keys.filter((key) => !spannedKeys.includes(key));
  const clauses = [...own.map((key) => `${key} is ${cellText(cells.get(key))}`), ...conditions];
  return clauses.length ? ` where ${listed(clauses)}` : "";
}

export function keySentence(group: Group, facts: StepFacts): string {
  return facts.spannedKeys.includes(facts.column)
    ? `This row is a total over every ${listed(facts.spannedKeys)}.`
    : `The key of the rows${whereText(group, facts)}, taken from the first of them.`;
}

/** "; 2 nulls are skipped", or nothing where none is. */
async function nullsText(aggregate: Aggregate, count: number, facts: StepFacts): Promise<string> {
  const needed = neededValues(aggregate);
  const nulls = needed.length && (await facts.countWhere(not(allOf(needed.map(isPresent)))));
  if (nulls === 0) return "";
  const noun = needed.length > 1 ? "incomplete pair" : "null";
  if (nulls < count) return `; ${counted(nulls, `${noun} is`, `${noun}s are`)} skipped`;
  return `; ${listed(needed.map(columnsText), "or")} is null ${count === 1 ? "there" : "in all of them"}, and nulls are skipped`;
}

/** `argument` is the function's formula, where it has one in place of a column. */
export async function aggregateSentence(
  aggregate: Aggregate,
  group: Group,
  facts: StepFacts,
  argument?: string,
): Promise<string> {
  const { function: name, value, with: second, minValues } = aggregate;
  const [count, where] = [facts.inputs[0]?.rowCount ?? 0, whereText(group, facts)];
  const result = facts.cells.get(facts.column);
  if (count === 0) return `There is no row${where}, so it is ${cellText(result)}.`;
  const rows = count === 1 ? `the one row${where}` : `${where ? "the" : "all"} ${counted(count, "row")}${where}`;
  const what = argument ?? columnsText(value);
  const verdict = VERDICTS[name];
  if (verdict) return `Whether ${what} ${count === 1 ? verdict.ofOne : verdict.ofSeveral} ${rows}.`;
  const link = second ? ` ${SECOND_COLUMN_LINKS[name]} ${columnsText(second)}` : "";
  const needs = minValues && result === null ? `; it needs ${counted(minValues, "value")}` : "";
  return `${aggregateLabel(aggregate)} of ${what && `${what}${link} over `}${rows}${await nullsText(aggregate, count, facts)}${needs}.`;
}
