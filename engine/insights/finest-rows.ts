// A total drawn or counted among the rows that it totals would dwarf them, so summaries leave it out.
import { type Expression, test, TRUE, whole } from "../plan/expressions.ts";
import { aggregate, type Plan } from "../plan/steps.ts";
import { totalRowsOf } from "../plan/total-rows.ts";
import { measures } from "./profile.ts";
import type { RowReader } from "../plan/row-reader.ts";

export interface FinestRows {
  /** All the rows, ready to be read several times. They may have a working column at the end. */
  readonly rows: Plan;
  /** Missing when no row is left out. */
  readonly isIncluded?: Expression;
  readonly totalsLeftOut?: number;
}

/** The rows that span the fewest keys: the ordinary ones or, where a filter has left only totals, the finest of those. */
export async function finestRows(reader: RowReader, plan: Plan): Promise<FinestRows> {
  const totals = totalRowsOf(plan);
  const rows = await reader.reusable(totals?.marked ?? plan);
  if (!totals) return { rows };
  const { spanCount } = totals;
  const levels = await reader.cachedRows(aggregate(rows, [spanCount], measures(["min", spanCount], ["count", TRUE])));
  const [[fewest] = [], ...coarser] = levels.toSorted(([a], [b]) => Number(a) - Number(b));
  if (coarser.length === 0) return { rows };
  return {
    rows,
    isIncluded: test("equal", spanCount, whole(Number(fewest))),
    totalsLeftOut: coarser.reduce((sum, [, count]) => sum + Number(count), 0),
  };
}
