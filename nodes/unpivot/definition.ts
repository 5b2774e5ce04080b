import { z } from "zod";
import type { Column, DataType } from "../../schemas/column-types.ts";
import { names } from "../../schemas/json.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import type { Report } from "../../engine/validation/report.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { call, type Expression, isPresent, kept, literal, ref, whole } from "../../engine/plan/expressions.ts";
import { filter, project, repeat } from "../../engine/plan/steps.ts";
import { commonType, TEXT, typeNoun } from "../../engine/plan/type-rules.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { ANY, checkColumns, NewNames } from "../shared/columns.ts";
import { firstAndRest } from "../shared/windows/windowing.ts";

const settings = z.object({
  columns: names.optional(),
  nameColumn: z.string().optional(),
  valueColumn: z.string().optional(),
  dropNulls: z.boolean().optional(),
});
export type UnpivotSettings = z.infer<typeof settings>;

function checkOneType([first, ...others]: readonly Column[], report: Report): DataType | undefined {
  if (!first) return undefined;
  return others.reduce(
    (type, other) =>
      commonType(type, other.type) ??
      report.error(
        `${quote(other.name)} is ${typeNoun(other.type)} and ${quote(first.name)} is ${typeNoun(first.type)}, so they cannot share a column; convert one with a Select first.`,
      ) ??
      type,
    first.type,
  );
}

export default defineNode({
  title: "Unpivot",
  group: "Reshape",
  summary: "Turn several columns into rows of name and value",
  keywords: ["melt", "long", "gather", "normalise", "transpose"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate({ columns: chosen = [], nameColumn = "name", valueColumn = "value", dropNulls }, { columns, report }) {
    if (chosen.length === 0) report.at("columns").error("Choose the columns to turn into rows.");
    const turned = checkColumns(chosen, columns, report.at("columns"), ANY);
    const type = checkOneType(turned, report.at("columns"));
    const others = columns.filter((column) => !turned.includes(column));
    const names = new NewNames(others);
    names.claim(nameColumn, report.at("nameColumn"));
    names.claim(valueColumn, report.at("valueColumn"));
    return type && { turned, others, nameColumn, result: { name: valueColumn, type }, dropNulls };
  },

  compile({ turned, others, nameColumn, result, dropNulls }, { input }) {
    const [repeated, place] = repeat(input, whole(turned.length));
    const pick = (type: DataType, value: (column: Column) => Expression): Expression =>
      call("case_of", type, place, ...turned.flatMap((column, index) => [whole(index + 1), value(column)]));
    const rows = project(repeated, [
      ...others.map(kept),
      { name: nameColumn, value: pick(TEXT, ({ name }) => literal(name, TEXT)) },
      { name: result.name, value: pick(result.type, (column) => widened(ref(column), result.type)) },
    ]);
    return { outputs: [dropNulls ? filter(rows, isPresent(ref(result))) : rows] };
  },

  describe: ({ columns = [], nameColumn = "name", valueColumn = "value" }) =>
    `${firstAndRest(columns) || "…"} into ${nameColumn} and ${valueColumn}`,
  describeForLog: ({ columns = [] }) => `Unpivot ${counted(columns.length, "column")}`,
});
