import type { Column } from "../../schemas/column-types.ts";
import { defineNode } from "../../engine/graph/node-definition.ts";
import { capitalised, counted } from "../../engine/message-text.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { type Expression, kept, type NamedExpression, ref } from "../../engine/plan/expressions.ts";
import { type Plan, project } from "../../engine/plan/steps.ts";
import { Report } from "../../engine/validation/report.ts";
import { expectationChecks, matchCounts } from "./counting.ts";
import { pairExplainers } from "./explaining.ts";
import { fateIn } from "./fate.ts";
import { reusedRowHints } from "./hints.ts";
import { namesAfterRename } from "./joined-names.ts";
import { checkMatching, joinedAs, type Matched, matched, type Matching, unmatchedRight } from "./matching.ts";
import { type Kind, settings } from "./settings.ts";
import { swapped } from "./swapping.ts";
import { mergedKey } from "../shared/keys.ts";
import { describeMatching, wordingOf } from "./wording.ts";

function joined(kind: Kind, { on, merged }: Matching, sides: Matched, rightColumns: readonly Column[]): Plan {
  const { left, renamed } = sides;
  const rows = joinedAs(kind === "cross" ? "inner" : kind, sides);
  if (kind === "semi" || kind === "anti") return rows;

  /** A row that only the right has brings its keys with it. */
  function leftColumn(column: Column): NamedExpression {
    const pair = on.find((each) => each.left.name === column.name);
    if (!pair || (kind !== "right" && kind !== "full")) return kept(column);
    const typed = (key: Column): Expression => widened(ref(key), pair.type);
    return { name: column.name, value: mergedKey(pair.type, typed(column), typed(renamed(pair.right))) };
  }

  const added = rightColumns.filter(({ name }) => !merged.has(name)).map(renamed);
  return project(rows, [...left.columns.map(leftColumn), ...added.map(kept)]);
}

const EXPECTED = { atMostOne: ", at most one match", exactlyOne: ", exactly one match" };

export default defineNode({
  title: "Join",
  group: "Combine",
  prominence: 1,
  summary: "Look up matching rows in another table",
  keywords: [
    "vlookup",
    "xlookup",
    "lookup",
    "merge",
    "as of",
    "asof",
    "match",
    "nearest",
    "range",
    "band",
    "tier",
    "between",
    "fuzzy",
    "unmatched",
  ],
  inputs: [{ label: "Left" }, { label: "Right" }],
  outputs: [
    { label: "Output" },
    { name: "unmatchedLeft", label: "Unmatched left", mirror: "unmatchedRight" },
    { name: "unmatchedRight", label: "Unmatched right", mirror: "unmatchedLeft", input: 1 },
  ],
  settings,
  swapInputs: swapped,
  namesInFormulas: namesAfterRename,

  validate(settings, context) {
    const { inputs, report } = context;
    const kind = settings.kind ?? report.at("kind").error("Choose which rows to keep.");
    const matching = checkMatching(settings, inputs, context, report);
    return kind && { kind, matching, expect: settings.expect, how: describeMatching(settings) };
  },

  compile({ kind, matching, expect, how }, { input, inputs }) {
    const right = inputs[1] as Plan;
    const sides = matched(matching, input, right);
    const ownNames = right.columns.map((column) => ({ name: column.name, value: ref(sides.renamed(column)) }));
    const outputs = [
      joined(kind, matching, sides, right.columns),
      joinedAs("anti", sides),
      project(unmatchedRight(sides), ownNames),
    ] as const;
    return {
      outputs,
      explainers: matching.oneToOne && pairExplainers(kind, matching, sides, { left: input, right }, outputs),
      wording: matching.oneToOne ? undefined : wordingOf(kind, how, input),
      fate: fateIn(kind, matching, sides, { left: input, right }),
      hints: () => reusedRowHints(matching, sides),
      checks: expect && expectationChecks(sides, expect),
    };
  },

  probe(settings, [left, right], environment) {
    const report = new Report();
    const matching = right && checkMatching(settings, [left.columns, right.columns], environment, report);
    return matching && report.problems.length === 0 ? matchCounts(matched(matching, left, right)) : undefined;
  },

  describe(settings) {
    const { kind, oneToOne, expect } = settings;
    return `${capitalised(kind ?? "…")} join${describeMatching(settings)}${oneToOne ? ", one to one" : ""}${expect ? EXPECTED[expect] : ""}`;
  },
  describeForLog: ({ kind = "?", on = [], condition, asOf, oneToOne }) =>
    `Join (${kind}${asOf ? ", as-of" : ""}${oneToOne ? ", one to one" : ""}) on ${counted(on.length, "key")}${condition ? " and a condition" : ""}`,
});
