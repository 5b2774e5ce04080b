// Finds the pairs of a one-to-one join from streamed rows. Which pair comes next depends on those before it, and a
// recursive query that looks up what it has taken slows as it goes. DuckDB still does all the comparing and sorting.
import type { Cell, DataType } from "../../../../schemas/column-types.ts";
import { distanceBetween, measured, reachEnds } from "../../../plan/as-of.ts";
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
import { joinMethod } from "../../../plan/join-conditions.ts";
import { candidateSpec, numberColumn } from "../../../plan/one-to-one.ts";
import { withRowId } from "../../../plan/row-ids.ts";
import {
  type AsOfSpec,
  filter,
  join,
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
import { closestPairs, type RowPair, type Time, type TimedRow } from "./closest-pairs.ts";

export interface PairStream {
  /** The rows to be read, in order. */
  readonly rows: Plan;
  pairs(pages: AsyncIterable<readonly Cell[][]>): AsyncGenerator<Iterable<RowPair>>;
}

/** A `Set` holds only 16 million. */
class RowSet {
  private marks = new Uint8Array(1024);

  has(row: number): boolean {
    return this.marks[row] === 1;
  }

  add(row: number): void {
    if (row >= this.marks.length) {
      const longer = new Uint8Array(2 * row);
      longer.set(this.marks);
      this.marks = longer;
    }
    this.marks[row] = 1;
  }
}

/** With a condition: every pair that meets it, best first, of which each is taken if both its rows are free. */
function amongCandidates(step: Step<"join">): PairStream {
  const [left, right] = [numberColumn(step, "_left"), numberColumn(step, "_right")];
  const candidates = join(withRowId(step.left, left), withRowId(step.right, right), candidateSpec(step));
  const distance = step.asOf ? [distanceBetween(step.asOf.left, step.asOf.right)] : [];
  const numbers = [ref(left), ref(right)];
  return {
    rows: selected(sort(candidates, [...distance, ...numbers].map(ascending)), "value", numbers)[0],
    async *pairs(pages) {
      const [lefts, rights] = [new RowSet(), new RowSet()];
      for await (const page of pages)
        yield page.flatMap((cells): RowPair[] => {
          const [own, other] = [Number(cells[0]), Number(cells[1])];
          if (lefts.has(own) || rights.has(other)) return [];
          lefts.add(own);
          rights.add(other);
          return [[own, other]];
        });
    },
  };
}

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

/** Without one: the rows themselves, a key at a time. */
function amongNeighbours(step: Step<"join">, keys: readonly KeyPair[], asOf: AsOfSpec): PairStream {
  const { direction, within } = asOf;
  const { type } = measured(asOf.left);
  const read = timeReader(type);
  const reach = within && "distance" in within ? within.distance : undefined;
  const furthest =
    reach?.type.kind === "number"
      ? Number(fixedValue(reach)) * (type.kind === "number" ? 1 : 10 ** scaleOf(type))
      : reach && read(fixedValue(reach) as string);
  return {
    rows: timeline(step, keys, asOf),
    async *pairs(pages) {
      let rows: TimedRow[] = [];
      let current: Cell | undefined;
      for await (const page of pages)
        for (const [key, signed, written, earliest, latest] of page) {
          if (key !== current) {
            if (rows.length > 1) yield closestPairs(rows, direction, furthest);
            [rows, current] = [[], key];
          }
          const [row, isLeft, time] = [Math.abs(Number(signed)), Number(signed) < 0, read(written as string)];
          rows.push(
            earliest && latest
              ? { row, isLeft, time, earliest: read(earliest), latest: read(latest) }
              : { row, isLeft, time },
          );
        }
      yield closestPairs(rows, direction, furthest);
    },
  };
}

export function pairStream(step: Step<"join">): PairStream {
  const { keys, pairs } = joinMethod(step);
  return step.asOf && !pairs ? amongNeighbours(step, keys, step.asOf) : amongCandidates(step);
}
