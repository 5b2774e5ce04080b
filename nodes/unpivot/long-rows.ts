// The plan of an Unpivot.
import type { Column } from "../../schemas/column-types.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { call, type Expression, kept, literal, ref, TRUE, whole } from "../../engine/plan/expressions.ts";
import { tracedAs } from "../../engine/plan/provenance.ts";
import { keep, type Plan, project, repeat, unnest } from "../../engine/plan/steps.ts";
import { listOf, TEXT } from "../../engine/plan/type-rules.ts";
import { nthValue } from "../shared/nth-value.ts";

/** A new column, with its value for each of a row's copies. */
interface Stacked extends Column {
  readonly items: readonly Expression[];
}

/** Each copy of a row has all its columns, so the cost grows with the square of their number. */
const MOST_COPIES = 8;

function byCopies(input: Plan, others: readonly Column[], stacked: readonly Stacked[], count: number): Plan {
  const [repeated, place] = repeat(input, whole(count));
  const picked = stacked.map(({ name, type, items }) => ({ name, value: nthValue(place, type, items) }));
  return project(repeated, [...others.map(kept), ...picked]);
}

function byLists(input: Plan, others: readonly Column[], stacked: readonly Stacked[]): Plan {
  const lists = stacked.map(({ name, type, items }) => ({
    name,
    value: call("list_where", listOf(type), ...items.flatMap((item) => [TRUE, item])),
  }));
  const packed = project(input, [...others.map(kept), ...lists]);
  // The values go first, since the rows are known by the first list, and stay the same when a column is renamed.
  const [rows] = unnest(packed, packed.columns.slice(others.length).toReversed());
  return keep(rows, rows.columns.slice(0, -1));
}

/** For each row and each turned column: the other columns, its name, and its value. */
export function longRows(
  input: Plan,
  turned: readonly Column[],
  others: readonly Column[],
  nameColumn: string,
  result: Column,
): Plan {
  const stacked = [
    { name: nameColumn, type: TEXT, items: turned.map(({ name }) => literal(name, TEXT)) },
    { ...result, items: turned.map((column) => widened(ref(column), result.type)) },
  ];
  // PostgreSQL has no lists of lists.
  const isPacked = turned.length > MOST_COPIES && result.type.kind !== "list";
  const copied = (): Plan => byCopies(input, others, stacked, turned.length);
  return isPacked ? tracedAs(byLists(input, others, stacked), copied) : copied();
}
