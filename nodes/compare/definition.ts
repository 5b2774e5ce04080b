import { z } from "zod";
import type { Change } from "../../schemas/changes.ts";
import { names, numeric } from "../../schemas/json.ts";
import { set } from "../../engine/document/changes.ts";
import { defineNode } from "../../engine/graph/node-definition.ts";
import { counted, listed } from "../../engine/message-text.ts";
import type { Plan } from "../../engine/plan/steps.ts";
import { isError, Report } from "../../engine/validation/report.ts";
import { renamingInPlace } from "../select/renaming.ts";
import { caseSettings } from "../shared/keys.ts";
import { firstAndRest } from "../shared/windows/windowing.ts";
import { type Comparison, compared, oneRowEachKey } from "./comparison.ts";
import { candidateCounts, statusCounts } from "./key-counts.ts";
import { checkCompared, checkIgnored, checkKeys, type Sides } from "./pairing.ts";
import { wordingOf } from "./wording.ts";

const settings = caseSettings.extend({
  keys: names.optional(),
  ignore: names.optional(),
  tolerance: numeric.optional(),
});
export type CompareSettings = z.infer<typeof settings>;

function checkComparison(settings: CompareSettings, sides: Sides, report: Report): Comparison {
  const { keys = [], ignore = [], tolerance = 0, ignoreCase } = settings;
  const matched = checkKeys(keys, sides, report.at("keys"));
  checkIgnored(ignore, keys, sides, report.at("ignore"));
  if (tolerance < 0) report.at("tolerance").error(`The tolerance must be 0 or more, such as 0.01, not ${tolerance}.`);
  return {
    keys: matched,
    compared: checkCompared([...keys, ...ignore], sides, report.at("inputs")),
    tolerance,
    ignoreCase,
  };
}

export const swapped = (inputs: readonly (string | null)[]): Change[] => [
  set(["inputs", 0], inputs[1] ?? null),
  set(["inputs", 1], inputs[0] ?? null),
];

export default defineNode({
  title: "Compare",
  group: "Combine",
  summary: "Find the rows that were added, removed or changed",
  keywords: [
    "diff",
    "difference",
    "what changed",
    "delta",
    "versions",
    "snapshot",
    "reconcile",
    "merge rows",
    "table difference finder",
    "spreadsheet compare",
    "expect equal",
  ],
  inputs: [{ label: "Old" }, { label: "New" }],
  outputs: [{ label: "Status" }, { name: "changes", label: "Changes" }],
  settings,
  swapInputs: (_, inputs) => swapped(inputs),
  renamingNode: (columns, names) => ({ type: "select", ...renamingInPlace(columns, names) }),

  validate: (settings, { inputs: [old = [], fresh = []], report }) => checkComparison(settings, [old, fresh], report),

  compile(comparison, { input: old, inputs }) {
    const fresh = inputs[1] as Plan;
    return {
      outputs: compared(old, fresh, comparison),
      wording: (facts) => wordingOf(comparison, facts),
      checks: [oneRowEachKey(old, "old", comparison), oneRowEachKey(fresh, "new", comparison)],
    };
  },

  probe(settings, [old, fresh]) {
    if (!fresh) return undefined;
    if (!settings.keys?.length) return candidateCounts(old, fresh);
    const report = new Report();
    const comparison = checkComparison(settings, [old.columns, fresh.columns], report);
    return report.problems.some(isError) ? undefined : statusCounts(old, fresh, comparison);
  },

  describe: ({ keys = [], ignore = [], tolerance }) =>
    `Changes by ${listed(keys) || "…"}${ignore.length ? `, ignoring ${firstAndRest(ignore)}` : ""}${tolerance ? `, within ${tolerance}` : ""}`,
  describeForLog: ({ keys = [] }) => `Compare two inputs by ${counted(keys.length, "key")}`,
});
