// DuckDB writes the rows' XML, so that a full sheet never has to be in memory.
import { createReadStream } from "node:fs";
import type { Column } from "../../../../schemas/column-types.ts";
import { DUCKDB } from "../../../backends/duckdb/backend.ts";
import type { Database } from "../../../backends/duckdb/driver/database.ts";
import { LINES } from "../../../backends/duckdb/sql/to-text.ts";
import type { Plan } from "../../../plan/steps.ts";
import { queryOf } from "../../../sql/query.ts";
import { identifier, textLiteral } from "../../../sql/syntax.ts";
import { withWrittenYears } from "../written-years.ts";
import { cellSql, rowSql, textCell } from "./cells.ts";
import type { CellStyle, Styles } from "./styles.ts";
import { DECLARATION, MAIN } from "./xml.ts";

export interface SheetColumn extends Column {
  readonly style?: CellStyle;
  /** In characters, for a `tableSheet`. */
  readonly width?: number;
  /** More style, for the rows on which the boolean column `when` is true. It shows on an empty cell too. */
  readonly highlight?: { readonly when: string; readonly style: CellStyle };
}

/** Rows that start in the sheet's first column, under the block before. */
export interface Block {
  /** For DuckDB. */
  readonly rows: Plan;
  /** Those of the rows' columns that are written. */
  readonly columns: readonly SheetColumn[];
  /** Without one, the columns' names are not written. */
  readonly headerStyle?: CellStyle;
  readonly hasGapAbove?: boolean;
  /** Each row's, in points. Not every spreadsheet makes room for wrapped text by itself. */
  readonly heights?: readonly number[];
}

export interface Sheet {
  readonly name: string;
  readonly blocks: readonly Block[];
  /** In characters. */
  readonly widths: readonly number[];
  /** Whether the first row stays in sight. */
  readonly isHeaderFrozen?: boolean;
  /** Whether it is printed across, and shrunk to the page's width. */
  readonly fitsPage?: boolean;
}

export const widthOf = ({ name, type }: Column, longestValue = 0): number =>
  Math.min(60, Math.max(Math.max(name.length, longestValue) + 3, type.kind === "timestamp" ? 20 : 12));

/** A header and the rows under it. */
export const tableSheet = (name: string, rows: Plan, columns: readonly SheetColumn[] = rows.columns): Sheet => ({
  name,
  blocks: [{ rows, columns, headerStyle: { isBold: true } }],
  widths: columns.map((column) => column.width ?? widthOf(column)),
  isHeaderFrozen: true,
});

function columnSql(column: SheetColumn, styles: Styles): string {
  const { style = {}, highlight } = column;
  const plain = cellSql(column, style, styles);
  if (!highlight) return plain;
  const lit = { ...style, ...highlight.style };
  const filled = `coalesce(${cellSql(column, lit, styles)}, ' s="${styles.numberOf(lit)}"/>')`;
  return `CASE WHEN ${identifier(highlight.when)} THEN ${filled} ELSE ${plain} END`;
}

function sheetStart({ widths, isHeaderFrozen, fitsPage }: Sheet): string {
  const columns = widths.map(
    (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  const fitted = fitsPage ? '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>' : "";
  const frozen = isHeaderFrozen
    ? '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
    : "";
  return `${DECLARATION}<worksheet ${MAIN}>${fitted}${frozen}<cols>${columns.join("")}</cols><sheetData>`;
}

export interface StagedSheet {
  readonly name: string;
  /** Without the headers. */
  readonly rowCount: number;
  xml(): AsyncGenerator<Buffer>;
}

/** Puts each block's rows in a file of its own, at a path from `newPath`. */
export async function stageSheet(
  database: Database,
  sheet: Sheet,
  styles: Styles,
  newPath: () => string,
): Promise<StagedSheet> {
  const staged: { header: string; path: string }[] = [];
  let [lastRow, rowCount] = [0, 0];
  for (const { rows, columns, headerStyle, hasGapAbove, heights } of sheet.blocks) {
    if (hasGapAbove) lastRow++;
    const headings =
      headerStyle && columns.map(({ name }) => textCell(textLiteral(name), styles.numberOf(headerStyle)));
    const [[header] = []] = headings ? await database.cells(`SELECT ${rowSql(String(++lastRow), headings)}`) : [];
    const [query, path] = [queryOf(rows, DUCKDB), newPath()];
    const cells = columns.map((column) => withWrittenYears(columnSql(column, styles), [column]));
    const height = heights?.length ? `[${heights.join(", ")}][${query.rowNumber}]` : undefined;
    const body = query.select(rowSql(`(${query.rowNumber} + ${lastRow})`, cells, height));
    const count = await database.run(`COPY (${body}) TO ${textLiteral(path)} (${LINES}, COMPRESSION 'none')`);
    staged.push({ header: header ?? "", path });
    lastRow += count;
    rowCount += count;
  }
  async function* xml(): AsyncGenerator<Buffer> {
    yield Buffer.from(sheetStart(sheet));
    for (const { header, path } of staged) {
      yield Buffer.from(header);
      yield* createReadStream(path);
    }
    const page = sheet.fitsPage ? '<pageSetup orientation="landscape" fitToHeight="0"/>' : "";
    yield Buffer.from(`</sheetData>${page}</worksheet>`);
  }
  return { name: sheet.name, rowCount, xml };
}
