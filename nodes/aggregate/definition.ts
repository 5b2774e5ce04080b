import { z } from "zod";
import { names } from "../../schemas/json.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/contract.ts";
import { aggregate } from "../../engine/plan/steps.ts";
import { counted, listed } from "../../engine/words.ts";
import { aggregateSettings, checkGroupAggregate } from "../shared/aggregates.ts";
import { checkColumns, checkItems, NewNames } from "../shared/columns.ts";
import { describeFunction } from "../shared/functions.ts";
import { caseSettings, keysOf, shownKeys } from "../shared/keys.ts";
import { firstAndRest } from "../shared/windows/arrangement.ts";

const aggregation = aggregateSettings.extend({ frame: z.unknown().optional() });
const settings = caseSettings.extend({ groupBy: names.optional(), aggregations: z.array(aggregation).optional() });
export type GroupSettings = z.infer<typeof settings>;

export default defineNode({
  title: "Aggregate",
  group: "Reshape",
  summary: "One row for each group, with its totals",
  keywords: ["group by", "summarise", "summarize", "sum", "count", "subtotal", "sumif"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context) {
    const { columns, report } = context;
    const keys = checkColumns(settings.groupBy, columns, report.at("groupBy"));
    const names = new NewNames(keys);
    // Keys alone give the list of groups.
    const isListing = settings.groupBy?.length && !settings.aggregations?.length;
    const results = isListing
      ? []
      : checkItems(settings.aggregations, "function", report.at("aggregations"), (item, report) => {
          const aggregate = checkGroupAggregate(item, { ...context, report });
          if (item.frame !== undefined) report.at("frame").error('A group has no "frame"; use a Window node for one.');
          const name = names.claim(item.name, report.at("name"));
          return aggregate && name ? { name, aggregate } : undefined;
        });
    return { keys: keysOf(keys, settings), results: [...shownKeys(keys), ...results] };
  },

  compile: ({ keys, results }, { input }) => ({ outputs: [aggregate(input, keys, results)] }),

  describe({ groupBy = [], aggregations = [] }) {
    const what = firstAndRest(aggregations.map((item) => describeFunction(item.function, item.column))) || "One row";
    return what + (groupBy.length ? ` for each ${listed(groupBy)}` : " over all rows");
  },
  describeForLog: ({ groupBy = [], aggregations = [] }) =>
    `Aggregate with ${counted(aggregations.length, "function")}; ${counted(groupBy.length, "group column")}`,
});
