import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { names, numeric, scalar } from "../../schemas/json.ts";
import { type Period, PERIODS } from "../../schemas/window.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT, type ValidationContext } from "../../engine/graph/node-definition.ts";
import { isTimeOfDay } from "../../engine/plan/calendar.ts";
import { ascending, type Expression, ref } from "../../engine/plan/expressions.ts";
import { sort, union } from "../../engine/plan/steps.ts";
import { isEmpty, TIMESTAMP } from "../../engine/plan/type-rules.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { checkEvery, describeBucket } from "../shared/buckets.ts";
import { checkColumn, checkColumns, checkNoRepeats, countedIn } from "../shared/columns.ts";
import { caseSettings, keysOf } from "../shared/keys.ts";
import { checkValue } from "../shared/values.ts";
import { describeWindowing } from "../shared/windows/windowing.ts";
import { checkBound, describeBounds } from "./bounds.ts";
import { addedRows, type Filling, gapsOf } from "./gaps.ts";
import { earlyEndsHint } from "./hints.ts";

const settings = caseSettings.extend({
  partitionBy: names.optional(),
  column: z.string().optional(),
  period: z.enum(PERIODS).optional(),
  every: numeric.optional(),
  from: z.string().optional(),
  to: z.string().optional(),
  values: z.array(z.object({ column: z.string().optional(), value: scalar.optional() })).optional(),
});
export type FillPeriodsSettings = z.infer<typeof settings>;

function checkValues(settings: FillPeriodsSettings, { columns, report }: ValidationContext): Filling["values"] {
  const { values = [], partitionBy = [] } = settings;
  const checked = new Map<string, Expression>();
  checkNoRepeats(
    values.map(({ column }) => column),
    (index) => report.at("values", index, "column"),
  );
  values.forEach((item, index) => {
    const place = report.at("values", index);
    const column = checkColumn(item.column, columns, place.at("column"));
    if (column && [settings.column, ...partitionBy].includes(column.name))
      place.at("column").error(`An added row has its ${quote(column.name)} already.`);
    const value = column && checkValue(item.value, column, place.at("value"));
    if (value) checked.set(column.name, value);
  });
  return checked;
}

/** A column without values is taken for timestamps where the period needs them. */
const holding = (date: Column, period: Period): Column =>
  isEmpty(date.type) && isTimeOfDay(period) ? { ...date, type: { ...TIMESTAMP, caveat: date.type.caveat } } : date;

export default defineNode({
  title: "Fill Periods",
  group: "Windows",
  summary: "Add a row for each missing day, week or month",
  keywords: ["gaps", "missing dates", "densify", "calendar", "resample", "complete", "scaffold", "date spine", "churn"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context): Filling | undefined {
    const { columns, report, calendar } = context;
    const partition = checkColumns(settings.partitionBy, columns, report.at("partitionBy"));
    const date = checkColumn(settings.column, columns, report.at("column"), countedIn(settings.period));
    if (date && partition.includes(date))
      report.at("column").error(`${quote(date.name)} cannot be both the date and a partition column.`);
    const period = settings.period ?? report.at("period").error("Choose a period.");
    if (period && date?.type.kind === "date" && !isEmpty(date.type) && isTimeOfDay(period))
      report.at("period").error(`${quote(date.name)} is a date, which has no ${period}s.`);
    const every = period && checkEvery(settings.every, period, report.at("every"));
    const from = checkBound(settings.from, date, { ...context, report: report.at("from") });
    const to = checkBound(settings.to, date, { ...context, report: report.at("to") });
    const values = checkValues(settings, context);
    if (!date || !period || !every) return undefined;
    const keys = keysOf(partition, settings);
    return { partition, keys, date: holding(date, period), period, every, calendar, from, to, values };
  },

  compile(filling, { input }) {
    const gaps = gapsOf(input, filling);
    const rows = union([input, ...gaps.map((each) => addedRows(input, each, filling))]);
    return {
      outputs: [sort(rows, [...filling.keys, ref(filling.date)].map(ascending))],
      checks: gaps.map(({ check }) => check),
      wording: ({ inputs: [own] }) =>
        own?.rowCount
          ? undefined
          : `This row was added for a missing ${filling.every > 1 ? `bucket of ${describeBucket(filling.period, filling.every)}` : filling.period}.`,
      hints: () => earlyEndsHint(input, filling),
    };
  },

  describe: ({ period, every, column = "…", partitionBy, from, to }) =>
    `Every ${period ? describeBucket(period, every) : "period"} of ${column}${describeWindowing({ partitionBy })}${describeBounds(from, to)}`,
  describeForLog: ({ period = "period", partitionBy = [] }) =>
    `Fill each missing ${period}; ${counted(partitionBy.length, "partition column")}`,
});
