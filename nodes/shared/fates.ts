// What the nodes share in saying why they dropped a row.
import type { Cell, Column } from "../../schemas/column-types.ts";
import { unlessFault } from "../../engine/errors.ts";
import type { Conjunct } from "../../engine/formula/conjuncts.ts";
import type { ArrivingRow } from "../../engine/graph/node-insights.ts";
import { onOneLine } from "../../engine/insights/tracing/wording/phrases.ts";
import { quote, someOf } from "../../engine/message-text.ts";
import { allOf, columnsUsed, type Expression, TRUE } from "../../engine/plan/expressions.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { filter, join, limit, type Plan, selected, withRowNumbers } from "../../engine/plan/steps.ts";

const MOST_VALUES = 4;

export const rowName = (row: number | Cell | undefined): string => `row ${Number(row).toLocaleString("en")}`;

/** `"region" is "North" and "amount" is 40`, for the columns that these expressions use. */
export function valuesText({ alone, cells }: ArrivingRow, expressions: readonly Expression[]): string {
  const names = expressions.flatMap(columnsUsed);
  const told = ({ name, type }: Column): string => {
    const cell = cells.get(name) ?? null;
    return `${quote(name)} is ${cell !== null && type.kind === "text" ? quote(cell) : cell}`;
  };
  return someOf(alone.columns.filter(({ name }) => names.includes(name)).map(told), MOST_VALUES);
}

export async function valuesOn(row: ArrivingRow, values: readonly Expression[], reader: RowReader): Promise<Cell[]> {
  return values.length ? ((await reader.cells(selected(row.alone, "value", values)[0]))[0] ?? []) : [];
}

/** `amount > 100 is false, since "amount" is 40`, for each part that is not true. Undefined if all are. */
export async function whyNotTrue(
  conjuncts: readonly Conjunct[],
  row: ArrivingRow,
  reader: RowReader,
): Promise<string | undefined> {
  const causes = [];
  for (const { text, value } of conjuncts) {
    // One by one, since a part may fail on a row that an earlier one keeps from it.
    const [result] = (await valuesOn(row, [value], reader).catch(unlessFault)) ?? ["true"];
    const values = valuesText(row, [value]);
    if (result !== "true") causes.push(`${onOneLine(text)} is ${result}${values && `, since ${values}`}`);
  }
  return causes.length ? causes.join("; and ") : undefined;
}

interface Likeness {
  readonly keys: readonly Expression[];
  readonly where?: readonly Expression[];
  readonly values?: readonly Expression[];
}

/** The number of the first input row that has the row's keys and meets the conditions, and then these of its values. */
export async function firstAlike(
  input: Plan,
  row: ArrivingRow,
  { keys, where = [], values = [] }: Likeness,
  reader: RowReader,
): Promise<Cell[]> {
  const [own, ownKeys] = selected(row.alone, "own", [TRUE, ...keys]);
  const [numbered, number] = withRowNumbers(input);
  const on = keys.map((left, index) => ({ left, right: ownKeys[index + 1] as Expression }));
  const alike = join(filter(numbered, allOf(where)), own, { how: "semi", on, nullsMatch: true });
  const [found] = selected(alike, "value", [number, ...values]);
  return (await reader.cells(limit(found, 1)))[0] ?? [];
}
