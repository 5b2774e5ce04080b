import { QueryFault } from "../../backends/query-faults.ts";
import { Fault } from "../../errors.ts";
import { listOf } from "../../plan/type-rules.ts";
import { textLiteral } from "../../sql/syntax.ts";
import { quote } from "../../message-text.ts";
import type { Family } from "../type-inference/candidates.ts";
import { decideTypes } from "../type-inference/decide.ts";
import { asUtf8, firstBytes } from "./bytes.ts";
import { blankLines, findBrokenLine } from "./json-faults.ts";
import {
  exactFile,
  type Loading,
  placeByNumber,
  type SourceFile,
  type StagedColumn,
  type Stager,
  requireFewColumns,
} from "./staging.ts";

const LARGEST_ROW_BYTES = 256 * 1024 * 1024;

/**
 * DuckDB reads a JSON fraction as a float, which would cost it digits, so numbers are put in quotes first. The closing
 * `0` lets every match run on from the last, so that none starts inside a string.
 */
const QUOTED_NUMBERS = String.raw`regexp_replace('[' || json || ',0]', '((?:"(?:[^"\\]|\\.)*"|[^"0-9-])*)(-?[0-9][0-9.eE+-]*)', '\1"\2"', 'g')`;

/** JSON says what is a number or a boolean; only dates have to be recognised in its strings. */
function familiesOf(jsonTypes: readonly string[]): Family[] {
  if (jsonTypes.some((type) => /INT|DOUBLE/.test(type))) return ["number"];
  return jsonTypes.includes("BOOLEAN") ? ["boolean"] : jsonTypes.includes("VARCHAR") ? ["date"] : [];
}

async function stageObjects(path: string, loading: Loading): Promise<string> {
  const { database, spec } = loading;
  const table = loading.workingTable();
  const layout = spec.format === "jsonl" ? "unstructured" : "auto";
  const options = `format = '${layout}', compression = 'uncompressed', maximum_object_size = ${LARGEST_ROW_BYTES}`;
  try {
    await database.run(`CREATE OR REPLACE TABLE ${table} AS FROM read_json_objects(${exactFile(path)}, ${options})`);
  } catch (error) {
    const reason = error instanceof QueryFault && /Malformed JSON.* in \S+ \d+: ([^.\n]*)/.exec(error.detail)?.[1];
    if (!reason) throw error;
    const line = await findBrokenLine(path, spec.format === "jsonl");
    throw new Fault(`${line ? `line ${line}` : "it"} is not valid JSON (${reason})`);
  }
  const stray = await database.run(`SELECT min(rowid + 1) FROM ${table} WHERE json_type(json) <> 'OBJECT'`);
  if (stray) throw new Fault(`each row must be a JSON object, and row ${stray} is not`);
  return table;
}

/** The JSON types that each of a query's columns has. It gives a row for each value: its `place`, from 1, and its `type`. */
async function typesIn({ database }: Loading, query: string): Promise<string[][]> {
  const found: string[][] = [];
  for (const [place, type] of await database.rows(`SELECT DISTINCT place, type FROM (${query}) WHERE type <> 'NULL'`))
    (found[Number(place) - 1] ??= []).push(String(type));
  return found;
}

/** Arrays of plain values become a list; anything deeper stays JSON text. */
async function listColumn(
  loading: Loading,
  table: string,
  header: string,
  index: number,
): Promise<StagedColumn | undefined> {
  const { database, spec } = loading;
  const items = `json_extract_string(exact[${index}], '$[*]')`;
  const from = `(SELECT rowid AS place, unnest(${items}) AS item, unnest(json_type(plain[${index}], '$[*]')) AS type FROM ${table})`;
  const [types = []] = await typesIn(loading, `SELECT 1 AS place, type FROM ${from}`);
  if (types.includes("ARRAY") || types.includes("OBJECT")) return undefined;
  const rowCount = await database.run(`SELECT count(*) FROM ${from}`);
  const [item] = await decideTypes({ database, spec, from, row: "place", rowCount }, [
    { name: header, sql: "item", families: familiesOf(types) },
  ]);
  if (!item || item.ambiguity || item.markers?.length) return { header, type: listOf({ kind: "text" }), sql: items };
  return { header, type: listOf(item.type), sql: `list_transform(${items}, lambda item: ${item.sql})` };
}

/** Web services often wrap their rows, as in `{"data": […]}`. */
async function warnOfWrappedRows(
  file: SourceFile,
  path: string,
  { database, report }: Loading,
  table: string,
  keys: readonly string[],
): Promise<void> {
  const index = await database.run(`SELECT min(place) FROM (SELECT unnest(plain) AS value, unnest(types) AS type,
    generate_subscripts(types, 1) AS place FROM ${table}) WHERE type = 'ARRAY' AND regexp_matches(value, '^\\[\\s*\\{')`);
  const key = keys[index - 1];
  if (key === undefined || /^\s*\[/.test((await firstBytes(path, 256)).toString())) return;
  report
    .at("path")
    .warn(
      `${quote(file.shownAs)} is one object, so it is read as one row; to get a row for each object in ${quote(key)}, save that array as a file of its own.`,
    );
}

export const stageJson: Stager = async (file, loading) => {
  const { database, spec } = loading;
  const path = await asUtf8(file, loading, false);
  const objects = await stageObjects(path, loading);
  const found =
    await database.cells(`SELECT key FROM (SELECT rowid AS row_no, unnest(keys) AS key, generate_subscripts(keys, 1) AS place
    FROM (SELECT rowid, json_keys(json) AS keys FROM ${objects})) GROUP BY key ORDER BY min(row_no * 1000000 + place)`);
  const keys = found.map(([key]) => key ?? "");
  if (keys.length === 0) throw new Fault("it has no rows, so it does not say what the columns are");
  requireFewColumns(keys.length);

  const pointers = (root: string): string =>
    `[${keys.map((key) => textLiteral(`${root}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`)).join(", ")}]`;
  const table = loading.workingTable();
  const rowCount =
    await database.run(`CREATE OR REPLACE TABLE ${table} AS SELECT json, json_type(json, ${pointers("")}) AS types,
    json_extract_string(json, ${pointers("")}) AS plain, json_extract_string(${QUOTED_NUMBERS}, ${pointers("/0")}) AS exact FROM ${objects}`);
  const jsonTypes = await typesIn(
    loading,
    `SELECT generate_subscripts(types, 1) AS place, unnest(types) AS type FROM ${table}`,
  );

  const columns: StagedColumn[] = [];
  for (const [place, header] of keys.entries()) {
    const [types = [], index] = [jsonTypes[place], place + 1];
    const isNested = types.includes("ARRAY") || types.includes("OBJECT");
    const list = types.join() === "ARRAY" ? await listColumn(loading, table, header, index) : undefined;
    columns.push(
      list ?? { header, sql: `${isNested ? "plain" : "exact"}[${index}]`, families: isNested ? [] : familiesOf(types) },
    );
  }
  const hasLines = spec.format === "jsonl";
  if (!hasLines && rowCount === 1) await warnOfWrappedRows(file, path, loading, table, keys);
  const blanks = hasLines && spec.badRows === "reject" ? await blankLines(path) : [];
  const line = `rowid + 1 + len(list_filter([${blanks.join(", ")}]::BIGINT[], lambda above: above <= rowid))`;
  const origin = { line, text: "CAST(json AS VARCHAR)", fault: "CAST(NULL AS VARCHAR)" };
  const placeByLine = async (row: number): Promise<string> =>
    `line ${row + 1 + (await blankLines(path)).filter((above) => above <= row).length}`;
  return { from: table, row: "rowid", rowCount, columns, origin, placeOf: hasLines ? placeByLine : placeByNumber };
};
