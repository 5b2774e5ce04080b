import { z } from "zod";
import { names } from "../../schemas/json.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { ref } from "../../engine/plan/expressions.ts";
import { project } from "../../engine/plan/steps.ts";
import { type FramedCall, ROWS_SO_FAR, WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import { counted } from "../../engine/message-text.ts";
import { ANY, checkColumns } from "../shared/columns.ts";
import {
  windowingSettings,
  checkWindowing,
  withWindowColumns,
  describeWindowing,
  describeWindowingForLog,
  firstAndRest,
} from "../shared/windows/windowing.ts";
import { explanationText } from "../shared/windows/explanation-text.ts";

const settings = windowingSettings
  .pick({ partitionBy: true, sortBy: true, ignoreCase: true })
  .extend({ columns: names.optional(), direction: z.enum(["down", "up"]).optional() });
export type FillSettings = z.infer<typeof settings>;

const NEAREST = {
  down: { function: "last", frame: ROWS_SO_FAR },
  up: { function: "first", frame: { ...WHOLE_PARTITION, from: 0 } },
} as const;

export default defineNode({
  title: "Fill",
  group: "Windows",
  summary: "Replace blanks with the value above or below",
  keywords: ["fill down", "forward fill", "ffill", "carry", "blank", "null", "missing"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context) {
    const windowing = checkWindowing(settings, context);
    const report = context.report.at("columns");
    if (!settings.columns?.length) report.error("Choose the columns to fill.");
    const columns = checkColumns(settings.columns, context.columns, report, ANY);
    return { windowing, columns, direction: settings.direction ?? "down" };
  },

  compile({ windowing, columns, direction }, { input }) {
    const calls = columns.map((column) => {
      const call: FramedCall = { kind: "framed", ...NEAREST[direction], value: ref(column), ignoreNulls: true };
      return { name: column.name, call, explain: explanationText(call, "The nearest value") };
    });
    const [plan, filled, derivation] = withWindowColumns(input, windowing, calls);
    const values = input.columns.map((column) => ({
      name: column.name,
      value: filled.find(({ name }) => name === column.name)?.value ?? ref(column),
    }));
    return { outputs: [project(plan, values)], derivation };
  },

  describe: (settings) =>
    `Fill ${firstAndRest(settings.columns ?? []) || "…"} ${settings.direction ?? "down"}${describeWindowing(settings)}`,
  describeForLog: (settings) =>
    `Fill ${counted(settings.columns?.length ?? 0, "column")}; ${describeWindowingForLog(settings)}`,
});
