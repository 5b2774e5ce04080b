// Finds the rows of a JSON file, and loads each one's text.
import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { QueryFault } from "../../../backends/query-faults.ts";
import { set } from "../../../document/changes.ts";
import { Fault } from "../../../errors.ts";
import { code, listed, quote } from "../../../message-text.ts";
import { type CopiedRows, copyByColumn, looksLikeColumns } from "./by-column.ts";
import { arraysIn, type FileOutline, kindsIn, lineOfValue, type Outline, outlineOf } from "./outline.ts";
import { JsonFault, type JsonKind, JsonScanner } from "./scanner.ts";
import type { Unpacked } from "../bytes/unpacking.ts";
import type { Loading, SourceFile } from "../loading.ts";
import { exactFile, placeByNumber } from "../staging.ts";

const LARGEST_ROW_MB = 16;
const LARGEST_ROW_BYTES = LARGEST_ROW_MB * 1024 * 1024;
const TOO_LARGE = `is larger than ${LARGEST_ROW_MB} MB, which is the most`;
/** DuckDB sets aside twice this for each thread, so it is no larger than the rows need. */
const LEAST_BUFFER_BYTES = 1024 * 1024;
const MOST_NAMED = 8;

export interface JsonRows {
  /** A query for each row's `json`, its `line`, its number as a `record`, and its `fault` if it has one. */
  readonly from: string;
  /** Whether the rows are arrays, not objects. */
  readonly areArrays: boolean;
  /** For arrays whose headers are not among them. */
  readonly headers?: CopiedRows["headers"];
  /** Names a row by its `line`. */
  placeOf(line: number): Promise<string>;
}

type Layout = "array" | "unstructured";

const notA = (areArrays: boolean): string => `is not a JSON ${areArrays ? "array" : "object"}`;

async function load(path: string, layout: Layout, largestBytes: number, loading: Loading): Promise<string> {
  const table = loading.workingTable();
  const size = Math.max(largestBytes + 1024, LEAST_BUFFER_BYTES);
  const options = `format = '${layout}', compression = 'uncompressed', maximum_object_size = ${size}`;
  try {
    await loading.database.run(
      `CREATE OR REPLACE TABLE ${table} AS FROM read_json_objects(${exactFile(path)}, ${options})`,
    );
  } catch (error) {
    // The grammar allows half of a surrogate pair, but no text can hold one.
    const found = error instanceof QueryFault && /Malformed JSON.* in \S+ (\d+): ([^.\n]*)/.exec(error.detail);
    throw found ? new Fault(`row ${Number(found[1]) - 1} is not valid JSON: ${found[2]}`) : error;
  }
  return table;
}

const rowsIn = (table: string, fault = "NULL"): string =>
  `(SELECT json, rowid + 1 AS line, rowid + 1 AS record, CAST(${fault} AS VARCHAR) AS fault FROM ${table})`;

/** The arrays that could be a table's rows, the likeliest first. */
function tablesIn(outline: Outline): Outline[] {
  const arrays = arraysIn(outline);
  const ofObjects = arrays.filter(({ firstLines }) => firstLines.object);
  return ofObjects.length ? ofObjects : arrays.filter((array) => kindsIn(array) === "array");
}

function pathsOf(arrays: readonly Outline[], joiner: "and" | "or"): string {
  const paths = arrays.slice(0, MOST_NAMED).map(({ path }) => quote(path));
  return listed(arrays.length > MOST_NAMED ? [...paths, `${arrays.length - MOST_NAMED} more`] : paths, joiner);
}

/** Web services often wrap their rows, as in `{"data": […]}`. */
function wrappedRowsAdvice(outline: Outline | undefined): string {
  const tables = outline ? tablesIn(outline) : [];
  return tables.length ? `; set ${code("rowsAt")} to ${pathsOf(tables, "or")} to get a row for each item there` : "";
}

function warnOfOneRow(object: Outline, file: SourceFile, { report }: Loading): void {
  const cause = `${quote(file.shownAs)} is one object, so it is read as one row`;
  const [table] = tablesIn(object);
  if (table)
    report.found("warning", {
      path: "rowsAt",
      message: `${cause}${wrappedRowsAdvice(object)}.`,
      fix: { kind: "change", label: `Read the rows at ${table.path}`, changes: [set(["rowsAt"], table.path)] },
    });
  else if (looksLikeColumns(object))
    report
      .at("path")
      .warn(
        `${cause}. Its keys would be columns if they held two or more arrays of one length, or objects with the same row numbers as keys.`,
      );
}

function wrongPath({ top, found }: FileOutline, rowsAt: string): Fault {
  const missing = `${code("rowsAt")} is ${quote(rowsAt)}, but`;
  if (found.some(({ kind }) => kind === "array"))
    return new Fault(`${missing} only some of its ${top.count} values have an array there`);
  const [first] = top.children;
  const arrays = first ? arraysIn(first) : [];
  if (top.count === 1 && first?.kind === "array" && !arrays.length)
    return new Fault(`${missing} the file is itself an array; leave ${code("rowsAt")} out`);
  const others = arrays.length ? `there, only at ${pathsOf(arrays, "and")}` : "there or anywhere else";
  return new Fault(`${missing} it has no array ${others}`);
}

/** Copies the items of arrays into one. */
async function copyItems(source: string, arrays: readonly Outline[], path: string): Promise<string> {
  await pipeline(async function* () {
    for (const [index, { start, end }] of arrays.filter(({ count }) => count).entries()) {
      yield index ? "," : "[";
      yield* createReadStream(source, { start: start + 1, end: end - 2 });
    }
    yield "]";
  }, createWriteStream(path));
  return path;
}

/** Checks the items of `holders`, which `source` has laid out for DuckDB, and loads them. */
async function loadItems(
  holders: readonly Outline[],
  layout: Layout,
  source: () => Promise<string>,
  loading: Loading,
  advice = "",
): Promise<JsonRows> {
  if (holders.every(({ count }) => count === 0)) throw new Fault("it is empty");
  const lineOf = (kind: JsonKind): number | undefined =>
    holders.find(({ firstLines }) => firstLines[kind])?.firstLines[kind];
  const areArrays = !lineOf("object") && !!lineOf("array");
  const stray = Math.min(lineOf("plain") ?? Infinity, (!areArrays && lineOf("array")) || Infinity);
  const hasStray = Number.isFinite(stray);
  if (hasStray && (loading.spec.badRows !== "reject" || !(lineOf("object") ?? lineOf("array"))))
    throw new Fault(`a row at line ${stray} ${notA(areArrays)}${advice}`);
  const { largest } = holders.reduce((most, each) => (each.largest.bytes > most.largest.bytes ? each : most));
  if (largest.bytes > LARGEST_ROW_BYTES) throw new Fault(`the row at line ${largest.line} ${TOO_LARGE}${advice}`);
  const table = await load(await source(), layout, largest.bytes, loading);
  const fault = `CASE WHEN json_type(json) <> '${areArrays ? "ARRAY" : "OBJECT"}' THEN '${notA(areArrays)}' END`;
  return { from: rowsIn(table, hasStray ? fault : undefined), areArrays, placeOf: (line) => placeByNumber(line - 1) };
}

async function loadColumns(path: string, object: Outline, loading: Loading): Promise<JsonRows | undefined> {
  const copy = await copyByColumn(path, object, loading.workingFile());
  if (!copy) return undefined;
  if (copy.largestBytes > LARGEST_ROW_BYTES) throw new Fault(`one of its rows ${TOO_LARGE}`);
  const from = rowsIn(await load(copy.path, "unstructured", copy.largestBytes, loading));
  return { from, areArrays: true, headers: copy.headers, placeOf: (line) => placeByNumber(line - 1) };
}

interface Line {
  readonly number: number;
  /** With a character for each byte. */
  readonly text: string;
  readonly kind?: JsonKind;
  readonly fault?: string;
}

function checkedLine(text: string, number: number): Line {
  const kinds: JsonKind[] = [];
  const scanner = new JsonScanner({ open: (kind) => !kinds.push(kind), close: () => undefined });
  try {
    scanner.write(text);
    scanner.end();
  } catch (error) {
    if (!(error instanceof JsonFault)) throw error;
    return { number, text, fault: `is not valid JSON: ${error.reason}` };
  }
  if (text.length > LARGEST_ROW_BYTES) return { number, text: text.slice(0, 1000), fault: TOO_LARGE };
  return kinds.length > 1 ? { number, text, fault: "has more than one value" } : { number, text, kind: kinds[0] };
}

async function* checkedLines(path: string): AsyncGenerator<Line> {
  const input = createReadStream(path, "latin1");
  let number = 0;
  try {
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      const line = checkedLine(text, ++number);
      if (line.kind ?? line.fault) yield line;
    }
  } finally {
    input.destroy();
  }
}

/** For JSON Lines whose broken lines are rejected. */
async function loadLines(path: string, loading: Loading): Promise<JsonRows> {
  const table = loading.workingTable();
  const kinds = new Set<JsonKind | undefined>();
  let first: Line | undefined;
  async function* records(): AsyncGenerator<(string | null)[]> {
    for await (const line of checkedLines(path)) {
      first ??= line;
      kinds.add(line.kind);
      yield [Buffer.from(line.text, "latin1").toString(), String(line.number), line.fault ?? null];
    }
  }
  await loading.database.fill(table, ["json", "line", "fault"], records());
  if (!first) throw new Fault("it is empty");
  const areArrays = !kinds.has("object");
  if (areArrays && !kinds.has("array")) throw new Fault(`line ${first.number} ${first.fault ?? notA(false)}`);
  const fault = `CASE WHEN fault IS NOT NULL THEN fault WHEN NOT json_valid(json) THEN 'is not valid JSON'
    WHEN json_type(json) <> '${areArrays ? "ARRAY" : "OBJECT"}' THEN '${notA(areArrays)}' END`;
  const from = `(SELECT json, CAST(line AS BIGINT) AS line, rowid + 1 AS record, ${fault} AS fault FROM ${table})`;
  return { from, areArrays, placeOf: (line) => Promise.resolve(`line ${line}`) };
}

/** A line that lacks its closing bracket only shows as a fault on the next. */
async function brokenLine(path: string): Promise<Fault | undefined> {
  for await (const { number, fault } of checkedLines(path)) if (fault) return new Fault(`line ${number} ${fault}`);
  return undefined;
}

async function loadAt(rowsAt: string, path: string, outline: FileOutline, loading: Loading): Promise<JsonRows> {
  const { top, found } = outline;
  const [only] = found;
  const columns = top.count === 1 && only?.kind === "object" && (await loadColumns(path, only, loading));
  if (columns) return columns;
  if (found.filter(({ kind }) => kind === "array").length < top.count) throw wrongPath(outline, rowsAt);
  return loadItems(found, "array", () => copyItems(path, found, loading.workingFile()), loading);
}

/** `path` is the file as UTF-8. */
export async function jsonRows(path: string, file: Unpacked, loading: Loading): Promise<JsonRows> {
  const { badRows } = loading.spec;
  const rowsAt = loading.spec.rowsAt || undefined;
  const hasLines = file.format === "jsonl";
  const rejectsLines = hasLines && badRows === "reject" && rowsAt === undefined;
  let outline: FileOutline;
  try {
    outline = await outlineOf(path, rowsAt);
  } catch (error) {
    if (!hasLines || !(error instanceof JsonFault)) throw error;
    if (rejectsLines) return loadLines(path, loading);
    throw (await brokenLine(path)) ?? error;
  }
  if (rowsAt !== undefined) return loadAt(rowsAt, path, outline, loading);
  const { top } = outline;
  if (rejectsLines && !top.hasValueOfSeveralLines) return loadLines(path, loading);

  const only = top.count === 1 && !hasLines ? top.children[0] : undefined;
  const itself = (): Promise<string> => Promise.resolve(path);
  if (only?.kind === "array") return loadItems([only], "array", itself, loading, wrappedRowsAdvice(only));
  const columns = only && (await loadColumns(path, only, loading));
  if (columns) return columns;
  const rows = await loadItems([top], "unstructured", itself, loading, wrappedRowsAdvice(only));
  if (only) warnOfOneRow(only, file, loading);
  return { ...rows, placeOf: async (line) => `line ${await lineOfValue(path, line - 1)}` };
}
