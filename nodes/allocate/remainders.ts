// What is left of a row is the part of it that lies beyond the other side's total, so no pairs are needed.
import { call, type Expression, ref } from "../../engine/plan/expressions.ts";
import { aggregate, filter, join, type Plan, project, withValue } from "../../engine/plan/steps.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { minus, partOf, zero } from "./amounts.ts";
import { keyPairs } from "./pairs.ts";
import { named, type Queued, queued, remainingName, withAmounts } from "./queues.ts";
import { type BySide, OTHER, type Side } from "./settings.ts";
import type { Allocation } from "./validation.ts";

export interface Remainders extends Queued {
  /** Whether a row has something left. */
  readonly counts: Expression;
  readonly exactlyLeft: Expression;
  readonly remaining: Expression;
}

/** Every row of the side that takes part, in input order. */
export function remaindersOf(inputs: BySide<Plan>, side: Side, allocation: Allocation): Remainders {
  const own = queued(inputs[side], side, allocation);
  const { keys } = allocation[OTHER[side]];
  const [others, amount] = withAmounts(inputs[OTHER[side]], OTHER[side], allocation);
  const totals = aggregate(others, keys, [
    { name: "total", aggregate: { function: "sum", value: amount } },
    ...keys.map((value, index): NamedAggregate => ({ name: `key${index}`, aggregate: { function: "first", value } })),
  ]);
  const [total, ...totalKeys] = totals.columns.map(ref) as [Expression, ...Expression[]];
  const beyond = minus(own.end, call("coalesce", total.type, total, zero(total)));
  const [rows, exactlyLeft] = withValue(
    join(own.rows, totals, { how: "left", on: keyPairs(own.keys, totalKeys), isLookup: true }),
    call("least", beyond.type, own.amount, beyond),
  );
  const { counts, value } = partOf(exactlyLeft, [own], own.end, allocation);
  return { ...own, rows, counts, exactlyLeft, remaining: value };
}

export function remainingRows(inputs: BySide<Plan>, side: Side, allocation: Allocation): Plan {
  const { rows, counts, own, remaining } = remaindersOf(inputs, side, allocation);
  return project(filter(rows, counts), [
    ...inputs[side].columns.map((column) => named(column.name, own(column))),
    named(remainingName(inputs[side]), remaining),
  ]);
}
