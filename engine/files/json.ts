import { QueryFault } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { listOf } from "../plan/types.ts";
import { identifier, textLiteral } from "../sql/syntax.ts";
import { findBrokenLine } from "./json-faults.ts";
import { exactFile, type Loaded, type Loading, namedColumns, storedList, type TypedValue } from "./loading.ts";
import { LOOKS, lookSql, survey, type Surveyed, TEMPORAL, typedValue } from "./text-types.ts";

const LIST = 128;
const LARGEST_ROW_BYTES = 256 * 1024 * 1024;

/**
 * DuckDB reads a JSON fraction as a float, which would cost it digits, so numbers are put in quotes first. The closing
 * `0` lets every match run on from the last, so that none starts inside a string.
 */
const QUOTED_NUMBERS = String.raw`regexp_replace('[' || json || ',0]', '((?:"(?:[^"\\]|\\.)*"|[^"0-9-])*)(-?[0-9][0-9.eE+-]*)', '\1"\2"', 'g')`;

/** JSON says what is a number or a boolean; only dates have to be recognised in text. */
function surveyed(text: string, jsonType: string): Surveyed {
  const look = `CASE ${jsonType} WHEN 'ARRAY' THEN ${LIST} WHEN 'OBJECT' THEN ${LOOKS.text}
    WHEN 'VARCHAR' THEN coalesce(nullif(${lookSql(text)} & ${TEMPORAL}, 0), ${LOOKS.text}) ELSE ${lookSql(text)} END`;
  return { text, look };
}

async function stageObjects({ database, spec, path }: Loading): Promise<void> {
  const layout = spec.format === "jsonl" ? "unstructured" : "auto";
  const options = `format = '${layout}', compression = 'uncompressed', maximum_object_size = ${LARGEST_ROW_BYTES}`;
  try {
    await database.run(`CREATE OR REPLACE TABLE objects AS FROM read_json_objects(${exactFile(path)}, ${options})`);
  } catch (error) {
    const reason = error instanceof QueryFault && /Malformed JSON.* in \S+ \d+: ([^.\n]*)/.exec(error.detail)?.[1];
    if (!reason) throw error;
    const line = await findBrokenLine(path, spec.format === "jsonl");
    throw new Fault(`${line ? `line ${line}` : "it"} is not valid JSON (${reason})`);
  }
  const [stray] = await database.cells(
    `SELECT CAST(rowid + 1 AS VARCHAR) FROM objects WHERE json_type(json) <> 'OBJECT' LIMIT 1`,
  );
  if (stray) throw new Fault(`each row must be a JSON object, and row ${stray[0]} is not`);
}

export async function loadJson(loading: Loading): Promise<Loaded> {
  const { database, table } = loading;
  await stageObjects(loading);
  const found =
    await database.cells(`SELECT key FROM (SELECT rowid AS row_no, unnest(keys) AS key, generate_subscripts(keys, 1) AS place
    FROM (SELECT rowid, json_keys(json) AS keys FROM objects)) GROUP BY key ORDER BY min(row_no * 1000000 + place)`);
  const keys = found.map(([key]) => key ?? "");
  if (keys.length === 0) throw new Fault("it has no rows, so it does not say what the columns are");

  const pointers = (root: string): string =>
    `[${keys.map((key) => textLiteral(`${root}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`)).join(", ")}]`;
  await database.run(`CREATE OR REPLACE TABLE staged AS SELECT json_type(json, ${pointers("")}) AS types,
    json_extract_string(json, ${pointers("")}) AS plain, json_extract_string(${QUOTED_NUMBERS}, ${pointers("/0")}) AS exact FROM objects`);
  const fields = keys.map((_, index) => ({
    type: `types[${index + 1}]`,
    plain: `plain[${index + 1}]`,
    exact: `exact[${index + 1}]`,
  }));
  const surveys = await survey(
    database,
    "staged",
    fields.map(({ exact, type }) => surveyed(exact, type)),
  );

  const values: TypedValue[] = [];
  for (const [index, found] of surveys.entries()) {
    const { type, plain, exact } = fields[index] as (typeof fields)[number];
    const text = `CASE WHEN ${type} IN ('OBJECT', 'ARRAY') THEN ${plain} ELSE ${exact} END`;
    values.push((found.looks === LIST && (await listValue(loading, plain, exact))) || typedValue(text, found));
  }
  const rowCount = await database.run(
    `CREATE TABLE ${identifier(table)} AS SELECT ${storedList(values, "rowid + 1")} FROM staged`,
  );
  return { columns: namedColumns(keys, values), rowCount };
}

/** Arrays of plain values become a list; anything deeper stays JSON text. */
async function listValue({ database }: Loading, plain: string, exact: string): Promise<TypedValue | undefined> {
  const items = `json_extract_string(${exact}, '$[*]')`;
  const unnested = `(SELECT unnest(${items}) AS item, unnest(json_type(${plain}, '$[*]')) AS type FROM staged)`;
  const [found] = await survey(database, unnested, [surveyed("item", "replace(type, 'OBJECT', 'ARRAY')")]);
  if (!found || found.looks & LIST) return undefined;
  const item = typedValue("item", found);
  return { type: listOf(item.type), sql: `list_transform(${items}, lambda item: ${item.sql})` };
}
