// A traced value's sources and steps, as a workbook for someone who does not have the project.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Readable } from "node:stream";
import { writeWorkbook } from "../../formats/writing/workbook/workbook.ts";
import type { OutputCells } from "../../insights/tracing/backward/node-cells.ts";
import type { Listing } from "../../insights/tracing/listing.ts";
import { namesOf } from "../../plan/column-names.ts";
import { keep, scan } from "../../plan/steps.ts";
import { cast, storedColumn, storedList } from "../../sql/syntax.ts";
import { type Download, lossesOf } from "../download.ts";
import type { EngineServices } from "../job.ts";
import { type SheetServices, type SourceSheets, sourceSheets } from "./source-sheets.ts";
import { SUMMARY, summarySheet, type TracedValue } from "./summary-sheet.ts";

export async function traceWorkbook(
  { database, results }: Pick<EngineServices, "database" | "results">,
  { placesOf }: Listing,
  traced: TracedValue,
  found: readonly OutputCells[],
): Promise<Download> {
  const tables: string[] = [];
  const store: SheetServices["store"] = async (columns, rows) => {
    const table = `places_${randomUUID().replaceAll("-", "")}`;
    const texts = `${table}_texts`;
    tables.push(table, texts);
    await database.fill(
      texts,
      columns.map((_, index) => storedColumn(index)),
      Readable.from(rows),
    );
    const typed = columns.map(({ type }, index) => ({ sql: cast(storedColumn(index), type) }));
    await database.run(`CREATE VIEW ${table} AS SELECT ${storedList(typed, "rowid")} FROM ${texts}`);
    return scan(table, columns);
  };
  try {
    const sources: SourceSheets[] = [];
    for (const each of found) {
      const taken = [SUMMARY, ...sources.flatMap(({ sheets }) => namesOf(sheets))];
      sources.push(await sourceSheets({ results, placesOf, store }, each, taken));
    }
    const sheets = [summarySheet(traced, sources), ...sources.flatMap((source) => source.sheets)];
    const losses = [];
    for (const { rows, columns } of sheets.flatMap(({ blocks }) => blocks))
      losses.push(...(await lossesOf(results, keep(rows, columns), { format: "xlsx" }, "No workbook was made.")));
    const path = join(database.scratch, randomUUID());
    await writeWorkbook(database, sheets, path);
    return { path, losses: [...new Set(losses)] };
  } finally {
    await database.drop(...tables);
  }
}
