// What the form tells of the hierarchy. No path is listed for it, so it also answers for one that is refused.
import type { Cell } from "../../schemas/column-types.ts";
import { ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { aggregate, filter, join, type Plan, selected } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { HAS_CYCLE, TOTALS, totalsOf } from "./limits.ts";
import type { Links } from "./links.ts";

export interface Summary {
  readonly members: number;
  readonly roots: number;
  /** The members that have more than one parent. */
  readonly shared: number;
  /** Unknown where there is a cycle, or where the tally gave up. */
  readonly depth?: number;
}

export function summaryPlan({ pairs, members, child, isLink }: Links): Plan {
  const counting = { function: "count", value: TRUE } as const;
  const children = aggregate(filter(pairs, isLink), [child], [{ name: "parents", aggregate: counting }]);
  const hasSeveral = test("greater", ref({ name: "parents", type: INTEGER }), whole(1));
  const counts = aggregate(
    children,
    [],
    [
      { name: "children", aggregate: counting },
      { name: "shared", aggregate: { ...counting, where: hasSeveral } },
    ],
  );
  const both = join(totalsOf(members), counts, { how: "inner", on: [] });
  const isEndless = test("or", HAS_CYCLE, TOTALS.isCut);
  return selected(both, "value", [isEndless, TOTALS.members, TOTALS.depth, ...counts.columns.map(ref)])[0];
}

export function readSummary([isEndless, ...cells]: readonly Cell[]): Summary {
  const [members = 0, depth, children = 0, shared = 0] = cells.map(Number);
  return { members, roots: members - children, shared, depth: isEndless === "true" ? undefined : depth };
}
