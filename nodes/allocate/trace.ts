// The pairs again, with the numbers and names of their input rows, for explanations to look things up in.
import type { Cell, Column } from "../../schemas/column-types.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { countPlan } from "../../engine/plan/counting.ts";
import { allOf, ascending, call, type Expression, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { withRowId } from "../../engine/plan/row-ids.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { aggregate, filter, join, limit, type Plan, project, selected, sort } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { minus, shown } from "./amounts.ts";
import { keyPairs, pairsOf } from "./pairs.ts";
import { named, numbered, refTo } from "./queues.ts";
import { remaindersOf } from "./remainders.ts";
import { namingColumn, rowName } from "./row-names.ts";
import { type BySide, bySide, OTHER, type Side, SIDES } from "./settings.ts";
import type { Allocation } from "./validation.ts";

export interface TracedRow {
  /** In its input, from 1. */
  readonly row: number;
  readonly name: string;
  readonly turn: number;
}

export interface TracedPair extends BySide<TracedRow> {
  readonly allocated: string;
  /** What the supply row had before it. */
  readonly available: string;
}

/** The pairs of one key. */
export interface KeyTrace {
  /** The one that was made before this. */
  before(pair: TracedPair): Promise<TracedPair | undefined>;
  last(): Promise<TracedPair | undefined>;
  /** The rows that one row was paired with, in turn, and how many they are. */
  partners(side: Side, row: number): Promise<{ rows: Plan; count: number }>;
}

export interface Trace {
  /** Rows of the outputs count from 1. */
  pair(outputRow: number): Promise<[TracedPair, KeyTrace]>;
  /** With its number in the input, and the part of it that was allocated. */
  remainder(side: Side, outputRow: number): Promise<[{ row: number; allocated: string }, KeyTrace]>;
}

const rowOf = (side: Side): Expression => ref({ name: `${side}_row`, type: INTEGER });
const turnOf = (side: Side): Expression => ref({ name: `${side}_turn`, type: INTEGER });

export async function traceOf(given: BySide<Plan>, allocation: Allocation, reader: RowReader): Promise<Trace> {
  const ids = bySide((side): Column => ({ name: freeName("_row", namesOf(given[side].columns)), type: INTEGER }));
  const inputs = bySide((side) => withRowId(given[side], ids[side]));
  const naming = {
    demand: await namingColumn(given.demand, allocation.demand, reader),
    supply: await namingColumn(given.supply, allocation.supply, reader),
  };
  const pairs = pairsOf(inputs, allocation);
  const keyColumns = numbered("key", pairs.demand.keys);
  const keys = keyColumns.map(refTo);
  const all = await reader.reusable(
    project(pairs.rows, [
      ...SIDES.flatMap((side) => [
        named(`${side}_row`, pairs[side].own(ids[side])),
        named(`${side}_id`, pairs[side].own(naming[side] ?? ids[side])),
        named(`${side}_turn`, pairs[side].turn),
      ]),
      named("allocated", pairs.allocated),
      named("available", minus(pairs.supply.end, pairs.start)),
      ...keyColumns,
    ]),
  );

  async function read(rows: Plan): Promise<TracedPair[]> {
    const values = rows.columns.map((column) =>
      column.name === "available" ? shown(ref(column), allocation) : ref(column),
    );
    const found = await reader.cells(selected(rows, "value", values)[0]);
    return found.map((cells: readonly Cell[]) => ({
      ...bySide((side, port) => {
        const [row, id = null, turn] = cells.slice(3 * port);
        return { row: Number(row), name: rowName(side, Number(row), naming[side], id), turn: Number(turn) };
      }),
      allocated: cells[6] ?? "",
      available: cells[7] ?? "",
    }));
  }

  function ofKey(one: Plan, itsKeys: readonly Expression[]): KeyTrace {
    const [wanted, wantedKeys] = selected(one, "wanted", [...itsKeys, TRUE]);
    const inKey = keys.length ? join(all, wanted, { how: "semi", on: keyPairs(keys, wantedKeys) }) : all;
    /** Both turns only ever rise, so the latest pair has the highest of each. */
    async function latest(rows: Plan): Promise<TracedPair | undefined> {
      const highest = SIDES.map((side) => ({
        name: side,
        aggregate: { function: "max", value: turnOf(side) } as const,
      }));
      const [turns = []] = await reader.cells(aggregate(rows, [], highest));
      if (!turns[0]) return undefined;
      const isLatest = allOf(SIDES.map((side, port) => test("equal", turnOf(side), whole(Number(turns[port])))));
      return (await read(filter(rows, isLatest)))[0];
    }
    return {
      before: ({ demand, supply }) =>
        latest(
          filter(inKey, test("less", call("add", INTEGER, ...SIDES.map(turnOf)), whole(demand.turn + supply.turn))),
        ),
      last: () => latest(inKey),
      async partners(side, row) {
        const own = filter(all, test("equal", rowOf(side), whole(row)));
        const [[count] = []] = await reader.cells(countPlan(own));
        const rows = selected(sort(own, [ascending(turnOf(OTHER[side]))]), "row", [rowOf(OTHER[side])])[0];
        return { rows, count: Number(count) };
      },
    };
  }

  return {
    async pair(outputRow) {
      const one = limit(all, 1, outputRow - 1);
      return [(await read(one))[0] as TracedPair, ofKey(one, keys)];
    },
    async remainder(side, outputRow) {
      const left = remaindersOf(inputs, side, allocation);
      const [rows, [row, taken, ...itsKeys]] = selected(filter(left.rows, left.counts), "left", [
        left.own(ids[side]),
        minus(left.amount, left.exactlyLeft),
        ...left.keys,
      ]);
      const one = limit(await reader.reusable(rows), 1, outputRow - 1);
      const [[number, allocated] = []] = await reader.cells(selected(one, "value", [row, shown(taken, allocation)])[0]);
      return [{ row: Number(number), allocated: allocated ?? "" }, ofKey(one, itsKeys)];
    },
  };
}
