import { z } from "zod";
import type { Column, DataType } from "../../schemas/column-types.ts";
import { names } from "../../schemas/json.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT, type ValidationContext } from "../../engine/graph/node-definition.ts";
import { rowOf } from "../../engine/insights/tracing/wording/phrases.ts";
import type { Report } from "../../engine/validation/report.ts";
import { isPresent, ref } from "../../engine/plan/expressions.ts";
import { filter } from "../../engine/plan/steps.ts";
import { commonType, typeNoun } from "../../engine/plan/type-rules.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { ANY, checkColumns, NewNames } from "../shared/columns.ts";
import { firstAndRest } from "../shared/windows/windowing.ts";
import { longRows } from "./long-rows.ts";

const settings = z.object({
  columns: names.optional(),
  keep: names.optional(),
  nameColumn: z.string().optional(),
  valueColumn: z.string().optional(),
  dropNulls: z.boolean().optional(),
});
export type UnpivotSettings = z.infer<typeof settings>;

function checkOneType([first, ...others]: readonly Column[], report: Report, remedy = ""): DataType | undefined {
  if (!first) return undefined;
  return others.reduce(
    (type, other) =>
      commonType(type, other.type) ??
      report.error(
        `${quote(other.name)} is ${typeNoun(other.type)} and ${quote(first.name)} is ${typeNoun(first.type)}, so they cannot share a column; ${remedy}convert one with a Select first.`,
      ) ??
      type,
    first.type,
  );
}

interface Turned {
  readonly turned: readonly Column[];
  readonly type?: DataType;
}

function checkChosen(chosen: readonly string[], { columns, report }: ValidationContext): Turned {
  if (chosen.length === 0) report.at("columns").error("Choose the columns to turn into rows.");
  const turned = checkColumns(chosen, columns, report.at("columns"), ANY);
  return { turned, type: checkOneType(turned, report.at("columns")) };
}

function checkRest(keep: readonly string[], { columns, report, discoveries = [] }: ValidationContext): Turned {
  const place = report.at("keep");
  const staying = checkColumns(keep, columns, place, ANY);
  const turned = columns.filter((column) => !staying.includes(column));
  // A column that was meant to stay would be blamed for its type too.
  if (staying.length < keep.length) return { turned };
  if (turned.length) return { turned, type: checkOneType(turned, place, "keep one, or ") };
  // Other rows may bring the columns.
  const type = discoveries.at(-1)?.type;
  const message = "Every column is kept, so none is left to turn into rows.";
  if (!type) place.error(message);
  else if (!discoveries.some(({ isPending }) => isPending)) place.warn(message);
  return { turned, type };
}

export default defineNode({
  title: "Unpivot",
  group: "Reshape",
  summary: "Turn several columns into rows of name and value",
  keywords: ["melt", "long", "gather", "normalise", "transpose"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate({ columns: chosen, keep, nameColumn = "name", valueColumn = "value", dropNulls }, context) {
    const { columns, report } = context;
    if (chosen && keep)
      return report.at("keep").error("Give either the columns to turn into rows or those to keep, not both.");
    const { turned, type } = keep ? checkRest(keep, context) : checkChosen(chosen ?? [], context);
    const others = columns.filter((column) => !turned.includes(column));
    const names = new NewNames(others);
    names.claim(nameColumn, report.at("nameColumn"));
    names.claim(valueColumn, report.at("valueColumn"));
    return type && { turned, others, nameColumn, result: { name: valueColumn, type }, dropNulls };
  },

  compile({ turned, others, nameColumn, result, dropNulls }, { input }) {
    const rows = longRows(input, turned, others, nameColumn, result);
    return {
      outputs: [dropNulls ? filter(rows, isPresent(ref(result))) : rows],
      wording({ column, cells, inputs: [own] }) {
        if (column === nameColumn) return "The name of the column that was turned into this row.";
        return column === result.name && own ? `From ${cells.get(nameColumn)} in ${rowOf(own)}.` : undefined;
      },
    };
  },

  describe: ({ columns = [], keep, nameColumn = "name", valueColumn = "value" }) =>
    `${keep ? (keep.length ? `All but ${firstAndRest(keep)}` : "Every column") : firstAndRest(columns) || "…"} into ${nameColumn} and ${valueColumn}`,
  describeForLog: ({ columns = [], keep }) =>
    `Unpivot ${keep ? "all but " : ""}${counted((keep ?? columns).length, "column")}`,
});
