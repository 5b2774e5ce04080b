// Some of a plan's rows, by their numbers from 1.
import type { Column } from "../../../schemas/column-types.ts";
import { countPlan } from "../../plan/counting.ts";
import { ascending, call, type Expression, isPresent, ref, whole } from "../../plan/expressions.ts";
import type { RowReader } from "../../plan/row-reader.ts";
import {
  aggregate,
  filter,
  join,
  limit,
  type Plan,
  sort,
  union,
  values,
  withRowNumbers,
  withValue,
} from "../../plan/steps.ts";
import { INTEGER } from "../../plan/type-rules.ts";

export interface RowSet {
  /** One column, with each number once, in any order. */
  readonly numbers: Plan;
  readonly count: number;
  /** The numbers in ascending order, where they are few. */
  readonly listed?: readonly number[];
}

/** Up to this many go into the next query as they are, so that a server need not find them again. */
const MOST_LISTED = 1000;
const NUMBER: Column = { name: "row", type: INTEGER };

export function rowSet(rows: Iterable<number>): RowSet {
  const listed = [...new Set(rows)].sort((a, b) => a - b);
  const numbers = values(
    [NUMBER],
    listed.map((row) => [String(row)]),
  );
  return { numbers, count: listed.length, listed };
}

/** The numbers that a value takes on these rows, without null. */
export async function findRows(reader: RowReader, rows: Plan, number: Expression): Promise<RowSet> {
  const numbers = await reader.unordered(
    aggregate(
      filter(rows, isPresent(number)),
      [number],
      [{ name: NUMBER.name, aggregate: { function: "first", value: number } }],
    ),
  );
  const some = await reader.cachedRows(limit(numbers, MOST_LISTED + 1));
  if (some.length <= MOST_LISTED) return rowSet(some.map(([row]) => Number(row)));
  return { numbers, count: Number((await reader.cachedRows(countPlan(numbers)))[0]?.[0]) };
}

export async function unionOf(reader: RowReader, given: readonly RowSet[]): Promise<RowSet> {
  const sets = [...new Set(given)];
  const [first] = sets;
  if (first && sets.length === 1) return first;
  if (sets.every(({ listed }) => listed)) {
    const all = rowSet(sets.flatMap(({ listed = [] }) => listed));
    if (all.count <= MOST_LISTED) return all;
  }
  return findRows(reader, union(sets.map(({ numbers }) => numbers)), ref(NUMBER));
}

/** In ascending order. */
export async function numbersIn(reader: RowReader, set: RowSet, offset: number, count: number): Promise<number[]> {
  if (set.listed) return set.listed.slice(offset, offset + count);
  if (count === 0 || offset >= set.count) return [];
  const page = limit(sort(set.numbers, [ascending(ref(NUMBER))]), count, offset);
  return (await reader.cells(page)).map(([row]) => Number(row));
}

/** The rows on which a value is one of the set's numbers. */
export const having = (rows: Plan, number: Expression, { numbers }: RowSet): Plan =>
  join(rows, numbers, { how: "semi", on: [{ left: number, right: ref(NUMBER) }] });

/** The set's rows of a plan, in order, with working columns, and each one's number. */
export function rowsIn(plan: Plan, set: RowSet): [Plan, Expression] {
  const [first, last] = [set.listed?.[0], set.listed?.at(-1)];
  if (first === undefined || last === undefined) {
    const [numbered, number] = withRowNumbers(plan);
    return [having(numbered, number, set), number];
  }
  // The rows outside this stretch need no numbers, and a stored table does not even read them.
  const [stretch, place] = withRowNumbers(limit(plan, last - first + 1, first - 1));
  const [numbered, number] = withValue(stretch, call("add", INTEGER, place, whole(first - 1)));
  return [set.count === last - first + 1 ? numbered : having(numbered, number, set), number];
}
