import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { names } from "../../schemas/json.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import type { StepFacts } from "../../engine/graph/node-insights.ts";
import { code, counted, quote } from "../../engine/message-text.ts";
import { type Expression, isPresent, kept, ref } from "../../engine/plan/expressions.ts";
import { filter, limit, type Plan, project, selected, unnest, withValue } from "../../engine/plan/steps.ts";
import { isNested } from "../../engine/plan/type-rules.ts";
import { ANY, checkColumn, checkItems, NewNames, type TypeConstraint } from "../shared/columns.ts";
import { quoteCell } from "../shared/keys.ts";
import { firstAndRest } from "../shared/windows/windowing.ts";
import { checkSeparator, partAt, partsOf, tidied, USUAL_SEPARATOR } from "./parts.ts";

const settings = z.object({
  column: z.string().optional(),
  separator: z.string().optional(),
  isPattern: z.boolean().optional(),
  into: z.enum(["rows", "columns"]).optional(),
  names: names.optional(),
  positionColumn: z.string().optional(),
});
export type SplitSettings = z.infer<typeof settings>;

interface Splitting {
  readonly column: Column;
  readonly parts: Expression;
  /** Missing when the parts become rows. */
  readonly names?: readonly string[];
  readonly positionColumn?: string;
  /** What stands between the items of a list that share the last column. */
  readonly joiner?: string;
}

/** The values from which the form suggests a separator. */
const SAMPLE_SIZE = 200;

const FLAT: TypeConstraint = { accepts: (type) => !isNested(type), need: "text, or a list of single values" };

function intoRows(input: Plan, { column, parts, positionColumn }: Splitting): Plan {
  const isSplit = ({ name }: Column): boolean => name === column.name;
  const lists = project(
    input,
    input.columns.map((each) => (isSplit(each) ? { name: each.name, value: parts } : kept(each))),
  );
  const [rows, position] = unnest(lists, lists.columns.filter(isSplit));
  return project(rows, [
    ...rows.columns
      .slice(0, -1)
      .map((each) => (isSplit(each) ? { name: each.name, value: tidied(ref(each)) } : kept(each))),
    ...(positionColumn === undefined ? [] : [{ name: positionColumn, value: position }]),
  ]);
}

function intoColumns(input: Plan, { parts, names = [], joiner }: Splitting): Plan {
  const [rows, list] = withValue(input, parts);
  return project(rows, [
    ...input.columns.map(kept),
    ...names.map((name, index) => ({
      name,
      value: partAt(list, index + 1, index + 1 === names.length ? joiner : undefined),
    })),
  ]);
}

function wordingOf({ column: { name }, names, positionColumn }: Splitting, facts: StepFacts): string | undefined {
  const { column, cells, inputs } = facts;
  const whole = inputs[0]?.first?.cells.get(name);
  const source = whole === undefined ? name : `${name}, which was ${quoteCell(whole)}`;
  if (column === positionColumn) return `The place of this row's part in ${source}.`;
  if (!names) return column === name ? `One part of ${source}.` : undefined;
  const place = names.indexOf(column) + 1;
  if (place === 0) return undefined;
  if (cells.get(column) === null) return `There is no part ${place} in ${source}.`;
  return place === names.length ? `Everything from part ${place} on in ${source}.` : `Part ${place} of ${source}.`;
}

const UNSEEN = new Map([
  [" ", "spaces"],
  ["\t", "tabs"],
  ["\n", "line breaks"],
]);

export default defineNode({
  title: "Split",
  group: "Reshape",
  summary: "Cut text or a list into rows or columns",
  keywords: [
    "text to columns",
    "textsplit",
    "split field to rows",
    "split fields",
    "cell splitter",
    "explode",
    "unnest",
    "ungroup",
    "delimiter",
    "separate",
    "tokenize",
  ],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, { columns, report }): Splitting | undefined {
    const { into, isPattern } = settings;
    const column = checkColumn(settings.column, columns, report.at("column"), into === "columns" ? FLAT : ANY);
    const separator = checkSeparator(settings.separator, isPattern, report.at("separator"));
    if (!into) report.at("into").error(`Choose whether the parts go into ${code("rows")} or ${code("columns")}.`);
    const fresh = new NewNames(columns);
    const names =
      into === "columns"
        ? checkItems(settings.names, "column name", report.at("names"), (name, place) => fresh.claim(name, place))
        : undefined;
    const positionColumn =
      into === "rows" && settings.positionColumn !== undefined
        ? fresh.claim(settings.positionColumn, report.at("positionColumn"))
        : undefined;
    if (into === "rows" && settings.names?.length)
      report.at("names").warn("These names are not used, since the parts go into rows.");
    if (into === "columns" && settings.positionColumn !== undefined)
      report.at("positionColumn").warn("No position is given, since the parts go into columns.");
    if (!column || !separator) return undefined;

    const parts = report.at(isPattern ? "separator" : "column").produces(partsOf(column, separator, names?.length));
    const joiner = column.type.kind !== "list" ? undefined : isPattern ? USUAL_SEPARATOR : separator.text;
    return { column, parts, names, positionColumn, joiner };
  },

  compile: (splitting, { input }) => ({
    outputs: [(splitting.names ? intoColumns : intoRows)(input, splitting)],
    wording: (facts) => wordingOf(splitting, facts),
  }),

  probe(settings, [input]) {
    const column = input.columns.find(({ name, type }) => name === settings.column && type.kind !== "list");
    return column && limit(selected(filter(input, isPresent(ref(column))), "value", [ref(column)])[0], SAMPLE_SIZE);
  },

  describe({ column = "…", separator = USUAL_SEPARATOR, isPattern, into, names = [] }) {
    const at =
      separator === USUAL_SEPARATOR
        ? ""
        : ` at ${isPattern ? "the pattern " : ""}${UNSEEN.get(separator) ?? quote(separator)}`;
    return `${column}${at} into ${into === "columns" ? firstAndRest(names) || "columns" : (into ?? "…")}`;
  },
  describeForLog: ({ into, names = [] }) =>
    `Split one column into ${into === "columns" ? counted(names.length, "column") : "rows"}`,
});
