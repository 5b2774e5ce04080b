import { z } from "zod";
import type { Cell, Column } from "../../schemas/column.ts";
import { names, numeric } from "../../schemas/json.ts";
import { type Compiled, type DataCheck, defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/contract.ts";
import type { Fix } from "../../engine/graph/insights.ts";
import { anyOf, type Expression, kept, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { filter, keep, type Plan, project, withWindows } from "../../engine/plan/steps.ts";
import { type OffsetCall, ROWS_SO_FAR } from "../../engine/plan/windows.ts";
import { counted, listed, quote } from "../../engine/words.ts";
import { checkColumn, checkColumns, checkNewColumns } from "../shared/columns.ts";
import { caseSettings, keysOf, quoteCell } from "../shared/keys.ts";
import { checkWhole } from "../shared/values.ts";
import { derivationOf, firstAndRest } from "../shared/windows/arrangement.ts";

const analyticFunction = z.object({
  name: z.string().optional(),
  subject: z.string().optional(),
  type: z.enum(["lead", "lag"]).optional(),
  n: numeric.optional(),
});
const settings = caseSettings.extend({ groupBy: names.optional(), functions: z.array(analyticFunction).optional() });
export type AnalyticFunction = z.infer<typeof analyticFunction>;
export type AnalyticQuerySettings = z.infer<typeof settings>;

const INPUT_ORDER = { partitionBy: [], orderBy: [] };

/** Marks each row that is the first, or whose keys differ from those of the row before it. */
function markRunStarts(input: Plan, keys: readonly Expression[]): [Plan, Expression] {
  const compared = [TRUE, ...keys];
  const [plan, previous] = withWindows(
    input,
    INPUT_ORDER,
    compared.map((value): OffsetCall => ({ kind: "offset", value, offset: -1 })),
  );
  return [plan, anyOf(previous.map((value, index) => test("distinct", value, compared[index] as Expression)))];
}

function returningKey(runStarts: Plan, keys: readonly Column[], compared: readonly Expression[]): DataCheck {
  const spec = { partitionBy: compared, orderBy: [] };
  const [numbered, [run]] = withWindows(runStarts, spec, [{ kind: "ranking", function: "row_number" }]);
  return {
    severity: "warning",
    path: "groupBy",
    offenders: keep(filter(numbered, test("greater", run, whole(1))), keys),
    message: (values) =>
      `The input is not sorted by ${listed(keys.map(({ name }) => quote(name)))}: ${values.map(quoteCell).join(", ")} comes back after other rows and starts a new group, so put a Sort first if that is not what you mean.`,
  };
}

export default defineNode({
  title: "Analytic Query",
  group: "Windows",
  summary: "Lead and lag within runs of consecutive rows, as in Apache Hop",
  keywords: ["lead", "lag", "hop", "kettle", "pentaho", "consecutive"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate({ groupBy, functions, ignoreCase }, { columns, report }) {
    const keys = checkColumns(groupBy, columns, report.at("groupBy"));
    const calls = checkNewColumns(
      functions,
      "function",
      { columns, report: report.at("functions") },
      (item, report) => {
        const type = item.type ?? report.at("type").error("Choose lead or lag.");
        const subject = checkColumn(item.subject, columns, report.at("subject"));
        const rows = checkWhole(item.n, 0, 'The number of rows "n"', report.at("n"));
        if (!type || !subject || rows === undefined) return undefined;
        const call: OffsetCall = { kind: "offset", value: ref(subject), offset: type === "lag" ? -rows : rows };
        return { call };
      },
    );
    return { keys, ignoreCase, compared: keysOf(keys, { ignoreCase }), calls };
  },

  compile({ keys, ignoreCase, compared, calls }, { input }) {
    const within = (rows: Plan, partitionBy: Expression[]): Compiled => {
      const spec = { partitionBy, orderBy: [] };
      const [plan, values] = withWindows(
        rows,
        spec,
        calls.map(({ call }) => call),
      );
      const output = project(plan, [
        ...input.columns.map(kept),
        ...calls.map(({ name }, index) => ({ name, value: values[index] as Expression })),
      ]);
      return { outputs: [output], derivation: derivationOf(rows, spec, calls) };
    };
    if (keys.length === 0) return within(input, []);
    const [marked, startsRun] = markRunStarts(input, compared);
    const [numbered, [run]] = withWindows(marked, INPUT_ORDER, [
      { kind: "framed", function: "count", value: TRUE, where: startsRun, frame: ROWS_SO_FAR },
    ]);
    const check = returningKey(filter(marked, startsRun), keys, compared);
    const sortBy = keys.map(({ name }) => ({ column: name, direction: "asc" }));
    const fix: Fix = {
      kind: "insertBefore",
      label: "Sort first",
      node: { type: "sort", sortBy, ...(ignoreCase && { ignoreCase }) },
    };
    const hint = {
      evidence: check.offenders,
      advise: (first: readonly Cell[]) => ({ message: check.message(first), fix }),
    };
    return { ...within(numbered, [run]), checks: [check], hints: () => [hint] };
  },

  describe({ groupBy = [], functions = [] }) {
    const each = functions.map(
      ({ type, subject = "…", n = 1 }) => `${type === "lag" ? "Lag" : "Lead"} ${subject} by ${n}`,
    );
    return firstAndRest(each) + (groupBy.length ? ` in runs of ${listed(groupBy)}` : "");
  },
  describeForLog: ({ groupBy = [], functions = [] }) =>
    `Analytic Query with ${counted(functions.length, "function")}; ${counted(groupBy.length, "group column")}`,
});
