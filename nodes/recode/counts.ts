// What the form is told of the column: the plans, and how to read their rows.
import type { Cell, Column } from "../../schemas/column-types.ts";
import { ascending, type Expression, isPresent, ref, TRUE, whole } from "../../engine/plan/expressions.ts";
import { aggregate, filter, limit, type Plan, sort } from "../../engine/plan/steps.ts";
import { INTEGER, isEmpty } from "../../engine/plan/type-rules.ts";
import { banded, branchesOf, checkBounds } from "./bands.ts";
import type { Band } from "./settings.ts";

/** The form lists, and compares, no more values than this. */
export const MOST_VALUES = 50_000;

const COUNT = { name: "count", aggregate: { function: "count", value: TRUE } } as const;
const rowsWith = (input: Plan, value: Expression): Plan => filter(input, isPresent(value));

export interface ValueCount {
  readonly value: string;
  readonly count: number;
}

/** The commonest first. It does not depend on the map, so editing that asks for nothing again. */
export function valueCountsPlan(input: Plan, column: Column): Plan {
  const value = ref(column);
  const groups = aggregate(
    rowsWith(input, value),
    [value],
    [{ name: "value", aggregate: { function: "first", value } }, COUNT],
  );
  const commonest = { ...ascending(ref({ name: COUNT.name, type: INTEGER })), descending: true };
  return limit(sort(groups, [commonest, ascending(ref({ name: "value", type: value.type }))]), MOST_VALUES + 1);
}

export const readValueCounts = (rows: readonly (readonly Cell[])[]): ValueCount[] =>
  rows.slice(0, MOST_VALUES).map(([value, count]) => ({ value: value ?? "", count: Number(count) }));

/** A row for each band that has any, by its index; the values past the last are one further. Faulty bands get none. */
export function bandCountsPlan(input: Plan, column: Column, bands: readonly Band[]): Plan {
  const value = ref(column);
  const bounds = isEmpty(column.type) ? [] : checkBounds(bands, column);
  const indexes = bands.map((_, index) => whole(index));
  const band = banded(value, branchesOf(bounds, indexes), whole(bands.length));
  return aggregate(rowsWith(input, value), band.kind === "literal" ? [] : [band], [
    { name: "band", aggregate: { function: "min", value: band } },
    COUNT,
    { name: "least", aggregate: { function: "min", value } },
    { name: "greatest", aggregate: { function: "max", value } },
  ]);
}

export interface BandCounts {
  readonly counts: ReadonlyMap<number, number>;
  /** The column's least and greatest value, if it has any. */
  readonly extent?: readonly [string, string];
}

export function readBandCounts(rows: readonly (readonly Cell[])[]): BandCounts {
  const sorted = rows.toSorted(([a], [b]) => Number(a) - Number(b));
  const [least, greatest] = [sorted[0]?.[2], sorted.at(-1)?.[3]];
  return {
    counts: new Map(sorted.map(([band, count]) => [Number(band), Number(count)])),
    extent: least && greatest ? [least, greatest] : undefined,
  };
}
