import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { names, numeric } from "../../schemas/json.ts";
import { type Period, PERIODS } from "../../schemas/window.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import type { ExplanationFacts } from "../../engine/graph/node-insights.ts";
import type { Report } from "../../engine/validation/report.ts";
import { periodsLater, secondsIn } from "../../engine/plan/calendar.ts";
import { widened } from "../../engine/plan/conversions.ts";
import {
  allOf,
  anyOf,
  ascending,
  call,
  type Expression,
  firstOf,
  isPresent,
  kept,
  literal,
  ref,
  test,
  whole,
} from "../../engine/plan/expressions.ts";
import { project, withWindows } from "../../engine/plan/steps.ts";
import {
  commonType,
  DURATION,
  INTEGER,
  isDuration,
  isEmpty,
  NUMBER,
  TIMESTAMP,
  withoutCaveat,
} from "../../engine/plan/type-rules.ts";
import { type FramedCall, ROWS_SO_FAR, type WindowCall } from "../../engine/plan/windows.ts";
import { counted } from "../../engine/message-text.ts";
import { inSeconds } from "../../engine/plan/duration-arithmetic.ts";
import { tracedTo } from "../../engine/plan/provenance.ts";
import { checkColumn, checkColumns, countedIn, NewNames, TEMPORAL, type TypeConstraint } from "../shared/columns.ts";
import { caseSettings, keysOf } from "../shared/keys.ts";
import { checkWhole } from "../shared/values.ts";
import { describeWindowing } from "../shared/windows/windowing.ts";
import { oddEndsHints } from "./hints.ts";

const gap = z.object({ amount: numeric.optional(), unit: z.enum(PERIODS).optional() });
const settings = caseSettings.extend({
  partitionBy: names.optional(),
  column: z.string().optional(),
  endColumn: z.string().optional(),
  gap: gap.optional(),
  name: z.string().optional(),
});
export type SessionizeSettings = z.infer<typeof settings>;

/** No two dates are this many months apart, and a larger number would overflow when added to one. */
const MOST_MONTHS = 120_000;

type GapTest = (previous: Expression, own: Expression) => Expression;

const secondsBetween = (from: Expression, to: Expression): Expression =>
  isDuration(to.type)
    ? inSeconds(call("subtract", to.type, to, from))
    : call("seconds_between", NUMBER, widened(from, TIMESTAMP), widened(to, TIMESTAMP));

function checkGap({ amount, unit }: z.infer<typeof gap> = {}, report: Report): GapTest | undefined {
  if (!unit) report.at("unit").error("Choose what the gap is counted in.");
  const seconds = unit ? secondsIn(unit) : 1;
  if (unit && seconds === undefined) {
    const count = checkWhole(amount, 0, `The number of ${unit}s`, report.at("amount"));
    return (previous, own) =>
      test("greater", own, periodsLater(previous, whole(Math.min(count ?? 0, MOST_MONTHS)), unit));
  }
  if (amount === undefined || amount < 0)
    return report.at("amount").error(`The gap must be 0 or more${amount === undefined ? "" : `, not ${amount}`}.`);
  // To the microsecond, as timestamps are: 0.1 hours is otherwise a hair over 360 seconds.
  const longest = literal((amount * (seconds ?? 1)).toFixed(6), NUMBER);
  return (previous, own) => test("greater", secondsBetween(previous, own), longest);
}

const DURATIONS: TypeConstraint = {
  accepts: (type) => isEmpty(type) || isDuration(type),
  need: "durations",
  standIn: DURATION,
};

/** An end is of the same family as its start. */
export const endsOf = (start: Column | undefined, unit: Period | undefined): TypeConstraint =>
  !start || isEmpty(start.type) ? countedIn(unit) : isDuration(start.type) ? DURATIONS : TEMPORAL;

/** A row's start and end, in one type. */
function intervalOf(start: Column, end: Column | undefined): { time: Expression; end?: Expression } {
  if (!end) return { time: ref(start) };
  const type = withoutCaveat(commonType(start.type, end.type) ?? start.type);
  const typed = (column: Column): Expression =>
    isEmpty(column.type)
      ? ref({ ...column, type: { ...type, caveat: column.type.caveat } })
      : widened(ref(column), type);
  return { time: typed(start), end: typed(end) };
}

/** The time that a row's pause is measured from. A row without an end ends as it starts. */
const pauseStart = (time: Expression, end: Expression | undefined): WindowCall =>
  end
    ? {
        kind: "framed",
        function: "max",
        value: call("coalesce", time.type, end, time),
        frame: { ...ROWS_SO_FAR, to: -1 },
      }
    : { kind: "offset", value: time, offset: -1 };

export const describeGap = ({ gap }: SessionizeSettings): string => counted(gap?.amount ?? 0, gap?.unit ?? "minute");

export default defineNode({
  title: "Sessionize",
  group: "Windows",
  summary: "Number sessions or streaks that a pause breaks",
  keywords: [
    "session",
    "visit",
    "streak",
    "gaps and islands",
    "consecutive",
    "inactivity",
    "overlapping intervals",
    "merge date ranges",
  ],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, { columns, report }) {
    const partitionBy = keysOf(checkColumns(settings.partitionBy, columns, report.at("partitionBy")), settings);
    const column = checkColumn(settings.column, columns, report.at("column"), countedIn(settings.gap?.unit));
    const end =
      settings.endColumn === undefined
        ? undefined
        : checkColumn(settings.endColumn, columns, report.at("endColumn"), endsOf(column, settings.gap?.unit));
    const isAfterGap = checkGap(settings.gap, report.at("gap"));
    const name = new NewNames(columns).claim(settings.name, report.at("name"));
    if (!column || !isAfterGap || !name) return undefined;
    return { partitionBy, ...intervalOf(column, end), endName: end?.name, isAfterGap, name };
  },

  compile({ partitionBy, time, end, endName, isAfterGap, name }, { input }) {
    const spec = { partitionBy, orderBy: [ascending(time)] };
    const [paired, [previous]] = withWindows(input, spec, [pauseStart(time, end)]);
    const starts = anyOf([test("is_null", previous), isAfterGap(previous, time)]);
    const counting: FramedCall = {
      kind: "framed",
      function: "count",
      value: time,
      where: allOf([isPresent(time), starts]),
      frame: ROWS_SO_FAR,
    };
    const [numbered, [session]] = withWindows(paired, spec, [counting]);
    const explain = ({ value, count }: ExplanationFacts): string =>
      value === null
        ? "A row without a time is in no session."
        : `${counted(count, "row has", "rows have")} begun a session so far${endName ? `, by starting more than the gap after every earlier ${endName}` : ""}.`;
    // A row without a time is in no session, so no rows are behind it either.
    const when = isPresent(time);
    const value = tracedTo(firstOf(INTEGER, [[when, session]]), [{ value: session, when }]);
    const apart = { ...spec, partitionBy: [...partitionBy, test("is_null", time)] };
    return {
      outputs: [project(numbered, [...input.columns.map(kept), { name, value }])],
      derivation: { rows: paired, spec: apart, columns: [{ name, call: counting, explain }] },
      hints: () => (end && endName ? oddEndsHints(input, time, end, endName) : []),
    };
  },

  describe(settings) {
    const { name = "session", column = "…", endColumn, gap, partitionBy } = settings;
    const rule = !endColumn
      ? `A new ${name} after ${describeGap(settings)}`
      : gap?.amount
        ? `A new ${name} ${describeGap(settings)} after the latest ${endColumn}`
        : `One ${name} for overlapping intervals of ${column} to ${endColumn}`;
    return rule + describeWindowing({ partitionBy });
  },
  describeForLog: ({ partitionBy = [] }) => `Sessionize; ${counted(partitionBy.length, "partition column")}`,
});
