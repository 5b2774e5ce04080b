// The totals that the form shows.
import type { Cell } from "../../schemas/column-types.ts";
import { call, type Expression, firstOf, ref, TRUE } from "../../engine/plan/expressions.ts";
import { aggregate, join, type Plan, selected } from "../../engine/plan/steps.ts";
import { isDuration } from "../../engine/plan/type-rules.ts";
import { hasFloats, minus, shown, zero } from "./amounts.ts";
import { badRows } from "./bad-quantities.ts";
import { remaindersOf } from "./remainders.ts";
import { type BySide, bySide, SIDES } from "./settings.ts";
import type { Allocation } from "./validation.ts";

/** One row, for `readTotals`; none while a quantity is an error. */
export function totalsOf(inputs: BySide<Plan>, allocation: Allocation): Plan {
  const { demand, supply } = bySide((side) => {
    const { rows, amount, counts, exactlyLeft } = remaindersOf(inputs, side, allocation);
    const left = firstOf(amount.type, [
      [counts, exactlyLeft],
      [TRUE, zero(amount)],
    ]);
    return aggregate(
      rows,
      [],
      [
        { name: `${side}_allocated`, aggregate: { function: "sum", value: minus(amount, left) } },
        { name: `${side}_left`, aggregate: { function: "sum", value: left } },
        { name: `${side}_rows`, aggregate: { function: "count", value: TRUE, where: counts } },
      ],
    );
  });
  const both = join(demand, supply, { how: "inner", on: [] });
  const values = both.columns.map(ref).map((value): Expression => {
    if (value.type.kind === "integer") return value;
    const total = call("coalesce", value.type, value, zero(value));
    // A total of integers may be too large for one.
    return hasFloats(allocation) || isDuration(allocation.type) ? shown(total, allocation) : total;
  });
  return SIDES.reduce(
    (totals, side) => join(totals, badRows(inputs[side], side, allocation).offenders, { how: "anti", on: [] }),
    selected(both, "total", values)[0],
  );
}

interface Left {
  readonly amount: string;
  readonly rowCount: number;
}

export function readTotals(cells: readonly Cell[]): { allocated: string; unmet: Left; unused: Left } {
  const left = (from: number): Left => ({ amount: cells[from] ?? "0", rowCount: Number(cells[from + 1]) });
  return { allocated: cells[0] ?? "0", unmet: left(1), unused: left(4) };
}
