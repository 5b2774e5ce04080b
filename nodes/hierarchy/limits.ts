// Paths multiply where members have several parents, and their lengths add up in a deep chain. Both are counted first.
import type { Cell } from "../../schemas/column-types.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { counted } from "../../engine/message-text.ts";
import { anyOf, call, type Expression, float, isTrue, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { aggregate, filter, HIGHEST_TALLY, type Plan, TALLIED } from "../../engine/plan/steps.ts";
import { BOOLEAN, INTEGER, NUMBER } from "../../engine/plan/type-rules.ts";

const MOST_PATHS = 50_000_000;
export const MOST_ITEMS = 500_000_000;

const total = (name: string, type = NUMBER): Expression => ref({ name: `all_${name}`, type });

/** The columns of `totalsOf`. */
export const TOTALS = {
  members: total("members", INTEGER),
  paths: total("paths"),
  items: total("items"),
  depth: total("depth", INTEGER),
  uncounted: total("uncounted", INTEGER),
  isCut: total("cut", BOOLEAN),
};

/** One row, for a tally. */
export function totalsOf(members: Plan): Plan {
  const paths = ref(TALLIED.paths);
  return aggregate(
    members,
    [],
    [
      { name: "all_members", aggregate: { function: "count", value: TRUE } },
      { name: "all_paths", aggregate: { function: "sum", value: paths } },
      { name: "all_items", aggregate: { function: "sum", value: ref(TALLIED.items) } },
      { name: "all_depth", aggregate: { function: "max", value: ref(TALLIED.height) } },
      { name: "all_uncounted", aggregate: { function: "count", value: TRUE, where: test("is_null", paths) } },
      { name: "all_cut", aggregate: { function: "any", value: isTrue(ref(TALLIED.isCut)) } },
    ],
  );
}

const exceeds = (count: Expression, most: number): Expression => test("greater", count, float(most));

const isCut = isTrue(TOTALS.isCut);
export const HAS_CYCLE = test("and", test("greater", TOTALS.uncounted, whole(0)), test("not", isCut));
export const IS_TOO_LARGE = anyOf([isCut, exceeds(TOTALS.paths, MOST_PATHS), exceeds(TOTALS.items, MOST_ITEMS)]);

export const LIMITS_TEXT = `at most ${counted(MOST_PATHS, "row")}, whose paths hold ${counted(MOST_ITEMS, "member")} in all`;

/** A count that is safe to add up as integers. It is the true one unless the hierarchy is refused. */
export const PATH_COUNT = call("cast", INTEGER, call("least", NUMBER, ref(TALLIED.paths), float(MOST_PATHS)));

function countText(count: number, noun: string, isLeast: boolean): string {
  if (count >= HIGHEST_TALLY) return `over 10^${Math.log10(HIGHEST_TALLY)} ${noun}s`;
  if (!Number.isSafeInteger(count)) return `about ${counted(Number(count.toPrecision(3)), noun)}`;
  return `${isLeast ? "at least " : ""}${counted(count, noun)}`;
}

function refusal([, ...cells]: readonly Cell[]): string {
  const [counts = 0, lengths = 0, depth = 0, uncounted = 0] = cells.map(Number);
  const isCut = cells.at(-1) === "true";
  // A member that the tally never got to has at least a path of each length up to the depth that it did.
  const paths = counts + uncounted * depth;
  const items = Math.max(lengths + (uncounted * depth * (depth + 1)) / 2, isCut ? MOST_ITEMS + 1 : 0);
  const deep = `${isCut ? "at least " : ""}${counted(depth, "level")} deep`;
  const rows = countText(paths, "row", isCut);
  const cause =
    paths > MOST_PATHS
      ? `would make ${rows}, one for each way down, and the limit is ${MOST_PATHS.toLocaleString("en")}`
      : `would make ${rows}, whose paths would hold ${countText(items, "member", isCut)} in all, and the limit for that is ${MOST_ITEMS.toLocaleString("en")}`;
  return `This hierarchy is ${deep} and ${cause}; check the child and parent columns, or filter the rows to one part of it first.`;
}

export const sizeCheck = (members: Plan): DataCheck => ({
  severity: "error",
  offenders: filter(totalsOf(members), IS_TOO_LARGE),
  finding: (first) => ({ path: "parent", message: refusal(first) }),
});
