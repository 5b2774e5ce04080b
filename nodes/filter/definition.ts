import { z } from "zod";
import { checkCondition } from "../../engine/formula/compile.ts";
import { conjunctsOf } from "../../engine/formula/conjuncts.ts";
import { defineNode, ONE_INPUT } from "../../engine/graph/node-definition.ts";
import { onOneLine } from "../../engine/insights/tracing/wording/phrases.ts";
import { capitalised } from "../../engine/message-text.ts";
import { isTrue, not } from "../../engine/plan/expressions.ts";
import { filter } from "../../engine/plan/steps.ts";
import { whyNotTrue } from "../shared/fates.ts";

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
  validate({ condition: text = "" }, context) {
    const condition = checkCondition(text, { ...context, report: context.report.at("condition") });
    return condition && { condition, text: onOneLine(text).trim(), conjuncts: () => conjunctsOf(text, context) };
  },
  compile: ({ condition, text, conjuncts }, { input }) => ({
    outputs: [filter(input, condition), filter(input, not(isTrue(condition)))],
    conjuncts,
    wording: ({ port }) =>
      port ? `Set aside as it was, since ${text} is not true.` : `Kept as it was, since ${text}.`,
    async fate(row, reader) {
      const why = row.isDropped && (await whyNotTrue(conjuncts(), row, reader));
      return why ? { sentence: capitalised(why.cause), conditions: why.conditions } : undefined;
    },
  }),
  // Build writes a value that is still to come as an empty name.
  describe: ({ condition = "" }) => condition.replace(/(?<=[ (])\[\](?=$|[ )])/g, "…"),
  describeForLog: () => "Filter by a condition",
});
