import { z } from "zod";
import { checkCondition } from "../../engine/formula/compile.ts";
import { defineNode, ONE_INPUT } from "../../engine/graph/node-definition.ts";
import { columnsUsed, isTrue, not } from "../../engine/plan/expressions.ts";
import { filter } from "../../engine/plan/steps.ts";

const settings = z.object({ condition: z.string().optional() });

export default defineNode({
  title: "Filter",
  group: "Transform",
  prominence: 4,
  summary: "Keep the rows that meet a condition",
  keywords: ["where", "split", "remove rows", "exclude", "if"],
  inputs: ONE_INPUT,
  outputs: [{ label: "Kept" }, { name: "rest", label: "Rest" }],
  settings,
  validate: ({ condition }, context) =>
    checkCondition(condition, { ...context, report: context.report.at("condition") }),
  compile(condition, { input }) {
    const rest = filter(input, not(isTrue(condition)));
    return { outputs: [filter(input, condition), rest], removes: { rows: rest, by: columnsUsed(condition) } };
  },
  describe: ({ condition = "" }) => condition,
  describeForLog: () => "Filter by a condition",
});
