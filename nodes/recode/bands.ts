// Checks bands, and finds the one that a value is in.
import { compareNumber } from "lossless-json";
import type { Column, DataType } from "../../schemas/column-types.ts";
import type { JsonScalar } from "../../schemas/json.ts";
import { shown } from "../../engine/document/schema-errors.ts";
import { quote } from "../../engine/message-text.ts";
import { microsecondsOf } from "../../engine/plan/durations.ts";
import { call, type Expression, literal, test } from "../../engine/plan/expressions.ts";
import {
  DATE,
  decimal,
  DURATION,
  isEmpty,
  isNumeric,
  NUMBER,
  scaleOf,
  TIMESTAMP,
} from "../../engine/plan/type-rules.ts";
import { cellOf, expectation, scaleFor } from "../../engine/plan/typed-values.ts";
import { present, Report } from "../../engine/validation/report.ts";
import type { Band } from "./settings.ts";

export interface Bound {
  /** As it was given, in a form that `isBelow` compares. */
  readonly exact: string;
  /** The greatest value of the column's type that is in the band. */
  readonly last: string;
}

/** An exact number in units of its last place. */
export const unitsOf = (cell: string): bigint => BigInt(cell.replace(".", ""));
export const fromUnits = (units: bigint, scale: number): string | undefined =>
  cellOf(`${units}e-${scale}`, decimal(scale)) ?? undefined;

/** A bound may have more places than the column. Rounding it down spares the engines a comparison across scales. */
function exactBound(upTo: JsonScalar, scale: number): Bound | undefined {
  const places = Math.max(scale, scaleFor([upTo]));
  const exact = cellOf(upTo, decimal(places));
  if (!exact) return undefined;
  const [units, unit] = [unitsOf(exact), 10n ** BigInt(places - scale)];
  const last = fromUnits(units / unit - (units % unit < 0n ? 1n : 0n), scale);
  return last === undefined ? undefined : { exact, last };
}

export function boundOf(upTo: JsonScalar | undefined, type: DataType): Bound | undefined {
  if (upTo === undefined || upTo === null) return undefined;
  if (type.kind === "integer" || type.kind === "decimal") return exactBound(upTo, scaleOf(type));
  // A band up to a day includes all of that day.
  const day = type.kind === "timestamp" && cellOf(upTo, DATE);
  const last = day ? `${day}T23:59:59.999999` : cellOf(upTo, type);
  return last ? { exact: last, last } : undefined;
}

function isBelow({ exact: low }: Bound, { exact: high }: Bound, type: DataType): boolean {
  if (isNumeric(type)) return compareNumber(low, high) < 0;
  if (type.kind === "duration") return (microsecondsOf(low) ?? 0n) < (microsecondsOf(high) ?? 0n);
  const digits = (moment: string): string => moment.replace(/\D/g, "").padEnd(20, "0");
  return digits(low) < digits(high);
}

/** The bands in the order of their bounds, and then those that have none. */
export function ascending<Item extends Band>(bands: readonly Item[], type: DataType): Item[] {
  return bands
    .map((band) => ({ band, bound: boundOf(band.upTo, type) }))
    .sort(({ bound: one }, { bound: other }) =>
      one && other
        ? Number(isBelow(other, one, type)) - Number(isBelow(one, other, type))
        : Number(!one) - Number(!other),
    )
    .map(({ band }) => band);
}

/** A column without values takes the type of its bounds. */
export function boundType({ type }: Column, bands: readonly Band[]): DataType {
  if (!isEmpty(type)) return type;
  const first = bands.find(({ upTo }) => upTo !== undefined)?.upTo;
  return [TIMESTAMP, DURATION].find((each) => boundOf(first, each)) ?? NUMBER;
}

/** Each band's bound, unless it is at fault. Those that are given ascend. */
export function checkBounds(bands: readonly Band[], column: Column, report = new Report()): (Bound | undefined)[] {
  const type = boundType(column, bands);
  let before: { bound: Bound; upTo: JsonScalar } | undefined;
  return bands.map(({ upTo }, index) => {
    const place = report.at(index, "upTo");
    if (upTo === undefined || upTo === null) return place.error("Enter the greatest value of this band.");
    const bound = boundOf(upTo, type);
    if (!bound) {
      const need = isNumeric(type) ? "a number like 30 or 99.5" : expectation(type);
      return place.error(`${shown(upTo)} cannot end a band of ${quote(column.name)}; that needs ${need}.`);
    }
    if (before && !isBelow(before.bound, bound, type))
      return place.error(`Bands must ascend, but ${shown(upTo)} follows ${shown(before.upTo)}.`);
    before = { bound, upTo };
    return bound;
  });
}

export interface Branch {
  readonly bound: Bound;
  readonly result: Expression;
}

export const branchesOf = (
  bounds: readonly (Bound | undefined)[],
  results: readonly (Expression | undefined)[],
): Branch[] => present(bounds.map((bound, index) => bound && results[index] && { bound, result: results[index] }));

/** More bands than this are searched by halves. */
const LONGEST_SCAN = 16;

/** The result of the first band that reaches the value, else `beyond`. */
export function banded(value: Expression, branches: readonly Branch[], beyond: Expression): Expression {
  const { type } = value;
  // A bound may be past the largest integer.
  const reaches = ({ bound: { last } }: Branch): Expression =>
    test("less_or_equal", value, literal(last, cellOf(last, type) === undefined ? decimal(0) : type));
  const half = Math.floor(branches.length / 2);
  const middle = branches[half];
  if (!middle) return beyond;
  if (branches.length <= LONGEST_SCAN)
    return call("case", beyond.type, ...branches.flatMap((each) => [reaches(each), each.result]), beyond);
  const [lower, upper] = [branches.slice(0, half), branches.slice(half + 1)];
  return call("case", beyond.type, reaches(middle), banded(value, lower, middle.result), banded(value, upper, beyond));
}
