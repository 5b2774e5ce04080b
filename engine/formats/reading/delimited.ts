// DuckDB reads regular text quickly. Whatever it refuses is read row by row, which also finds the line at fault.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { QueryFault } from "../../backends/query-faults.ts";
import { Fault } from "../../errors.ts";
import { storedColumn, textLiteral } from "../../sql/syntax.ts";
import { asUtf8, firstBytes } from "./bytes.ts";
import {
  cellsOf,
  type CsvDialect,
  csvDialectOf,
  parserOptions,
  type RawRecord,
  SEPARATOR_LINE,
} from "./csv-dialect.ts";
import { stageGuessed } from "./sampled-types.ts";
import { type FileRow, HEAD_ROWS, type TableLayout, layoutOf } from "./table-layout.ts";
import { exactFile, type Loading, type Staged, type Stager } from "./staging.ts";
import { dataRows, stageRows } from "./rows.ts";

const LONGEST_ROW_MB = 16;
const HEAD_BYTES = 256 * 1024;
const UNCLOSED = "opens a quote that is never closed";
const LINE_END = /\r\n?|\n/g;

/** The parser's own count of lines takes a quoted CRLF for two. */
async function* rowsOf(path: string, dialect: CsvDialect): AsyncGenerator<FileRow> {
  const parser = parse({ ...parserOptions(dialect), raw: true, max_record_size: LONGEST_ROW_MB * 1e6 });
  let line = 1;
  try {
    const records = pipeline(createReadStream(path), parser, () => undefined);
    for await (const record of records as AsyncIterable<RawRecord>) {
      const text = record.raw.replace(/[\r\n]+$/, "");
      const cells = cellsOf(record, dialect);
      const broken = /[\r\n]/.test(text) ? cells.filter((cell) => /[\r\n]/.test(cell)) : [];
      // A stray quote would swallow every row up to the next one.
      if (broken.some((cell) => !text.includes(`"${cell.replaceAll('"', '""')}"`)))
        throw new Fault(`line ${line} ${UNCLOSED}`);
      yield { cells: line === 1 && SEPARATOR_LINE.test(text) ? [] : cells, line, text };
      line += 1 + (broken.join().match(LINE_END)?.length ?? 0);
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isLong = error.code === "CSV_MAX_RECORD_SIZE";
    throw new Fault(`line ${line} ${isLong ? `is longer than ${LONGEST_ROW_MB} MB, or ` : ""}${UNCLOSED}`);
  }
}

async function firstRows(rows: AsyncIterable<FileRow>, count: number): Promise<FileRow[]> {
  const head = [];
  for await (const row of rows) if (head.push(row) >= count) break;
  return head;
}

async function countLines(path: string): Promise<number> {
  let [count, last] = [0, 0];
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 22 }) as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) count++;
    last = chunk.at(-1) ?? 0;
  }
  return count + Number(last !== 10);
}

async function stageRegular(path: string, dialect: CsvDialect, layout: TableLayout, loading: Loading): Promise<Staged> {
  const { database, spec } = loading;
  const table = loading.workingTable();
  const names = layout.headers.map((_, index) => storedColumn(index));
  const options = `auto_detect = false, header = false, skip = ${layout.skipped}, compression = 'none', strict_mode = true,
    max_line_size = ${LONGEST_ROW_MB * 1e6}, buffer_size = ${2 * LONGEST_ROW_MB * 1e6}, delim = ${textLiteral(dialect.delimiter)},
    quote = '"', escape = '"', columns = {${names.map((name) => `${name}: 'VARCHAR'`).join(", ")}}`;
  const isFilled = `CASE WHEN ascii(c0) BETWEEN 33 AND 126 THEN TRUE ELSE regexp_matches(concat(${names.join(", ")}), '[^\\s\\p{Zs}]') END`;
  const query = `FROM read_csv(${exactFile(path)}, ${options}) WHERE ${isFilled}`;
  const texts = layout.headers.map((header, index) => ({ header, sql: storedColumn(index) }));
  // Several files are typed together, from their text, and a footer would spoil any guess.
  const isGuessable = loading.fileCount === 1 && !spec.skipFooter && (await stat(path)).size > HEAD_BYTES;
  const guessed = isGuessable ? await stageGuessed(table, query, texts, loading) : undefined;
  const stored = guessed?.rowCount ?? (await database.run(`CREATE OR REPLACE TABLE ${table} AS ${query}`));
  const rowCount = Math.max(0, stored - (spec.skipFooter ?? 0));
  if (rowCount < stored) await database.run(`DELETE FROM ${table} WHERE rowid >= ${rowCount}`);

  let lines: Promise<number> | undefined;
  async function lineOf(row: number): Promise<number> {
    if ((await (lines ??= countLines(path))) === layout.skipped + stored) return layout.skipped + row + 1;
    let place = 0;
    for await (const { line } of dataRows(rowsOf(path, dialect), layout)) if (place++ === row) return line;
    return 0;
  }

  const columns = guessed?.columns ?? texts;
  const standalone = `(${guessed?.query ?? query}${rowCount < stored ? ` LIMIT ${rowCount}` : ""})`;
  return {
    from: table,
    row: "rowid",
    rowCount,
    columns,
    standalone,
    placeOf: async (row) => `line ${await lineOf(row)}`,
  };
}

export const stageDelimited: Stager = async (file, loading) => {
  const { spec } = loading;
  const path = await asUtf8(file, loading, true);
  const start = (await firstBytes(path, HEAD_BYTES)).toString();
  const dialect = csvDialectOf(start, spec, spec.format === "tsv" ? "\t" : ",");
  loading.detect({ delimiter: dialect.delimiter });
  const head = await firstRows(rowsOf(path, dialect), HEAD_ROWS + (spec.headerRow ?? 0));
  const layout = layoutOf(head, file, loading);
  // DuckDB skips lines rather than rows, and keeps the space after a separator.
  const isRegular = (head[layout.skipped]?.line ?? 0) === layout.skipped + 1 && !dialect.isSpaced;
  if (isRegular && spec.badRows !== "reject") {
    try {
      const staged = await stageRegular(path, dialect, layout, loading);
      return path === file.path ? staged : { ...staged, standalone: undefined };
    } catch (error) {
      if (!(error instanceof QueryFault) || error.isShortage) throw error;
    }
  }
  return stageRows({ file, layout, rows: rowsOf(path, dialect), warnsOfShortRows: true }, loading);
};
