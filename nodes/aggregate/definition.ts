import { z } from "zod";
import { names, numeric } from "../../schemas/json.ts";
import { PERIODS } from "../../schemas/window.ts";
import { conjunctsOf } from "../../engine/formula/conjuncts.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT, type ValidationContext } from "../../engine/graph/node-definition.ts";
import { conditionsOf } from "../../engine/graph/totals-again.ts";
import { present } from "../../engine/validation/report.ts";
import { isTimeOfDay, periodNumber, periodStart } from "../../engine/plan/calendar.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { type NamedExpression, ref } from "../../engine/plan/expressions.ts";
import { DATE, DURATION, isDuration, TIMESTAMP } from "../../engine/plan/type-rules.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { aggregateSettings, checkGroupAggregate } from "../shared/aggregates.ts";
import { checkEvery, describeBucket } from "../shared/buckets.ts";
import { checkColumn, checkColumns, checkItems, countedIn, NewNames } from "../shared/columns.ts";
import { describeApplied } from "../shared/functions.ts";
import { inputTotalsQuestions, inputTotalsSettings, rowsToGroup, withTotalsFate } from "../shared/input-totals.ts";
import { caseSettings, keysOf, shownKeys } from "../shared/keys.ts";
import { groupsAt } from "../shared/totals.ts";
import { firstAndRest } from "../shared/windows/windowing.ts";
import { fateUnder, type Where } from "./fate.ts";
import { groupsAndTotals, TOTALS } from "./total-rows.ts";

const aggregation = aggregateSettings.extend({ frame: z.unknown().optional() });
const byPeriod = z.object({
  column: z.string().optional(),
  period: z.enum(PERIODS).optional(),
  every: numeric.optional(),
  name: z.string().optional(),
});
const settings = caseSettings.extend({
  groupBy: names.optional(),
  byPeriod: byPeriod.optional(),
  aggregations: z.array(aggregation).optional(),
  totals: z.enum(TOTALS).optional(),
  ...inputTotalsSettings.shape,
});
export type GroupSettings = z.infer<typeof settings>;

/** The start of each row's period, as one more key. */
function checkPeriod(
  { column: given, period, every: size, name }: z.infer<typeof byPeriod>,
  names: NewNames,
  { columns, report, calendar }: ValidationContext,
): NamedExpression | undefined {
  const column = checkColumn(given, columns, report.at("column"), countedIn(period));
  if (!period) return report.at("period").error("Choose a period.");
  const every = checkEvery(size, period, report.at("every"));
  const claimed = names.claim(name ?? period, report.at("name"));
  if (!column || !claimed) return undefined;
  const type = isDuration(column.type) ? DURATION : isTimeOfDay(period) ? TIMESTAMP : DATE;
  const number = periodNumber(ref(column), period, calendar, every);
  return { name: claimed, value: periodStart(number, period, calendar, type, every) };
}

export default defineNode({
  title: "Aggregate",
  group: "Reshape",
  summary: "One row for each group, with its totals",
  keywords: [
    "group by",
    "summarise",
    "summarize",
    "sum",
    "count",
    "subtotal",
    "grand total",
    "rollup",
    "sumif",
    "resample",
    "bucket",
    "15 minutes",
  ],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context) {
    const { columns, report } = context;
    const keys = checkColumns(settings.groupBy, columns, report.at("groupBy"));
    const names = new NewNames(keys);
    const start =
      settings.byPeriod && checkPeriod(settings.byPeriod, names, { ...context, report: report.at("byPeriod") });
    const starts = present([start]);
    // Keys alone give the list of groups.
    const isListing = (settings.groupBy?.length || settings.byPeriod) && !settings.aggregations?.length;
    const results = isListing
      ? []
      : checkItems(settings.aggregations, "function", report.at("aggregations"), (item, report) => {
          const aggregate = checkGroupAggregate(item, { ...context, report });
          if (item.frame !== undefined) report.at("frame").error("A group has no frame; use a Window node for one.");
          const name = names.claim(item.name, report.at("name"));
          return aggregate && name ? { name, aggregate } : undefined;
        });
    const shownStarts = starts.map(({ name, value }): NamedAggregate => ({
      name,
      aggregate: { function: "first", value },
    }));
    const grouping = {
      keys: [...keysOf(keys, settings), ...starts.map(({ value }) => value)],
      shownKeys: [...shownKeys(keys), ...shownStarts],
      results,
    };
    const wheres = (): Where[] =>
      (settings.aggregations ?? []).flatMap(({ name = "", where }) =>
        where === undefined ? [] : { name, conjuncts: conjunctsOf(where, context) },
      );
    return { grouping, settings, wheres };
  },

  compile({ grouping, settings, wheres }, context) {
    const { totals, ignoreCase } = settings;
    const rows = rowsToGroup(context.input, settings);
    const conditions = grouping.results.flatMap(({ aggregate }) => conditionsOf(aggregate));
    return {
      outputs: [
        totals
          ? groupsAndTotals(rows, grouping, { totals, ignoreCase })
          : groupsAt(rows, grouping, grouping.keys.length),
      ],
      // Its own grand total brings all the rows together.
      checks: inputTotalsQuestions(context, { keys: totals ? [] : grouping.keys, conditions }, settings),
      asksAboutTotals: true,
      wording: ({ column }) =>
        namesOf([...grouping.shownKeys, ...grouping.results]).includes(column)
          ? undefined
          : "How many keys this row is grouped by; a total has fewer.",
      fate: withTotalsFate(context.inputs, settings, fateUnder(grouping.results, wheres)),
    };
  },

  describe({ groupBy: columns = [], byPeriod, aggregations = [], totals }) {
    const groupBy = present([...columns, byPeriod?.period && describeBucket(byPeriod.period, byPeriod.every)]);
    const each = aggregations.map((item) => describeApplied(item) + (item.where ? ` where ${item.where}` : ""));
    const what = firstAndRest(each) || "One row";
    if (groupBy.length === 0) return `${what} over all rows`;
    const added = totals === "subtotals" && groupBy.length > 1 ? "subtotals" : "a grand total";
    return `${what} for each ${listed(groupBy)}${totals ? `, with ${added}` : ""}`;
  },
  describeForLog: ({ groupBy = [], aggregations = [] }) =>
    `Aggregate with ${counted(aggregations.length, "function")}; ${counted(groupBy.length, "group column")}`,
});
