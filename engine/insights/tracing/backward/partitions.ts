// The partitions that some rows are in, and the rows of those that lie in some stretches.
import { allOf, ascending, type Expression, isPresent, literal, ref, test } from "../../../plan/expressions.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import {
  filter,
  type Plan,
  selected,
  union,
  type WindowSpec,
  withRowNumbers,
  withWindows,
} from "../../../plan/steps.ts";
import { INTEGER } from "../../../plan/type-rules.ts";
import { overAll, ROWS_SO_FAR } from "../../../plan/windows.ts";
import { findRows, rowsIn, type RowSet } from "../row-sets.ts";
import { withKeys } from "./demands.ts";

export interface PlacedRows {
  readonly rows: Plan;
  /** The row's number in the input. */
  readonly number: Expression;
  /** The number of its partition's first input row. */
  readonly partition: Expression;
  /** From 1, in window order. */
  readonly place: Expression;
}

/** A stretch of places for each of some rows. Its lane is a partition, and whatever else a row must share to lie in it. */
export interface Stretches {
  readonly rows: Plan;
  readonly lane: readonly Expression[];
  readonly from: Expression;
  readonly to: Expression;
}

export function partitionsOf(input: Plan, spec: WindowSpec, wanted: RowSet): PlacedRows {
  const [numbered, number] = withRowNumbers(input);
  const [rows, [place, partition]] = withWindows(withKeys(spec.partitionBy, rowsIn(input, wanted)[0])(numbered), spec, [
    { kind: "ranking", function: "row_number" },
    overAll("min", number),
  ]);
  return { rows, number, partition, place };
}

/** Only these columns and `more`, computed once. */
export async function keptPlaces<const More extends readonly Expression[]>(
  reader: RowReader,
  { rows, number, partition, place }: PlacedRows,
  more: More,
): Promise<[PlacedRows, { [Index in keyof More]: Expression }]> {
  const [narrow, [own, first, at, ...rest]] = selected(rows, "place", [number, partition, place, ...more]);
  return [
    { rows: await reader.unordered(narrow), number: own, partition: first, place: at },
    rest as { [Index in keyof More]: Expression },
  ];
}

/** The starts of the stretches are sorted in among the rows, so that no row is compared with each of them. */
export function rowsWithin(
  reader: RowReader,
  { rows, number, place }: PlacedRows,
  lane: readonly Expression[],
  stretches: readonly Stretches[],
): Promise<RowSet> {
  const nothing = literal(null, INTEGER);
  const starts = stretches.map(({ rows, lane, from, to }) =>
    selected(filter(rows, test("less_or_equal", from, to)), "event", [from, to, nothing, ...lane]),
  );
  const [own, [at, end, row]] = selected(rows, "event", [place, nothing, number, ...lane]);
  const spec = { partitionBy: own.columns.slice(3).map(ref), orderBy: [ascending(at)] };
  const [events, [reach]] = withWindows(union([...starts.map(([each]) => each), own]), spec, [
    { kind: "framed", function: "max", value: end, frame: ROWS_SO_FAR },
  ]);
  return findRows(reader, filter(events, allOf([isPresent(row), test("greater_or_equal", reach, at)])), row);
}
