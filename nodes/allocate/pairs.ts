// Merges the ends of both sides' rows. Between one end and the next lies a stretch that belongs to one row of each.
import { ascending, call, type Expression, literal, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { tracedTo } from "../../engine/plan/provenance.ts";
import {
  filter,
  join,
  type KeyPair,
  type Plan,
  project,
  sort,
  union,
  withValue,
  withWindows,
} from "../../engine/plan/steps.ts";
import { BOOLEAN, INTEGER } from "../../engine/plan/type-rules.ts";
import { ROWS_SO_FAR } from "../../engine/plan/windows.ts";
import { hasFloats, minus, partOf, zero } from "./amounts.ts";
import { named, numbered, type Queued, queued, refTo } from "./queues.ts";
import { type BySide, bySide, type Side } from "./settings.ts";
import type { Allocation } from "./validation.ts";

export const keyPairs = (left: readonly Expression[], right: readonly Expression[]): KeyPair[] =>
  left.map((key, index) => ({ left: key, right: right[index] as Expression }));

interface Stretches {
  /** Those of one demand row come in the order that it takes them. */
  readonly rows: Plan;
  readonly keys: readonly Expression[];
  readonly turns: BySide<Expression>;
  readonly start: Expression;
  readonly end: Expression;
}

function stretchesOf(sides: BySide<Queued>): Stretches {
  const endsOf = (side: Side, rows: Plan): Plan =>
    project(rows, [
      ...numbered("key", sides[side].keys),
      named("end", sides[side].end),
      named("is_demand", literal(String(side === "demand"), BOOLEAN)),
    ]);
  // A demand row's stretches end where supply rows do, in their turn, and then where it does itself.
  const ends = union([
    endsOf("supply", sort(sides.supply.rows, [ascending(sides.supply.turn)])),
    endsOf("demand", sides.demand.rows),
  ]);
  const keys = numbered("key", sides.demand.keys).map(refTo);
  const [end, isDemand] = [refTo(named("end", sides.demand.end)), refTo(named("is_demand", TRUE))];
  const [counted, [start, place, demandsBefore]] = withWindows(ends, { partitionBy: keys, orderBy: [ascending(end)] }, [
    { kind: "offset", value: end, offset: -1, fallback: zero(end) },
    { kind: "ranking", function: "row_number" },
    { kind: "framed", function: "count", value: TRUE, where: isDemand, frame: { ...ROWS_SO_FAR, to: -1 } },
  ]);
  // A stretch belongs to the first row of each side that has not ended before it.
  const [withDemand, demand] = withValue(counted, call("add", INTEGER, demandsBefore, whole(1)));
  const [rows, supply] = withValue(withDemand, minus(place, demandsBefore));
  return { rows: filter(rows, test("greater", end, start)), keys, turns: { demand, supply }, start, end };
}

export interface Pairs extends BySide<Queued> {
  /** With the columns of both sides, in the output's order. */
  readonly rows: Plan;
  /** The running total before the pair. */
  readonly start: Expression;
  readonly allocated: Expression;
}

export function pairsOf(inputs: BySide<Plan>, allocation: Allocation): Pairs {
  const sides = bySide((side) => queued(inputs[side], side, allocation));
  const { demand, supply } = sides;
  const { rows, keys, turns, start, end } = stretchesOf(sides);
  const taken = join(demand.rows, rows, {
    how: "inner",
    on: keyPairs([...demand.keys, demand.turn], [...keys, turns.demand]),
  });
  const paired = join(taken, supply.rows, {
    how: "inner",
    on: keyPairs([...keys, turns.supply], [...supply.keys, supply.turn]),
    isLookup: true,
  });
  const { counts, value } = partOf(minus(end, start), [demand, supply], end, allocation);
  return { ...sides, rows: hasFloats(allocation) ? filter(paired, counts) : paired, start, allocated: value };
}

export function allocatedRows(inputs: BySide<Plan>, allocation: Allocation): Plan {
  const { rows, demand, supply, allocated } = pairsOf(inputs, allocation);
  return project(rows, [
    ...inputs.demand.columns.map((column) => named(column.name, demand.own(column))),
    ...allocation.added.map(([column, name]) => named(name, supply.own(column))),
    named(allocation.name, tracedTo(allocated, [demand.quantity, supply.quantity])),
  ]);
}
