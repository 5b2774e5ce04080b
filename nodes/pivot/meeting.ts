// Which rows a Pivot works on together, with no condition for each cell, of which there may be a thousand.
import type { Column } from "../../schemas/column-types.ts";
import { conditionsOf, type Meeting } from "../../engine/graph/totals-again.ts";
import { type Expression, firstOf, not, ref } from "../../engine/plan/expressions.ts";
import type { Aggregate } from "../../engine/plan/windows.ts";
import { type CaseSettings, folded } from "../shared/keys.ts";
import type { Layout } from "./crosstab.ts";

interface Pivot {
  readonly settings: CaseSettings & { readonly newNames?: "add" | "drop" | "other" };
  readonly source: Column;
  readonly layout: Layout;
  readonly cell: Aggregate;
  /** The column for the values that are not among the names. */
  readonly other: { readonly aggregate: { readonly where: Expression } };
}

export function meetingOf({ settings, source, layout, cell, other }: Pivot): Meeting {
  const keys = layout.totalRow ? [] : layout.keys;
  const conditions = conditionsOf(cell);
  if (layout.totalColumn || conditions.length === 0) return { keys, conditions };
  const [name, isListed] = [folded(ref(source), settings), not(other.aggregate.where)];
  if (settings.newNames === "other")
    return { keys: [...keys, isListed, firstOf(name.type, [[isListed, name]])], conditions };
  return { keys: [...keys, name], conditions: settings.newNames === "add" ? conditions : [isListed] };
}
