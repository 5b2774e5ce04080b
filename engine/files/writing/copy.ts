import type { Column, DataType } from "../../../schemas/column.ts";
import type { WriteSpec } from "../../../schemas/files.ts";
import type { Database } from "../../drivers/duckdb.ts";
import { usualDelimiter } from "../formats.ts";
import type { Plan } from "../../plan/steps.ts";
import { queryOf } from "../../sql/query.ts";
import { columnList } from "../../sql/steps.ts";
import { identifier, textLiteral } from "../../sql/syntax.ts";
import { jsonRowSql, writtenSql } from "../../sql/duckdb/written.ts";

/** The path, where there is one, says only whether to compress. */
export type Layout = Omit<WriteSpec, "path"> & { readonly path?: string };

export const LINES = "FORMAT csv, HEADER false, QUOTE '', ESCAPE ''";

/** A spreadsheet would run text that starts like this, unless an apostrophe comes first. */
const FORMULA_START = String.raw`^(\s*[=+\-@]|[\t\r])`;

/** COPY gives these their written form by itself, and sorts them faster than their text. */
const WRITTEN_AS_IS: readonly DataType["kind"][] = ["integer", "decimal", "date", "boolean"];

function cellSql({ name, type }: Column, { decimalMark, forSpreadsheet }: Layout): string {
  const text = writtenSql(identifier(name), type);
  if (decimalMark === "," && (type.kind === "decimal" || type.kind === "number")) return `replace(${text}, '.', ',')`;
  if (WRITTEN_AS_IS.includes(type.kind)) return identifier(name);
  if (!forSpreadsheet) return text;
  // With a T, a spreadsheet would take the timestamp for text.
  if (type.kind === "timestamp") return `CAST(${identifier(name)} AS VARCHAR)`;
  return type.kind === "text" ? `regexp_replace(${text}, ${textLiteral(FORMULA_START)}, '''\\1')` : text;
}

function delimited(plan: Plan, layout: Layout): [list: string, options: string] {
  const separator = layout.delimiter ?? usualDelimiter(layout);
  const list = plan.columns.map((column) => `${cellSql(column, layout)} AS ${identifier(column.name)}`).join(", ");
  const options = `FORMAT csv, DELIMITER ${textLiteral(separator)}`;
  if (!layout.forSpreadsheet) return [list, `${options}, HEADER true`];
  const headings = plan.columns.map(({ name }) => {
    const safe = name.replace(new RegExp(FORMULA_START), "'$1");
    return /["\r\n]/.test(safe) || safe.includes(separator) ? identifier(safe) : safe;
  });
  return [list, `${options}, HEADER false, PREFIX ${textLiteral(`\uFEFF${headings.join(separator)}\n`)}, SUFFIX '\n'`];
}

function textSettings(plan: Plan, layout: Layout): [list: string, options: string] {
  if (layout.format === "jsonl") return [jsonRowSql(plan.columns), LINES];
  if (layout.format !== "json") return delimited(plan, layout);
  return [jsonRowSql(plan.columns), `${LINES}, PREFIX '[\n', NEW_LINE ',\n', SUFFIX '\n]\n'`];
}

export const copyQuery = (database: Database, query: string, options: string, path: string): Promise<number> =>
  database.run(`COPY (${query}) TO ${textLiteral(path)} (${options}, USE_TMP_FILE false)`);

/** Writes the plan's rows straight to a path, and gives their number. */
export async function copyRows(database: Database, plan: Plan, layout: Layout, path: string): Promise<number> {
  if (layout.format === "xlsx")
    return (await import("./workbook.ts")).writeWorkbook(database, plan, path, layout.sheet);
  const copy = (list: string, options: string): Promise<number> =>
    copyQuery(database, queryOf(plan).select(list), options, path);
  if (layout.format === "parquet") return copy(columnList(plan), "FORMAT parquet");
  const [list, options] = textSettings(plan, layout);
  return copy(list, `${options}, COMPRESSION '${/\.gz$/i.test(layout.path ?? "") ? "gzip" : "none"}'`);
}
