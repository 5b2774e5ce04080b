// What is left of a row is the part of it that lies beyond the other side's total, so no pairs are needed.
import { call, type Expression, ref } from "../../engine/plan/expressions.ts";
import { fromNoRow, tracedAs, tracedTo } from "../../engine/plan/provenance.ts";
import { aggregate, filter, join, type Plan, project, withValue } from "../../engine/plan/steps.ts";
import type { Aggregate, NamedAggregate } from "../../engine/plan/windows.ts";
import { minus, partOf, zero } from "./amounts.ts";
import { keyPairs, pairsOf } from "./pairs.ts";
import { named, type Queued, queued, remainingName, withAmounts } from "./queues.ts";
import { type BySide, OTHER, type Side } from "./settings.ts";
import type { Allocation } from "./validation.ts";
import { measured } from "../shared/hints/evidence.ts";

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
    join(own.rows, fromNoRow(totals), { how: "left", on: keyPairs(own.keys, totalKeys), isLookup: true }),
    call("least", beyond.type, own.amount, beyond),
  );
  const { counts, value } = partOf(exactlyLeft, [own], own.end, allocation);
  return { ...own, rows, counts, exactlyLeft, remaining: value };
}

const withRemaining = (rows: Plan, input: Plan, { own }: Queued, remaining: Expression): Plan =>
  project(rows, [
    ...input.columns.map((column) => named(column.name, own(column))),
    named(remainingName(input), remaining),
  ]);

/** The rows of `left`, with what is left of each traced to its quantity and those of the rows that it was paired with. */
function byPartners(inputs: BySide<Plan>, side: Side, allocation: Allocation, left: Plan): Plan {
  const pairs = pairsOf(inputs, allocation);
  const own = pairs[side];
  const identity = [...own.keys, own.turn];
  const partners = measured(
    pairs.rows,
    [
      { function: "max", value: pairs[OTHER[side]].quantity },
      ...identity.map((value): Aggregate => ({ function: "first", value })),
    ],
    identity,
  );
  const [quantities, ...keys] = partners.columns.map(ref) as [Expression, ...Expression[]];
  const rows = join(own.rows, left, { how: "semi", on: keyPairs(identity, identity), nullsMatch: true });
  const paired = join(rows, partners, { how: "left", on: keyPairs(identity, keys), isLookup: true });
  return withRemaining(paired, inputs[side], own, tracedTo(own.quantity, [own.quantity, quantities]));
}

export function remainingRows(inputs: BySide<Plan>, side: Side, allocation: Allocation): Plan {
  const remainders = remaindersOf(inputs, side, allocation);
  const left = filter(remainders.rows, remainders.counts);
  return tracedAs(withRemaining(left, inputs[side], remainders, remainders.remaining), () =>
    byPartners(inputs, side, allocation, left),
  );
}
