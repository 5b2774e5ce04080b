import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { QueryFault } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { identifier, storedColumn, textLiteral } from "../sql/syntax.ts";
import { counted } from "../words.ts";
import { exactFile, type Loaded, type Loading, namedColumns, storedList } from "./loading.ts";
import { typeColumns } from "./text-types.ts";

const LONGEST_ROW_MB = 16;

/** What is wrong with the record that DuckDB refused, by DuckDB's words for it. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/^Invalid unicode/m, "is not UTF-8 text"],
  [/^Value with unterminated quote/m, "has text after a closing quote"],
  [/^Maximum line size/m, `is longer than ${LONGEST_ROW_MB} MB`],
];

/** Each record, with the line that it starts on. The parser's own count takes a quoted CRLF for two lines. */
async function* records(path: string, delimiter: string): AsyncGenerator<{ cells: string[]; line: number }> {
  const parser = parse({ delimiter, bom: true, relax_column_count: true, relax_quotes: true });
  let line = 1;
  try {
    for await (const cells of pipeline(createReadStream(path), parser, () => undefined) as AsyncIterable<string[]>) {
      yield { cells, line };
      line += cells.join().split(/\r\n?|\n/).length;
    }
  } catch (error) {
    throw error instanceof CsvError ? new Fault(`line ${line} opens a quote that is never closed`) : error;
  }
}

/** DuckDB counts records, not lines, so the file is read again to find the place. */
async function locateFault(fault: QueryFault, path: string, delimiter: string, width: number): Promise<Fault> {
  const refused = Number(/CSV Error on Line: (\d+)/.exec(fault.detail)?.[1]);
  const reason = REFUSALS.find(([pattern]) => pattern.test(fault.detail))?.[1];
  let record = 0;
  for await (const { cells, line } of records(path, delimiter)) {
    if (++record === refused && reason) return new Fault(`line ${line} ${reason}`);
    if (cells.length !== width && cells.join("") !== "")
      return new Fault(`line ${line} has ${counted(cells.length, "cell")}, but the header has ${width}`);
  }
  return fault;
}

async function readHeader(path: string, delimiter: string): Promise<string[]> {
  for await (const { cells } of records(path, delimiter)) return cells;
  throw new Fault("it is empty");
}

export async function loadCsv({ database, spec, path, table }: Loading): Promise<Loaded> {
  const delimiter = spec.delimiter ?? (spec.format === "tsv" ? "\t" : ",");
  const headers = await readHeader(path, delimiter);
  const columns = headers.map((_, index) => storedColumn(index));
  const options = `auto_detect = false, header = true, compression = 'none', delim = ${textLiteral(delimiter)},
    max_line_size = ${LONGEST_ROW_MB * 1e6}, buffer_size = ${2 * LONGEST_ROW_MB * 1e6},
    quote = '"', escape = '"', columns = {${columns.map((name) => `${name}: 'VARCHAR'`).join(", ")}}`;
  try {
    await database.run(`CREATE OR REPLACE TABLE staged AS FROM read_csv(${exactFile(path)}, ${options})`);
  } catch (error) {
    throw error instanceof QueryFault ? await locateFault(error, path, delimiter, headers.length) : error;
  }
  const values = await typeColumns(database, "staged", columns);
  const rowCount = await database.run(
    `CREATE TABLE ${identifier(table)} AS SELECT ${storedList(values, "rowid + 1")} FROM staged`,
  );
  return { columns: namedColumns(headers, values), rowCount };
}
