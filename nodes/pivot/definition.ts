import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { type JsonScalar, names, scalar } from "../../schemas/json.ts";
import { shown } from "../../engine/document/schema-errors.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { code, counted, listed, quote } from "../../engine/message-text.ts";
import { foldName, freeName, namesOf } from "../../engine/plan/column-names.ts";
import { ascending, type Expression, literal } from "../../engine/plan/expressions.ts";
import { aggregate, filter, limit, sort } from "../../engine/plan/steps.ts";
import { cellOf, expectation } from "../../engine/plan/typed-values.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { present, Report } from "../../engine/validation/report.ts";
import { aggregateSettings, checkGroupAggregate } from "../shared/aggregates.ts";
import { checkColumn, checkColumns, checkItems, NewNames, NOT_LIST } from "../shared/columns.ts";
import { describeApplied, FUNCTIONS } from "../shared/functions.ts";
import { inputTotalsQuestions, inputTotalsSettings, rowsToGroup, withTotalsFate } from "../shared/input-totals.ts";
import { caseSettings, keysOf, shownKeys } from "../shared/keys.ts";
import { addedNames } from "./added-names.ts";
import { completeCrosstab, crosstab, isInNone, isNamed, type Layout } from "./crosstab.ts";
import { fateAmong } from "./fate.ts";
import { headingsOf, keyOf, MOST_NAMES } from "./headings.ts";
import { meetingOf } from "./meeting.ts";
import { newNamesQuestion } from "./new-names.ts";
import { checkEmpty, checkTotalRow } from "./total-settings.ts";
import { wordingOf } from "./wording.ts";

const settings = caseSettings.extend({
  ...aggregateSettings.pick({ function: true, with: true, n: true, p: true }).shape,
  groupBy: names.optional(),
  namesFrom: z.string().optional(),
  valuesFrom: z.string().optional(),
  prefix: z.string().optional(),
  names: z.array(scalar).optional(),
  newNames: z.enum(["add", "drop", "other"]).optional(),
  totalColumn: z.string().optional(),
  totalRow: z.string().optional(),
  empty: scalar.optional(),
  ...inputTotalsSettings.shape,
});
export type PivotSettings = z.infer<typeof settings>;

function checkName(value: JsonScalar, source: Column, report: Report): Expression | undefined {
  const cell = cellOf(source.type.kind === "text" && value !== null ? String(value) : value, source.type);
  if (cell !== undefined) return report.produces(literal(cell, source.type));
  return report.error(
    `${shown(value)} cannot be a value of ${quote(source.name)}, which holds ${expectation(source.type)}.`,
  );
}

/** Hands out each name's column. With case ignored, a name's other spellings get none of their own. */
function headingClaims(settings: PivotSettings, keys: readonly Column[], columns: NewNames, prefixReport: Report) {
  const { names = [], prefix = "", ignoreCase } = settings;
  const headings = new Map(headingsOf(names).map((heading, index) => [names[index], prefix + heading]));
  const spellings = new Map<string | null, JsonScalar>();
  return (value: JsonScalar, report: Report): string | undefined => {
    const [heading = "", spelling] = [headings.get(value), keyOf(value, { ignoreCase: true })];
    const earlier = spellings.get(spelling);
    if (earlier !== undefined) {
      if (String(earlier) === String(value)) return report.error(`${shown(value)} is listed twice.`);
      const advice = `turn on ${code("ignoreCase")} to put them in one column`;
      return ignoreCase
        ? undefined
        : report.error(`${shown(earlier)} and ${shown(value)} cannot both name a column; ${advice}.`);
    }
    spellings.set(spelling, value);
    const key = keys.find(({ name }) => foldName(name) === foldName(heading));
    const name = columns.claim(heading, key ? new Report() : report, prefixReport);
    return key
      ? report.error(`${quote(heading)} clashes with the column ${quote(key.name)}; set ${code("prefix")}.`)
      : name;
  };
}

export default defineNode({
  title: "Pivot",
  group: "Reshape",
  summary: "Turn the values of a column into columns",
  keywords: ["crosstab", "wide", "spread", "transpose", "matrix", "pivot table", "grand total"],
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
            .error(`${code(name)} needs a condition, which a Pivot does not take; use an Aggregate node.`)
        : checkGroupAggregate(
            { function: name, n, p, column: settings.valuesFrom, with: settings.with },
            context,
            "valuesFrom",
          );
    const headings = new NewNames(keys);
    const claim = headingClaims(settings, keys, headings, report.at("prefix"));
    const checkCell = (value: JsonScalar, report: Report): NamedAggregate | undefined => {
      const wanted = source && checkName(value, source, report);
      const name = claim(value, report);
      if (!source || !wanted || !name || !cell) return undefined;
      const where = isNamed(source, wanted, settings);
      return { name, aggregate: context.report.at("valuesFrom").produces({ ...cell, where }) };
    };
    const needsNames = settings.newNames !== "add" || settings.names?.length;
    const results = needsNames ? checkItems(settings.names, "name", report.at("names"), checkCell) : [];
    const totalName =
      settings.totalColumn === undefined ? undefined : headings.claim(settings.totalColumn, report.at("totalColumn"));
    const totalRow = checkTotalRow(settings, keys, report.at("totalRow"));
    if (!source || !cell) return undefined;
    const layout: Layout = {
      keys: keysOf(keys, settings),
      shownKeys: shownKeys(keys),
      totalColumn: totalName
        ? { name: totalName, aggregate: report.at("valuesFrom").produces({ ...cell }) }
        : undefined,
      totalRow,
      empty: checkEmpty(settings.empty, cell, report.at("empty")),
    };
    const heading = freeName(
      `${settings.prefix ?? ""}Other`,
      namesOf(present([...keys, ...results, layout.totalColumn])),
    );
    const other = { name: heading, aggregate: { ...cell, where: isInNone(results) } };
    return { settings, source, layout, cell, cells: results, other };
  },

  discover: (pivot, input) =>
    pivot.settings.newNames === "add" ? addedNames(pivot, rowsToGroup(input, pivot.settings)) : undefined,

  compile(pivot, context) {
    const { settings, source, layout, cells, other } = pivot;
    const input = rowsToGroup(context.input, settings);
    const checks = inputTotalsQuestions(context, meetingOf(pivot), settings);
    const fate = withTotalsFate(context.inputs, settings, fateAmong(cells, other, source, settings));
    const asking = { checks, fate, asksAboutTotals: true, wording: wordingOf(pivot) } as const;
    switch (settings.newNames) {
      case "add": {
        // A server's table may change between the two queries.
        const message = `${quote(source.name)} has a value that was not there when the columns were chosen; read the rows again.`;
        return { ...asking, outputs: [completeCrosstab(input, layout, cells, message)] };
      }
      case "other":
        return { ...asking, outputs: [crosstab(input, layout, [...cells, other])] };
      case "drop":
        return { ...asking, outputs: [crosstab(input, layout, cells)] };
      case undefined: {
        const asked = newNamesQuestion(filter(input, other.aggregate.where), source, other.name, settings);
        return { ...asking, outputs: [crosstab(input, layout, cells)], checks: [...checks, asked] };
      }
    }
  },

  probe(settings, [input]) {
    const source = input.columns.filter(({ name, type }) => name === settings.namesFrom && NOT_LIST.accepts(type));
    const keys = keysOf(source, settings);
    if (keys.length === 0) return undefined;
    return limit(
      sort(aggregate(rowsToGroup(input, settings), keys, shownKeys(source)), keys.map(ascending)),
      MOST_NAMES + 1,
    );
  },

  describe: ({
    function: name,
    valuesFrom: column,
    with: second,
    namesFrom = "…",
    groupBy = [],
    totalColumn,
    totalRow,
  }) =>
    `${describeApplied({ function: name, column, with: second })}${second === undefined ? "" : ","} by ${namesFrom}${groupBy.length ? ` for each ${listed(groupBy)}` : ""}${(totalColumn ?? totalRow) === undefined ? "" : ", with totals"}`,
  describeForLog: ({ function: name = "?", names = [], newNames }) =>
    `Pivot of ${name} into ${counted(names.length, "column")}${newNames === "add" ? ", and one for each other value" : ""}`,
});
