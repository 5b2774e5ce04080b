// Some of a plan's rows, by their numbers from 1.
import { call, type Expression, ref, whole } from "../../plan/expressions.ts";
import { ROW_NUMBER, type RowNumbers, type RowReader } from "../../plan/row-reader.ts";
import { join, limit, type Plan, selected, union, values, withRowNumbers, withValue } from "../../plan/steps.ts";
import { INTEGER } from "../../plan/type-rules.ts";

export interface RowSet extends RowNumbers {
  /** The numbers in ascending order, where they are few. */
  readonly listed?: readonly number[];
}

/** Up to this many go into the next query as they are, so that a server need not find them again. */
const MOST_LISTED = 1000;

export function rowSet(rows: Iterable<number>): RowSet {
  const listed = [...new Set(rows)].sort((a, b) => a - b);
  const numbers = values(
    [ROW_NUMBER],
    listed.map((row) => [String(row)]),
  );
  return {
    numbers,
    count: listed.length,
    listed,
    slice: (offset, most) => Promise.resolve(listed.slice(offset, offset + most)),
  };
}

/** The numbers that each value takes on these rows, without null. */
export async function findRowSets(reader: RowReader, rows: Plan, numbers: readonly Expression[]): Promise<RowSet[]> {
  const sets = [];
  for (const found of numbers.length ? await reader.rowNumbers(selected(rows, "number", numbers)[0]) : [])
    sets.push(found.count > MOST_LISTED ? found : rowSet(found.count ? await found.slice(0, found.count) : []));
  return sets;
}

export const findRows = async (reader: RowReader, rows: Plan, number: Expression): Promise<RowSet> =>
  (await findRowSets(reader, rows, [number]))[0] as RowSet;

export async function unionOf(reader: RowReader, given: readonly RowSet[]): Promise<RowSet> {
  const sets = [...new Set(given)];
  const [first] = sets;
  if (first && sets.length === 1) return first;
  if (sets.every(({ listed }) => listed)) {
    const all = rowSet(sets.flatMap(({ listed = [] }) => listed));
    if (all.count <= MOST_LISTED) return all;
  }
  return findRows(reader, union(sets.map(({ numbers }) => numbers)), ref(ROW_NUMBER));
}

/** The rows on which a value is one of the set's numbers. */
export const having = (rows: Plan, number: Expression, { numbers }: RowSet): Plan =>
  join(rows, numbers, { how: "semi", on: [{ left: number, right: ref(ROW_NUMBER) }] });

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
