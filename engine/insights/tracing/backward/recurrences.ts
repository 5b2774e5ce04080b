// The rule for running formulas. The distances at which one formula needs another soon repeat, so however long a
// partition is, its rows are found without going through them one by one.
import type { Column } from "../../../../schemas/column-types.ts";
import { namesOf } from "../../../plan/column-names.ts";
import { call, columnsUsed, type Expression, firstOf, ref, test, TRUE, whole } from "../../../plan/expressions.ts";
import { tracedColumns } from "../../../plan/provenance.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { filter, join, type RecurrentColumn, type Step, values } from "../../../plan/steps.ts";
import { BOOLEAN, INTEGER } from "../../../plan/type-rules.ts";
import { having, type RowSet } from "../row-sets.ts";
import type { Demand, Wanted } from "./demands.ts";
import { keptPlaces, partitionsOf, type PlacedRows, rowsWithin } from "./partitions.ts";
import { callDemands } from "./windows.ts";

type Recurrence = Step<"recurrence">;

interface Reach {
  /** For each distance back from 0, the formulas whose values are needed there. */
  readonly needed: readonly ReadonlySet<RecurrentColumn>[];
  /** The last this many of them go on repeating. */
  readonly period: number;
}

const DISTANCE: Column = { name: "distance", type: INTEGER };
const REPEATS: Column = { name: "repeats", type: BOOLEAN };

/** The formulas that one names, and how many rows back. */
const namedBy = ({ formulas }: Recurrence, { value }: RecurrentColumn): [RecurrentColumn, number][] =>
  [...new Set(columnsUsed(value))].flatMap((name) =>
    formulas.flatMap((each): [RecurrentColumn, number][] => {
      const distance = [each.name, ...each.earlier].indexOf(name);
      return distance < 0 ? [] : [[each, distance]];
    }),
  );

function reachOf(step: Recurrence, first: readonly RecurrentColumn[]): Reach {
  const needed = [new Set(first)];
  const seen = new Map<string, number>();
  for (let distance = 0; ; distance++) {
    const ahead = Array.from(needed.slice(distance), (each) => step.formulas.map((one) => Number(each?.has(one))));
    const before = seen.get(ahead.join());
    if (before !== undefined) return { needed: needed.slice(0, distance), period: distance - before };
    seen.set(ahead.join(), distance);
    for (const formula of (needed[distance] ??= new Set()))
      for (const [named, back] of namedBy(step, formula)) (needed[distance + back] ??= new Set()).add(named);
  }
}

/** The rows on which a formula's value is needed. */
async function rowsNeeding(
  reader: RowReader,
  placed: PlacedRows,
  wanted: RowSet,
  { needed, period }: Reach,
  formula: RecurrentColumn,
): Promise<RowSet> {
  const distances = needed.flatMap((each, distance) =>
    each.has(formula) ? [[String(distance), String(distance >= needed.length - period)]] : [],
  );
  const rows = join(having(placed.rows, placed.number, wanted), values([DISTANCE, REPEATS], distances), {
    how: "inner",
    on: [],
  });
  const to = call("subtract", INTEGER, placed.place, ref(DISTANCE));
  const from = firstOf(INTEGER, [
    [ref(REPEATS), whole(1)],
    [TRUE, to],
  ]);
  const laneOf = (place: Expression): Expression[] => [
    placed.partition,
    call("remainder", INTEGER, place, whole(period)),
  ];
  return rowsWithin(reader, placed, laneOf(placed.place), [{ rows, lane: laneOf(to), from, to }]);
}

/** What a formula takes from the input on these rows: their cells, their neighbours', and the starts that they reach. */
async function formulaDemands(
  reader: RowReader,
  step: Recurrence,
  placed: PlacedRows,
  formula: RecurrentColumn,
  rows: RowSet,
): Promise<Demand[]> {
  const { input } = step;
  const named = tracedColumns(formula.value);
  const operands = named.filter(({ column }) => namesOf(input.columns).includes(column));
  const demands: Demand[] = [{ input, rows, operands }];
  for (const { name, call } of step.neighbours)
    if (named.some(({ column }) => column === name)) demands.push(...(await callDemands(reader, step, call, rows)));
  for (const [{ start }, back] of namedBy(step, formula)) {
    if (back === 0 || tracedColumns(start).length === 0) continue;
    const early = filter(having(placed.rows, placed.number, rows), test("less_or_equal", placed.place, whole(back)));
    const lane = [placed.partition];
    const firsts = await rowsWithin(reader, placed, lane, [{ rows: early, lane, from: whole(1), to: whole(1) }]);
    demands.push({ input, rows: firsts, operands: tracedColumns(start) });
  }
  return demands;
}

export async function recurrenceDemands(step: Recurrence, { columns, rows, reader }: Wanted): Promise<Demand[]> {
  const { input, formulas } = step;
  const kept = columns.filter((column) => !formulas.some(({ name }) => name === column));
  const demands: Demand[] = [{ input, rows, operands: kept.map((column) => ({ column })) }];
  if (kept.length === columns.length) return demands;
  const reach = reachOf(
    step,
    formulas.filter(({ name }) => columns.includes(name)),
  );
  const [placed] = await keptPlaces(reader, partitionsOf(input, step, rows), []);
  for (const formula of formulas.filter((each) => reach.needed.some((at) => at.has(each)))) {
    const needing = await rowsNeeding(reader, placed, rows, reach, formula);
    demands.push(...(await formulaDemands(reader, step, placed, formula, needing)));
  }
  return demands;
}
