import type { FileSpec } from "../../schemas/files.ts";
import type { Database } from "../drivers/duckdb.ts";
import type { Plan } from "../plan/steps.ts";
import { queryOf } from "../sql/query.ts";
import { columnList } from "../sql/steps.ts";
import { textLiteral } from "../sql/syntax.ts";
import { jsonRowSql, writtenColumnsSql } from "../sql/written.ts";

export type Layout = Omit<FileSpec, "path">;

const LINES = "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', COMPRESSION 'none'";

function copySettings(plan: Plan, { format, delimiter }: Layout): [list: string, options: string] {
  switch (format) {
    case "parquet":
      return [columnList(plan), "FORMAT parquet"];
    case "jsonl":
      return [jsonRowSql(plan.columns), LINES];
    case "json":
      return [jsonRowSql(plan.columns), `${LINES}, PREFIX '[\n', NEW_LINE ',\n', SUFFIX '\n]\n'`];
    case "csv":
    case "tsv": {
      const separator = textLiteral(delimiter ?? (format === "tsv" ? "\t" : ","));
      return [writtenColumnsSql(plan.columns), `FORMAT csv, HEADER true, DELIMITER ${separator}, COMPRESSION 'none'`];
    }
  }
}

/** Writes the plan's rows straight to a path, and gives their number. */
export function copyRows(database: Database, plan: Plan, layout: Layout, path: string): Promise<number> {
  const [list, options] = copySettings(plan, layout);
  return database.run(`COPY (${queryOf(plan).select(list)}) TO ${textLiteral(path)} (${options}, USE_TMP_FILE false)`);
}
