// An Aggregate's groups with their subtotals, in the order that a report has them.
import type { Column } from "../../schemas/column-types.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { ascending, type Expression, firstOf, kept, ref, test, whole } from "../../engine/plan/expressions.ts";
import { keep, type Plan, project, sort, withRowNumbers, withWindows } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import { type CaseSettings, keysOf } from "../shared/keys.ts";
import { type Grouping, groupsAt, withTotals } from "../shared/totals.ts";

export const TOTALS = ["grand", "subtotals"] as const;

/**
 * `rows` are the groups in order of first appearance, and then the totals, finest first. A stable sort by where each run
 * of leading keys first appears therefore leaves every total after its last group.
 */
function gathered(rows: Plan, keys: readonly Expression[], level: Expression): Plan {
  const [numbered, place] = withRowNumbers(rows);
  const firstPlaces: Expression[] = [];
  let placed = numbered;
  for (let count = 1; count < keys.length; count++) {
    const [next, [first]] = withWindows(placed, { partitionBy: keys.slice(0, count), orderBy: [] }, [
      { kind: "framed", function: "min", value: place, frame: WHOLE_PARTITION },
    ]);
    placed = next;
    // A total that spans one of these keys is not among the groups in which that key is really null.
    firstPlaces.push(firstOf(INTEGER, [[test("greater_or_equal", level, whole(count)), first]]));
  }
  return keep(sort(placed, firstPlaces.map(ascending)), rows.columns);
}

export function groupsAndTotals(
  input: Plan,
  grouping: Grouping,
  settings: CaseSettings & { readonly totals: (typeof TOTALS)[number] },
): Plan {
  const { keys, shownKeys, results } = grouping;
  const level: Column = { name: freeName("level", namesOf([...shownKeys, ...results])), type: INTEGER };
  const all = Array.from({ length: keys.length + 1 }, (_, spanned) => keys.length - spanned);
  const levels = settings.totals === "grand" ? all.filter((each) => each === 0 || each === keys.length) : all;
  const rows = withTotals(
    levels.map((each) => groupsAt(input, grouping, each)),
    (part, index) => project(part, [...part.columns.map(kept), { name: level.name, value: whole(levels[index] ?? 0) }]),
  );
  return levels.length > 2 ? gathered(rows, keysOf(rows.columns.slice(0, keys.length), settings), ref(level)) : rows;
}
