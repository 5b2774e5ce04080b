import { z } from "zod";
import { numeric } from "../../schemas/json.ts";
import { type Period, PERIODS } from "../../schemas/window.ts";
import { defineNode, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { counted } from "../../engine/message-text.ts";
import { call, firstOf, isPresent, kept, whole } from "../../engine/plan/expressions.ts";
import { project, repeat, values, withValue } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { NewNames } from "../shared/columns.ts";
import { checkBounds } from "./bounds.ts";
import { limited } from "./limits.ts";
import { sizeOf, valueAfter } from "./range.ts";

const settings = z.object({
  name: z.string().optional(),
  from: z.string().optional(),
  to: z.string().optional(),
  step: numeric.optional(),
  period: z.enum(PERIODS).optional(),
});
export type GenerateRowsSettings = z.infer<typeof settings>;

/** A plan needs a column, which the output leaves out. */
const ONE_ROW = values([{ name: "row", type: INTEGER }], [["1"]]);

function checkStep(step = 1, report: Report): number | undefined {
  if (step === 0) return report.error("A step of 0 would never reach the end; use one such as 1, or -1 to count down.");
  return Number.isSafeInteger(step) ? step : report.error(`The step must be a whole number, such as 1, not ${step}.`);
}

const bare = (formula = "…"): string => formula.replace(/^\s*(?:date|timestamp|duration)?\s*'([^']*)'\s*$/i, "$1");

function describeStep(step: number, period: Period | undefined): string {
  const size = Math.abs(step);
  if (period) return `, every ${size === 1 ? period : counted(size, period)}${step < 0 ? " backwards" : ""}`;
  return step === 1 ? "" : `, in steps of ${step}`;
}

const describeRange = ({ from, to, step = 1, period }: GenerateRowsSettings): string =>
  `from ${bare(from)} to ${bare(to)}${describeStep(step, period)}`;

export default defineNode({
  title: "Generate Rows",
  group: "Reshape",
  summary: "Make a row for each number or date in a range",
  keywords: [
    "sequence",
    "series",
    "range",
    "generate_series",
    "create date&time range",
    "counter",
    "clone row",
    "one row to many",
    "repeat",
    "expand",
    "calendar",
    "date spine",
  ],
  inputs: [{ label: "Input", isOptional: true }],
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context) {
    const { columns, report } = context;
    const name = new NewNames(columns).claim(settings.name, report.at("name"));
    const bounds = checkBounds(settings, context);
    const step = checkStep(settings.step, report.at("step"));
    return name && bounds && step
      ? { name, ...bounds, step, period: settings.period, words: describeRange(settings) }
      : undefined;
  },

  compile({ name, step, period, words, ...bounds }, { inputs: [input] }) {
    const [started, from] = withValue(input ?? ONE_ROW, bounds.from);
    const [ended, to] = withValue(started, bounds.to);
    const range = { from, to, step, period };
    const [sized, size] = withValue(ended, sizeOf(range));
    const { rows, times, check } = limited(sized, size, range, !!input);
    const [repeated, place] = repeat(rows, times);
    const value = valueAfter(call("subtract", INTEGER, place, whole(1)), range);
    const output = project(repeated, [
      ...(input?.columns ?? []).map(kept),
      { name, value: firstOf(value.type, [[isPresent(size), value]]) },
    ]);
    return {
      outputs: [output],
      checks: [check],
      wording: ({ column, cells }) =>
        column !== name
          ? undefined
          : cells.get(name) === null
            ? `There is no range ${words}, so it is null.`
            : `One of the values ${words}.`,
    };
  },

  describe: (settings) => `${settings.name ?? "…"} ${describeRange(settings)}`,
  describeForLog: ({ period }) => `Generate a row for each ${period ?? "integer"} in a range`,
});
