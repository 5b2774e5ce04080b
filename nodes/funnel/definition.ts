import { checkCondition } from "../../engine/formula/compile.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { counted } from "../../engine/message-text.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { allOf, anyOf, type Expression, isPresent, ref } from "../../engine/plan/expressions.ts";
import { type Plan, project } from "../../engine/plan/steps.ts";
import type { Environment } from "../../engine/validation/environment.ts";
import { isError, present, Report } from "../../engine/validation/report.ts";
import type { Column } from "../../schemas/column-types.ts";
import { checkColumn, checkColumns, checkItems, MEASURE, NewNames } from "../shared/columns.ts";
import { inputTotalsQuestions, withTotalsFate } from "../shared/input-totals.ts";
import { keysOf } from "../shared/keys.ts";
import { describeWindowing } from "../shared/windows/windowing.ts";
import { type Funnel, funnelRows } from "./attempts.ts";
import { stepCounts } from "./counts.ts";
import { explainerOf } from "./explanations.ts";
import { fateIn } from "./fate.ts";
import { oddRowChecks } from "./odd-rows.ts";
import { type FunnelSettings, settings } from "./settings.ts";
import { checkWithin, describeWithin } from "./within.ts";

const MOST_DESCRIBED = 4;

/** Everything but the steps. */
function checkFunnel(settings: FunnelSettings, columns: readonly Column[], report: Report) {
  const { ignoreCase, attempt, totalRows } = settings;
  const keys = checkColumns(settings.partitionBy, columns, report.at("partitionBy"));
  const time = checkColumn(settings.time, columns, report.at("time"), MEASURE);
  const within = settings.within && checkWithin(settings.within, time, report.at("within"));
  return { keys, time, within, ignoreCase, attempt, totalRows };
}

/** As far as its conditions are finished, since how many reach a step does not depend on the later ones. */
function finishedPart(settings: FunnelSettings, { columns }: Plan, environment: Environment): Funnel | undefined {
  const report = new Report();
  const { time, ...rest } = checkFunnel(settings, columns, report);
  if (!time || report.problems.some(isError)) return undefined;
  const conditions: Expression[] = [];
  for (const step of settings.steps ?? []) {
    const condition = checkCondition(step.condition, { ...environment, columns, report });
    if (!condition || report.problems.some(isError)) break;
    conditions.push(condition);
  }
  return conditions.length > 0 ? { ...rest, time, conditions } : undefined;
}

export default defineNode({
  title: "Funnel",
  group: "Reshape",
  summary: "See how far each user gets through a series of steps",
  keywords: [
    "conversion",
    "drop-off",
    "dropoff",
    "abandoned cart",
    "checkout",
    "onboarding",
    "customer journey",
    "sequence of events",
    "followed by",
    "stages",
    "windowfunnel",
    "match_recognize",
  ],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context) {
    const { time, ...rest } = checkFunnel(settings, context.columns, context.report);
    const taken = new NewNames(rest.keys);
    const steps = checkItems(settings.steps, "step", context.report.at("steps"), (step, report) => ({
      name: taken.claim(step.name, report.at("name")),
      condition: checkCondition(step.condition, { ...context, report: report.at("condition") }),
    }));
    if (!time) return undefined;
    const funnel: Funnel = { ...rest, time, conditions: present(steps.map(({ condition }) => condition)) };
    const stepNames = present(steps.map(({ name }) => name));
    const countName = freeName("reached", [...namesOf(rest.keys), ...stepNames]);
    return { funnel, wording: { stepNames, countName, limit: settings.within && describeWithin(settings.within) } };
  },

  compile({ funnel, wording }, context) {
    const { input } = context;
    const shown = funnelRows(input, funnel);
    const names = [...namesOf(funnel.keys), ...wording.stepNames, wording.countName];
    const values = shown.columns.map((column, index) => ({ name: names[index] as string, value: ref(column) }));
    const takesPart = allOf([isPresent(ref(funnel.time)), anyOf(funnel.conditions)]);
    const meeting = { keys: keysOf(funnel.keys, funnel), conditions: [takesPart] };
    return {
      outputs: [project(shown, values)],
      checks: [...oddRowChecks(input, funnel), ...inputTotalsQuestions(context, meeting, funnel)],
      asksAboutTotals: true,
      fate: withTotalsFate([input], funnel, fateIn(funnel)),
      explainers: [explainerOf(input, funnel, wording)],
    };
  },

  probe(settings, [input], environment) {
    const funnel = finishedPart(settings, input, environment);
    return funnel && stepCounts(input, funnel);
  },

  describe({ steps = [], within, partitionBy, attempt }) {
    const names = steps.map(({ name }) => name || "…");
    const shown = names.length > MOST_DESCRIBED ? [names[0], counted(names.length - 2, "step"), names.at(-1)] : names;
    const limit = within ? ` within ${describeWithin(within)}` : "";
    const which = attempt === "first" ? " at the first attempt" : "";
    return `${shown.join(" → ") || "Steps"}${limit}${which}${describeWindowing({ partitionBy })}`;
  },
  describeForLog: ({ steps = [], partitionBy = [] }) =>
    `Funnel of ${counted(steps.length, "step")}; ${counted(partitionBy.length, "partition column")}`,
});
