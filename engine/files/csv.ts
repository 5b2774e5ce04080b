import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { CsvError, type Info, parse } from "csv-parse";
import { QueryFault } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { identifier, storedColumn, textLiteral } from "../sql/syntax.ts";
import { counted } from "../words.ts";
import { exactFile, type Loaded, type Loading, namedColumns, storedList } from "./loading.ts";
import { typeColumns } from "./text-types.ts";

function records(path: string, delimiter: string): AsyncIterable<{ record: string[]; info: Info }> {
  const parser = parse({ delimiter, bom: true, info: true, relax_column_count: true, relax_quotes: true });
  return pipeline(createReadStream(path), parser, () => undefined);
}

/** DuckDB counts records, not lines, so the file is read again to find the place. */
async function findBadLine(path: string, delimiter: string, width: number): Promise<Fault | undefined> {
  let line = 1;
  try {
    for await (const { record, info } of records(path, delimiter)) {
      if (record.length !== width && record.join("") !== "")
        return new Fault(`line ${line} has ${counted(record.length, "cell")}, but the header has ${width}`);
      line = info.lines + 1;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return new Fault(`line ${line} opens a quote that is never closed`);
  }
  return undefined;
}

async function readHeader(path: string, delimiter: string): Promise<string[]> {
  for await (const { record } of records(path, delimiter)) return record;
  throw new Fault("it is empty");
}

export async function loadCsv({ database, spec, path, table }: Loading): Promise<Loaded> {
  const delimiter = spec.delimiter ?? (spec.format === "tsv" ? "\t" : ",");
  const headers = await readHeader(path, delimiter);
  const columns = headers.map((_, index) => storedColumn(index));
  const options = `auto_detect = false, header = true, compression = 'none', delim = ${textLiteral(delimiter)},
    quote = '"', escape = '"', columns = {${columns.map((name) => `${name}: 'VARCHAR'`).join(", ")}}`;
  try {
    await database.run(`CREATE OR REPLACE TABLE staged AS FROM read_csv(${exactFile(path)}, ${options})`);
  } catch (error) {
    throw (error instanceof QueryFault && (await findBadLine(path, delimiter, headers.length))) || error;
  }
  const values = await typeColumns(database, "staged", columns);
  const rowCount = await database.run(
    `CREATE TABLE ${identifier(table)} AS SELECT ${storedList(values, "rowid + 1")} FROM staged`,
  );
  return { columns: namedColumns(headers, values), rowCount };
}
