import { z } from "zod";
import type { Column } from "../../schemas/column.ts";
import { type JsonScalar, names, scalar } from "../../schemas/json.ts";
import { shown } from "../../engine/document/issues.ts";
import { type DataCheck, defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/contract.ts";
import type { Report } from "../../engine/graph/report.ts";
import { anyOf, ascending, type Expression, literal, not, ref, test } from "../../engine/plan/expressions.ts";
import { aggregate, filter, keep, limit, type Plan, sort } from "../../engine/plan/steps.ts";
import { cellOf, expectation } from "../../engine/plan/values.ts";
import { counted, listed, quote } from "../../engine/words.ts";
import { aggregateSettings, checkGroupAggregate } from "../shared/aggregates.ts";
import { checkColumn, checkColumns, checkItems, NewNames, NOT_LIST } from "../shared/columns.ts";
import { describeFunction, FUNCTIONS } from "../shared/functions.ts";
import { caseSettings, folded, keysOf, quoteCell, shownKeys } from "../shared/keys.ts";

const settings = caseSettings.extend({
  ...aggregateSettings.pick({ function: true, n: true, p: true }).shape,
  groupBy: names.optional(),
  namesFrom: z.string().optional(),
  valuesFrom: z.string().optional(),
  prefix: z.string().optional(),
  names: z.array(scalar).optional(),
});
export type PivotSettings = z.infer<typeof settings>;

/** The form lists no more values than this. */
export const MOST_NAMES = 1000;

/** The column that a value's rows go to. */
export const headingOf = (value: JsonScalar): string => (String(value).trim() ? String(value) : "(empty)");

function checkName(value: JsonScalar, source: Column, report: Report): Expression | undefined {
  const cell = cellOf(source.type.kind === "text" && value !== null ? String(value) : value, source.type);
  if (cell !== undefined) return literal(cell, source.type);
  return report.error(
    `${shown(value)} cannot be a value of ${quote(source.name)}, which holds ${expectation(source.type)}.`,
  );
}

function unlistedValue(input: Plan, source: Column, matches: readonly Expression[]): DataCheck {
  return {
    severity: "warning",
    path: "names",
    offenders: keep(filter(input, not(anyOf(matches))), [source]),
    message: ([value]) =>
      `${quote(source.name)} has the value ${quoteCell(value)}, which is not among the names, so its rows are in no column.`,
  };
}

export default defineNode({
  title: "Pivot",
  group: "Reshape",
  summary: "Turn the values of a column into columns",
  keywords: ["crosstab", "wide", "spread", "transpose", "matrix", "pivot table"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, context) {
    const { columns, report } = context;
    const keys = checkColumns(settings.groupBy, columns, report.at("groupBy"));
    const source = checkColumn(settings.namesFrom, columns, report.at("namesFrom"), NOT_LIST);
    const { function: name, n, p } = settings;
    const cell =
      name && FUNCTIONS[name].hasCondition
        ? report
            .at("function")
            .error(`${quote(name)} needs a condition, which a Pivot does not take; use an Aggregate node.`)
        : checkGroupAggregate({ function: name, n, p, column: settings.valuesFrom }, context, "valuesFrom");
    const headings = new NewNames(keys);
    const results = checkItems(settings.names, "name", report.at("names"), (value, report) => {
      const wanted = source && checkName(value, source, report);
      const name = headings.claim((settings.prefix ?? "") + headingOf(value), report);
      if (!source || !wanted || !name || !cell) return undefined;
      const where = not(test("distinct", folded(ref(source), settings), folded(wanted, settings)));
      return { name, aggregate: { ...cell, where } };
    });
    return source && { source, keys: keysOf(keys, settings), shown: shownKeys(keys), results };
  },

  compile: ({ source, keys, shown, results }, { input }) => ({
    outputs: [aggregate(input, keys, [...shown, ...results])],
    checks: [
      unlistedValue(
        input,
        source,
        results.map(({ aggregate }) => aggregate.where),
      ),
    ],
  }),

  probe(settings, [input]) {
    const source = input.columns.filter(({ name, type }) => name === settings.namesFrom && NOT_LIST.accepts(type));
    const keys = keysOf(source, settings);
    if (keys.length === 0) return undefined;
    return limit(sort(aggregate(input, keys, shownKeys(source)), keys.map(ascending)), MOST_NAMES + 1);
  },

  describe: ({ function: name, valuesFrom, namesFrom = "…", groupBy = [] }) =>
    `${describeFunction(name, valuesFrom)} by ${namesFrom}${groupBy.length ? ` for each ${listed(groupBy)}` : ""}`,
  describeForLog: ({ function: name = "?", names = [] }) => `Pivot of ${name} into ${counted(names.length, "column")}`,
});
