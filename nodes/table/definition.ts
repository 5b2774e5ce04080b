import { z } from "zod";
import { type Cell, type Column, scalarKind } from "../../schemas/column-types.ts";
import { type JsonScalar, scalar } from "../../schemas/json.ts";
import { MOST_COLUMNS } from "../../schemas/limits.ts";
import { shown } from "../../engine/document/schema-errors.ts";
import { defineNode, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import type { Report } from "../../engine/validation/report.ts";
import { values } from "../../engine/plan/steps.ts";
import { typeOfKind } from "../../engine/plan/type-rules.ts";
import { cellOf, expectation, scaleFor } from "../../engine/plan/typed-values.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { checkItems, NewNames } from "../shared/columns.ts";

const settings = z.object({
  columns: z.array(z.object({ name: z.string().optional(), type: scalarKind.optional() })).optional(),
  rows: z.array(z.array(scalar)).optional(),
});
export type TableSettings = z.infer<typeof settings>;

function checkRow(
  row: readonly JsonScalar[],
  number: number,
  columns: readonly (Column | undefined)[],
  report: Report,
): Cell[] {
  if (row.length > columns.length)
    report.error(
      `Row ${number} has ${counted(row.length, "value")}, but there ${columns.length === 1 ? "is" : "are"} ${counted(columns.length, "column")}.`,
    );
  return columns.map((column, index) => {
    const value = row[index] ?? null;
    const cell = column ? cellOf(value, column.type) : null;
    if (column && cell === undefined)
      report
        .at(index)
        .error(`${shown(value)} in row ${number} of ${quote(column.name)} is not ${expectation(column.type)}.`);
    return cell ?? null;
  });
}

const describe = ({ columns = [], rows = [] }: TableSettings): string =>
  `${counted(rows.length, "row")} of ${counted(columns.length, "column")}`;

export default defineNode({
  title: "Table",
  group: "Sources",
  summary: "Rows that you type or paste in",
  keywords: ["data grid", "manual", "inline", "lookup", "paste"],
  inputs: [],
  outputs: ONE_OUTPUT,
  settings,

  validate({ columns: declared, rows = [] }, { report }) {
    if (declared && declared.length > MOST_COLUMNS)
      return report
        .at("columns")
        .error(
          `The table has ${counted(declared.length, "column")}, and ${MOST_COLUMNS.toLocaleString("en")} is the most.`,
        );
    const names = new NewNames();
    const places: (Column | undefined)[] = [];
    const columns = checkItems(declared, "column", report.at("columns"), (item, report) => {
      const name = names.claim(item.name, report.at("name"));
      const kind = item.type ?? report.at("type").error("Choose the column's type.");
      const scale = kind === "decimal" ? scaleFor(rows.map((row) => row[places.length] ?? null)) : 0;
      places.push(name && kind ? { name, type: typeOfKind(kind, scale) } : undefined);
      return places.at(-1);
    });
    return values(
      columns,
      places.length ? rows.map((row, index) => checkRow(row, index + 1, places, report.at("rows", index))) : [],
    );
  },

  compile: (plan) => ({ outputs: [plan], wording: () => "Typed or pasted into this table." }),
  describe,
  describeForLog: (settings) => `Table with ${describe(settings)}`,
});
