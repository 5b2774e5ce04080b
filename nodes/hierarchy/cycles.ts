// Every member that the tally never got to has a child of the same kind, so going down from one must come round.
import { quoteColumn } from "../../engine/formula/quoting.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { ascending, call, type Expression, not, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import {
  aggregate,
  filter,
  join,
  limit,
  type Plan,
  selected,
  sort,
  TALLIED,
  walk,
  withWindows,
} from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { overAll } from "../../engine/plan/windows.ts";
import { rowsText } from "../shared/odd-rows.ts";
import { HAS_CYCLE, totalsOf } from "./limits.ts";
import type { Links } from "./links.ts";
import type { Hierarchy } from "./settings.ts";
import { linkText, memberText } from "./wording.ts";

const MOST_SHOWN = 12;
const ALL_ROWS = { partitionBy: [], orderBy: [] };

/** For each such member its first link to another: the parent, the child and the row. */
function trapped({ pairs, members, row, parent, child, member, isLink }: Links): Plan {
  const cyclic = filter(totalsOf(members), HAS_CYCLE);
  const stuck = join(filter(members, test("is_null", ref(TALLIED.paths))), cyclic, { how: "semi", on: [] });
  const links = join(filter(pairs, isLink), stuck, { how: "semi", on: [{ left: child, right: member }] });
  const firsts = [parent, child, row].map((value, index) => ({
    name: `link${index}`,
    aggregate: { function: "first", value } as const,
  }));
  return aggregate(links, [parent], firsts);
}

/**
 * One cycle's links, upwards from its first row, each with their number. This is Brent's method: a mark is left behind
 * after 1, 2, 4… steps, and the steps from the last mark back to it are the cycle.
 */
function cycleOf(given: Links): Plan {
  const links = trapped(given);
  const [parent, child, row] = links.columns.map(ref) as [Expression, Expression, Expression];
  const [start, [from, to, own, mark, markedAt, step]] = selected(limit(links, 1), "at", [
    parent,
    child,
    row,
    parent,
    whole(1),
    whole(1),
  ]);
  const following = call("add", INTEGER, step, whole(1));
  const movesMark = test("equal", following, call("multiply", INTEGER, markedAt, whole(2)));
  const moved = (now: Expression, before: Expression): Expression => call("case", now.type, movesMark, now, before);
  const next = [parent, child, row, moved(parent, mark), moved(following, markedAt), following];
  const walked = walk(start, links, {
    on: { left: to, right: parent },
    condition: not(test("equal", to, mark)),
    next: start.columns.map(({ name }, index) => ({ name, value: next[index] as Expression })),
    place: "at5",
    isLong: true,
  });
  const [marked, [lastMark]] = withWindows(walked, ALL_ROWS, [overAll("max", markedAt)]);
  const [cycle, [firstStep, size]] = withWindows(
    filter(marked, test("equal", markedAt, lastMark)),
    { partitionBy: [], orderBy: [ascending(own)] },
    [overAll("first", step), overAll("count", TRUE)],
  );
  const upwards = [ascending(test("greater", step, firstStep)), { ...ascending(step), descending: true }];
  return selected(sort(cycle, upwards), "value", [to, from, own, size])[0];
}

export const cycleCheck = (links: Links, { type, ...columns }: Hierarchy): DataCheck => ({
  severity: "error",
  offenders: cycleOf(links),
  sampleSize: MOST_SHOWN,
  finding([first, , firstRow, size], sample) {
    const name = memberText(first, type);
    const [parent, child] = [columns.parent, columns.child].map((column) => quoteColumn(column.name));
    if (sample.length === 1)
      return {
        path: "parent",
        message: `${name} is its own parent in row ${firstRow}, which is a cycle; a member at the top needs a null parent. If that is how the top is marked, set ${parent} to nullif(${parent}, ${child}) in a Formula first.`,
      };
    const shown = sample.map(([below, above, row], index) =>
      linkText(memberText(below, type), memberText(above, type), rowsText([row]), index),
    );
    const rest = Number(size) - sample.length;
    const way = listed(rest ? [...shown, `${counted(rest, "more link")} back to ${name}`] : shown);
    const cause = `The hierarchy has a cycle of ${counted(Number(size), "member")}: ${way}`;
    return { path: "parent", message: `${cause}; correct or filter out one of these rows.` };
  },
});
