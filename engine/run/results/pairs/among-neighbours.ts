// The pairs of a one-to-one join by keys and time alone. Its rows are read a key at a time.
import type { Cell, DataType } from "../../../../schemas/column-types.ts";
import { measured, reachEnds } from "../../../plan/as-of.ts";
import {
  allOf,
  ascending,
  call,
  type Expression,
  fixedValue,
  isPresent,
  literal,
  ref,
  whole,
} from "../../../plan/expressions.ts";
import {
  type AsOfSpec,
  filter,
  type KeyPair,
  type Plan,
  selected,
  sort,
  type Step,
  union,
  withRowNumbers,
  withWindows,
} from "../../../plan/steps.ts";
import { INTEGER, scaleOf } from "../../../plan/type-rules.ts";
import { closestPairs, type Time, type TimedRow } from "./closest-pairs.ts";
import type { PageReader, PairBatches } from "./reading.ts";

/** Reads a written value of the type, or one with fewer places. */
function timeReader(type: DataType): (written: string) => Time {
  const scale = scaleOf(type);
  if (type.kind === "number") return Number;
  if (scale === 0) return BigInt;
  return (written) => {
    const [units = "", places = ""] = written.split(".");
    return BigInt(units + places.padEnd(scale, "0"));
  };
}

/** The rows of both sides that have their keys and a time: a number for the key, the row's own, and its times. */
function timeline(step: Step<"join">, keys: readonly KeyPair[], asOf: AsOfSpec): Plan {
  const ends = reachEnds(asOf).map(measured);
  const parts = (["left", "right"] as const).map((side) => {
    const [numbered, row] = withRowNumbers(step[side]);
    // A left row's number is negative, which also sorts it as `closestPairs` needs.
    const signed = side === "left" ? call("subtract", INTEGER, whole(0), row) : row;
    const reach = ends.map((end) => (side === "left" ? end : literal(null, end.type)));
    const values = [signed, measured(asOf[side]), ...reach, ...keys.map((pair) => pair[side])];
    const [rows, [, time, ...others]] = selected(numbered, "value", values);
    return filter(rows, allOf([time as Expression, ...others.slice(ends.length)].map(isPresent)));
  });
  const both = union(parts);
  const [row, time, ...others] = both.columns.map(ref) as [Expression, Expression, ...Expression[]];
  const [ranked, [key]] = withWindows(both, { partitionBy: [], orderBy: others.slice(ends.length).map(ascending) }, [
    { kind: "ranking", function: "dense_rank" },
  ]);
  const sorted = sort(ranked, [key, time, row].map(ascending));
  return selected(sorted, "value", [key, row, time, ...others.slice(0, ends.length)])[0];
}

function furthestOf({ within }: AsOfSpec, type: DataType): Time | undefined {
  if (!within || "months" in within) return undefined;
  const written = fixedValue(within.distance) as string;
  const isRough = within.distance.type.kind === "number" && type.kind !== "number";
  return isRough ? Number(written) * 10 ** scaleOf(type) : timeReader(type)(written);
}

export async function* amongNeighbours(
  step: Step<"join">,
  keys: readonly KeyPair[],
  asOf: AsOfSpec,
  pagesOf: PageReader,
): PairBatches {
  const { type } = measured(asOf.left);
  const [read, furthest] = [timeReader(type), furthestOf(asOf, type)];
  let rows: TimedRow[] = [];
  let current: Cell | undefined;
  for await (const page of pagesOf(timeline(step, keys, asOf)))
    for (const [key, signed, written, earliest, latest] of page) {
      if (key !== current) {
        if (rows.length > 1) yield closestPairs(rows, asOf.direction, furthest);
        [rows, current] = [[], key];
      }
      const row = { row: Math.abs(Number(signed)), isLeft: Number(signed) < 0, time: read(written as string) };
      rows.push(earliest && latest ? { ...row, earliest: read(earliest), latest: read(latest) } : row);
    }
  yield closestPairs(rows, asOf.direction, furthest);
}
