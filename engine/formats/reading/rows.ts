// Stages rows that come one by one: those of a sheet, or of text that DuckDB will not read by itself.
import { Fault } from "../../errors.ts";
import { storedColumn } from "../../sql/syntax.ts";
import { counted, quote } from "../../message-text.ts";
import { type FileRow, isBlank, isFilled, type TableLayout } from "./table-layout.ts";
import type { Loading, SourceFile, Staged } from "./staging.ts";

export interface RowSource {
  readonly file: SourceFile;
  readonly layout: TableLayout;
  readonly rows: AsyncIterable<FileRow>;
  /** A sheet leaves out the empty cells at the end of a row; text that does may have been cut short. */
  readonly warnsOfShortRows: boolean;
}

/** Neither the header and what is above it, nor blank rows, nor the footer. */
export async function* dataRows(
  rows: AsyncIterable<FileRow>,
  { skipped }: TableLayout,
  footer = 0,
): AsyncGenerator<FileRow> {
  const held: FileRow[] = [];
  let count = 0;
  for await (const row of rows) {
    if (++count > skipped && !isBlank(row)) held.push(row);
    if (held.length > footer) yield held.shift() as FileRow;
  }
}

export async function stageRows(
  { file, layout, rows, warnsOfShortRows }: RowSource,
  loading: Loading,
): Promise<Staged> {
  const { database, spec } = loading;
  const { headers } = layout;
  const rejects = spec.badRows === "reject";
  const table = loading.workingTable();
  const short = { count: 0, line: 0 };

  async function* records(): AsyncGenerator<(string | null)[]> {
    for await (const { cells, line, text = null, fault: own = null } of dataRows(rows, layout, spec.skipFooter)) {
      const width = cells.length > headers.length ? cells.findLastIndex(isFilled) + 1 : cells.length;
      const fault =
        width > headers.length ? `has ${counted(width, "cell")}, but the header has ${headers.length}` : own;
      if (fault && !rejects)
        throw new Fault(`line ${line} ${fault}${fault === own ? "" : '; "badRows" can reject such rows'}`);
      if (cells.length < headers.length && short.count++ === 0) short.line = line;
      const values = headers.map((_, index) => (fault ? null : cells[index] || null));
      yield [...values, String(line), rejects ? text : null, fault && `The row ${fault}.`];
    }
  }

  const names = headers.map((_, index) => storedColumn(index));
  const rowCount = await database.fill(table, [...names, "line", "text", "fault"], records());
  if (short.count && warnsOfShortRows)
    loading.report
      .at("path")
      .warn(
        `${quote(file.shownAs)} has ${counted(short.count, "row")} with fewer cells than the header, first at line ${short.line}; the missing cells are null.`,
      );
  return {
    from: table,
    row: "rowid",
    rowCount,
    columns: headers.map((header, index) => ({ header, sql: storedColumn(index) })),
    origin: { line: "CAST(line AS BIGINT)", text: "text", fault: "fault" },
    placeOf: async (row) => `line ${(await database.cells(`SELECT line FROM ${table} WHERE rowid = ${row}`))[0]?.[0]}`,
  };
}
