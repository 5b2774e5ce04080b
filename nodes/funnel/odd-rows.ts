// Rows that meet a step, but lack what places them in an attempt.
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { listed, quote } from "../../engine/message-text.ts";
import { allOf, anyOf, type Expression, isPresent, ref, test } from "../../engine/plan/expressions.ts";
import { type Plan, withRowNumbers } from "../../engine/plan/steps.ts";
import { withoutTotalRows } from "../../engine/plan/total-rows.ts";
import { oddRowsWarning } from "../shared/odd-rows.ts";
import type { Funnel } from "./attempts.ts";

export function oddRowChecks(input: Plan, { keys, time, conditions }: Funnel): DataCheck[] {
  const [numbered, row] = withRowNumbers(input);
  const given = { rows: withoutTotalRows(numbered), row };
  const meeting = (...tests: Expression[]): Expression => allOf([...tests, anyOf(conditions)]);
  const untimed = oddRowsWarning(
    given,
    meeting(test("is_null", ref(time))),
    "time",
    (rows) => `${quote(time.name)} is null in ${rows}, so the step that is met there is in no attempt.`,
  );
  if (keys.length === 0) return [untimed];
  const names = listed(
    keys.map(({ name }) => quote(name)),
    "or",
  );
  const unnamed = oddRowsWarning(
    given,
    meeting(isPresent(ref(time)), anyOf(keys.map((key) => test("is_null", ref(key))))),
    "partitionBy",
    (rows) =>
      `${names} is null in ${rows}. Nulls count as one value, so strangers' steps may make one attempt; filter such rows out unless they belong together.`,
  );
  return [untimed, unnamed];
}
