// What the nodes share in saying why they dropped a row.
import type { Cell, Column } from "../../schemas/column-types.ts";
import { unlessFault } from "../../engine/errors.ts";
import type { Conjunct } from "../../engine/formula/conjuncts.ts";
import type { ArrivingRow, Remark } from "../../engine/graph/node-insights.ts";
import { groupedBy } from "../../engine/grouping.ts";
import { onOneLine } from "../../engine/insights/tracing/wording/phrases.ts";
import { quote, someOf } from "../../engine/message-text.ts";
import { neededValues } from "../../engine/plan/needed-values.ts";
import { allOf, columnsUsed, type Expression, TRUE } from "../../engine/plan/expressions.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { filter, join, limit, type Plan, selected, withRowNumbers } from "../../engine/plan/steps.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";

const MOST_VALUES = 4;

/** "row 3 of Customers". */
export const rowName = ({ inputNames }: ArrivingRow, input: number, row: number): string =>
  `row ${row.toLocaleString("en")} of ${inputNames[input]}`;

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

interface Unmet {
  /** `its "amount" is 40, so it does not meet this condition:` */
  readonly cause: string;
  readonly conditions: readonly string[];
}

/** The parts that are not true. Undefined if all are. */
export async function whyNotTrue(
  conjuncts: readonly Conjunct[],
  row: ArrivingRow,
  reader: RowReader,
): Promise<Unmet | undefined> {
  const unmet = [];
  for (const part of conjuncts) {
    // One by one, since a part may fail on a row that an earlier one keeps from it.
    const [result] = (await valuesOn(row, [part.value], reader).catch(unlessFault)) ?? ["true"];
    if (result !== "true") unmet.push(part);
  }
  if (unmet.length === 0) return undefined;
  const values = valuesText(
    row,
    unmet.map(({ value }) => value),
  );
  const which = unmet.length > 1 ? "these conditions" : "this condition";
  return {
    cause: `${values && `its ${values}, so `}it does not meet ${which}:`,
    conditions: unmet.map(({ text }) => onOneLine(text)),
  };
}

/** Which of these columns skip the row for a null. It meets the `where` of each. */
export async function skippedAsNull(
  columns: readonly NamedAggregate[],
  row: ArrivingRow,
  reader: RowReader,
): Promise<Remark[]> {
  const needs = columns.flatMap(({ name, aggregate }) => neededValues(aggregate).map((value) => ({ name, value })));
  const cells = await valuesOn(
    row,
    needs.map(({ value }) => value),
    reader,
  );
  const nulls = needs.filter((_, index) => cells[index] === null);
  return [...groupedBy(nulls, ({ value }) => valuesText(row, [value]))].map(([cause, skipping]) => {
    const names = [...new Set(skipping.map(({ name }) => quote(name)))];
    return {
      sentence: `Its ${cause}, so ${someOf(names)} ${names.length > 1 ? "skip" : "skips"} it.`,
      isLeftOut: true,
    };
  });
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
