import { z } from "zod";
import type { Column } from "../../schemas/column.ts";
import { names } from "../../schemas/json.ts";
import { checkCondition } from "../../engine/formula/compile.ts";
import { type DataCheck, defineNode, ONE_INPUT } from "../../engine/graph/contract.ts";
import {
  call,
  type Expression,
  firstOf,
  isPresent,
  isTrue,
  kept,
  literal,
  not,
  test,
  TRUE,
} from "../../engine/plan/expressions.ts";
import {
  aggregate,
  filter,
  keep,
  type Plan,
  project,
  withRowNumbers,
  withValue,
  withWindows,
} from "../../engine/plan/steps.ts";
import { freeName, namesOf, TEXT } from "../../engine/plan/types.ts";
import { WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import { counted, listed, quote } from "../../engine/words.ts";
import { checkColumns, checkItems } from "../shared/columns.ts";
import { caseSettings, keysOf } from "../shared/keys.ts";
import { checkWithdrawal, withoutGroups } from "./withdrawal.ts";

const settings = caseSettings.extend({
  rules: z.array(z.object({ condition: z.string().optional(), message: z.string().optional() })).optional(),
  correlationKey: names.optional(),
  withdrawFrom: z.string().optional(),
  failRun: z.boolean().optional(),
});
export type CheckSettings = z.infer<typeof settings>;

interface Checked {
  /** The message of the first rule that a row fails, else null. */
  readonly failure: Expression;
  readonly keys: readonly Column[];
  readonly settings: CheckSettings;
}

/** A row that passes by itself takes the reason of its group's first failed row. */
function withReasons(input: Plan, { failure, keys, settings }: Checked): [Plan, Expression] {
  const [judged, own] = withValue(input, failure);
  if (keys.length === 0) return [judged, own];
  const [grouped, [shared]] = withWindows(judged, { partitionBy: keysOf(keys, settings), orderBy: [] }, [
    { kind: "framed", function: "first", value: own, ignoreNulls: true, frame: WHOLE_PARTITION },
  ]);
  return [grouped, call("coalesce", TEXT, own, shared)];
}

/** One row when any fails: how many, and the first one's number and reason. */
function failureSummary(rows: Plan, failure: Expression): Plan {
  const [numbered, place] = withRowNumbers(rows);
  const [failed, constant] = withValue(filter(numbered, isPresent(failure)), TRUE);
  return aggregate(
    failed,
    [constant],
    [
      { name: "count", aggregate: { function: "count", value: TRUE } },
      { name: "row", aggregate: { function: "min", value: place } },
      { name: "reason", aggregate: { function: "first", value: failure } },
    ],
  );
}

const failing = (rows: Plan, failure: Expression, path: string, ending: string): DataCheck => ({
  severity: "warning",
  path,
  offenders: failureSummary(rows, failure),
  message: ([count, row, reason]) =>
    `${counted(Number(count), "row fails", "rows fail")} a rule${ending}; the first is row ${row}: ${quote(reason ?? "")}.`,
});

export default defineNode({
  title: "Check",
  group: "Transform",
  summary: "Set aside the rows that break a rule, or stop the run",
  keywords: ["validate", "assert", "rule", "quality", "reject", "test", "correlation"],
  inputs: ONE_INPUT,
  outputs: [{ label: "Passed" }, { name: "rejected", label: "Rejected" }],
  settings,
  nodeSettings: ["withdrawFrom"],
  guardsRun: ({ failRun }) => failRun === true,

  validate(settings, context): Checked {
    const { columns, report } = context;
    const rules = checkItems(settings.rules, "rule", report.at("rules"), (rule, report) => {
      const condition = checkCondition(rule.condition, { ...context, report: report.at("condition") });
      const message = rule.message?.trim() ? rule.message : `Not true: ${rule.condition}`;
      return condition && ([not(isTrue(condition)), literal(message, TEXT)] as const);
    });
    const keys = checkColumns(settings.correlationKey, columns, report.at("correlationKey"));
    if (settings.withdrawFrom !== undefined) {
      const place = report.at("withdrawFrom");
      if (!settings.correlationKey?.length) place.error('Withdrawing rows needs a "correlationKey" to find them by.');
      checkWithdrawal(settings.withdrawFrom, keys, { ...context, report: place });
    }
    return { failure: firstOf(TEXT, rules), keys, settings };
  },

  compile(checked, { input, recomputed }) {
    const { failure, keys, settings } = checked;
    const [judged, reason] = withReasons(input, checked);
    const rejected = project(filter(judged, isPresent(reason)), [
      ...input.columns.map(kept),
      { name: freeName("reason", namesOf(input.columns)), value: reason },
    ]);
    const checks = settings.failRun
      ? [{ ...failing(input, failure, "failRun", ", which stops a run"), stopsRun: true }]
      : [];
    if (settings.withdrawFrom === undefined)
      return { outputs: [keep(filter(judged, test("is_null", reason)), input.columns), rejected], checks };

    const failed = keep(filter(input, isPresent(failure)), keys);
    const withdraw = (rows: Plan): Plan => withoutGroups(rows, failed, keys, settings);
    // Withdrawn again at the end, since a failed key can also come by another branch.
    const passed = withdraw(recomputed(settings.withdrawFrom, withdraw));
    const ending = " only after the others are withdrawn, and rules are not applied a second time";
    return { outputs: [passed, rejected], checks: [...checks, failing(passed, failure, "withdrawFrom", ending)] };
  },

  describe({ rules = [], correlationKey = [] }) {
    const what = rules.length === 1 ? (rules[0]?.condition ?? "…") : counted(rules.length, "rule");
    return what + (correlationKey.length ? `, for each whole ${listed(correlationKey)}` : "");
  },
  describeForLog: ({ rules = [], correlationKey = [] }) =>
    `Check with ${counted(rules.length, "rule")}; ${counted(correlationKey.length, "key column")}`,
});
