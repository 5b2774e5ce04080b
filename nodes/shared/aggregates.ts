import { z } from "zod";
import type { Column } from "../../schemas/column.ts";
import { numeric } from "../../schemas/json.ts";
import type { ValidationContext } from "../../engine/graph/contract.ts";
import type { Report } from "../../engine/graph/report.ts";
import { ref, whole } from "../../engine/plan/expressions.ts";
import type { Aggregate, AggregateFunction } from "../../engine/plan/windows.ts";
import { quote } from "../../engine/words.ts";
import { checkColumn } from "./columns.ts";
import { FUNCTION_NAMES, type FunctionInfo, type FunctionName, FUNCTIONS, takesFrame } from "./functions.ts";
import { checkWhole } from "./values.ts";

export const aggregateSettings = z.object({
  name: z.string().optional(),
  function: z.enum(FUNCTION_NAMES).optional(),
  column: z.string().optional(),
  n: numeric.optional(),
  p: numeric.optional(),
  ignoreNulls: z.boolean().optional(),
  minValues: numeric.optional(),
});
export type AggregateSettings = z.infer<typeof aggregateSettings>;

/** Which functions each optional setting belongs to. */
const BELONGS: Record<string, (info: FunctionInfo, name: FunctionName) => boolean> = {
  n: ({ n }) => n !== undefined,
  p: (_, name) => name === "percentile",
  ignoreNulls: ({ family }) => family === "pick" || family === "offset",
  default: ({ family }) => family === "offset",
  minValues: takesFrame,
  frame: takesFrame,
};

/** The optional settings that mean nothing to a function. */
export function foreignSettings(name: FunctionName): string[] {
  return Object.keys(BELONGS).filter((key) => !BELONGS[key]?.(FUNCTIONS[name], name));
}

/** A setting that would change the answer is an error where it cannot be honoured; a harmless one is a warning. */
export function checkForeignSettings(name: FunctionName, settings: Record<string, unknown>, report: Report): void {
  for (const key of foreignSettings(name)) {
    if (settings[key] === undefined) continue;
    if (key === "frame" || key === "minValues") report.at(key).error(`${quote(name)} takes no ${quote(key)}.`);
    else report.at(key).warn(`${quote(key)} has no effect on ${quote(name)}.`);
  }
}

/** The function's column, which it must have exactly when it takes one. */
export function checkFunctionColumn(
  name: FunctionName,
  given: string | undefined,
  columns: readonly Column[],
  report: Report,
): Column | undefined {
  const { column: suitable, columnIsOptional } = FUNCTIONS[name];
  if (given === undefined)
    return suitable && !columnIsOptional ? report.error(`Choose a column for ${quote(name)}.`) : undefined;
  if (!suitable) return report.error(`${quote(name)} takes no column, but ${quote(given)} is given.`);
  return checkColumn(given, columns, report, suitable);
}

function checkParameter(name: FunctionName, { n, p }: AggregateSettings, report: Report): number | undefined {
  if (name === "median") return 0.5;
  if (name === "nth") return checkWhole(n, 1, 'The row "n"', report.at("n"));
  if (name !== "percentile") return undefined;
  if (p !== undefined && p >= 0 && p <= 1) return p;
  return report
    .at("p")
    .error(`The percentile "p" must be from 0 to 1, such as 0.9${p === undefined ? "" : `, not ${p}`}.`);
}

/** For a function that takes a frame. */
export function checkAggregate(
  name: FunctionName,
  settings: AggregateSettings,
  column: Column | undefined,
  { report }: ValidationContext,
): Aggregate {
  const { ignoreNulls, minValues } = settings;
  return {
    function: name === "median" ? "percentile" : (name as AggregateFunction),
    // A count without a column counts a value that every row has.
    value: column ? ref(column) : whole(1),
    parameter: checkParameter(name, settings, report),
    ignoreNulls,
    minValues: minValues === undefined ? undefined : checkWhole(minValues, 0, '"minValues"', report.at("minValues")),
  };
}
