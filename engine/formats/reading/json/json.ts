import { listOf } from "../../../plan/type-rules.ts";
import { storedColumn, textLiteral } from "../../../sql/syntax.ts";
import type { Family } from "../../type-inference/families.ts";
import { asUtf8 } from "../bytes/encoding.ts";
import type { Loading } from "../loading.ts";
import { type Lines, NotedLines, RECORD_NUMBERS } from "../places/row-lines.ts";
import { typedItems } from "./list-items.ts";
import { keysOf, placesOf } from "./fields.ts";
import { jsonRows } from "./rows.ts";
import type { StagedColumn, Stager } from "../staging.ts";

/**
 * DuckDB reads a JSON fraction as a float, which would cost it digits, so numbers are put in quotes first. The closing
 * `0` lets every match run on from the last, so that none starts inside a string.
 */
const QUOTED_NUMBERS = String.raw`regexp_replace('[' || json || ',0]', '((?:"(?:[^"\\]|\\.)*"|[^"0-9-]|-[IN])*)(-?[0-9][0-9.eE+-]*)', '\1"\2"', 'g')`;

/** JSON says what is a number or a boolean; only dates and durations have to be recognised in its strings. */
function familiesOf(jsonTypes: readonly string[]): Family[] {
  if (jsonTypes.some((type) => /INT|DOUBLE/.test(type))) return ["number"];
  return jsonTypes.includes("BOOLEAN") ? ["boolean"] : jsonTypes.includes("VARCHAR") ? ["date", "duration"] : [];
}

/** The JSON types that each of a query's columns has. It gives a row for each value: its `place`, from 1, and its `type`. */
async function typesIn({ database }: Loading, query: string): Promise<string[][]> {
  const found: string[][] = [];
  for (const [place, type] of await database.rows(`SELECT DISTINCT place, type FROM (${query}) WHERE type <> 'NULL'`))
    (found[Number(place) - 1] ??= []).push(String(type));
  return found;
}

const isNested = (type: string): boolean => type === "ARRAY" || type === "OBJECT";

/** Arrays of plain values become a list; anything deeper stays JSON text. `types` are the values', or a list's items'. */
async function formOf(
  loading: Loading,
  rows: string,
  key: string,
  types: readonly string[],
): Promise<{ form: "plain" | "nested" | "list"; types: readonly string[] }> {
  if (types.join() !== "ARRAY") return { form: types.some(isNested) ? "nested" : "plain", types };
  const array = `json_extract(json, ${textLiteral(`/${key}`)})`;
  const [items = []] = await typesIn(
    loading,
    `SELECT 1 AS place, unnest(json_type(${array}, '$[*]')) AS type FROM ${rows}`,
  );
  return { form: items.some(isNested) ? "nested" : "list", types: items };
}

async function listColumn(
  loading: Loading,
  table: string,
  header: string,
  items: string,
  types: readonly string[],
): Promise<StagedColumn> {
  const from = `(SELECT rowid AS place, unnest(${items}) AS item FROM ${table})`;
  const item = await typedItems(from, familiesOf(types), loading);
  if (!item) return { header, type: listOf({ kind: "text" }), sql: items };
  return { header, type: listOf(item.type), sql: `list_transform(${items}, lambda item: ${item.sql})` };
}

/** Among arrays, the header and the empty ones are records but not rows. */
async function recordsIn(table: string, { database }: Loading): Promise<Lines> {
  const runs = await database.rows(`SELECT min(record), max(record) FROM ${table} GROUP BY record - rowid ORDER BY 1`);
  const lines = new NotedLines();
  for (const [first, last] of runs)
    for (let record = Number(first), end = Number(last); record <= end; record++) lines.add(record);
  return lines;
}

export const stageJson: Stager = async (file, loading) => {
  const { database, spec } = loading;
  const { path } = await asUtf8(file, loading, false);
  const rows = await jsonRows(path, file, loading);
  const { from, fields } = rows.areArrays ? await placesOf(rows, file, loading) : await keysOf(rows, loading);
  const pointers = (root: string): string => `[${fields.map(({ key }) => textLiteral(`${root}/${key}`)).join(", ")}]`;
  const text = `CAST(${spec.badRows === "reject" ? "json" : "NULL"} AS VARCHAR)`;
  const sound = `(SELECT line, record, ${text} AS text, fault, CASE WHEN fault IS NULL THEN json END AS json FROM ${from})`;
  const jsonTypes = await typesIn(
    loading,
    `SELECT generate_subscripts(types, 1) AS place, unnest(types) AS type
    FROM (SELECT json_type(json, ${pointers("")}) AS types FROM ${sound})`,
  );
  const shaped = [];
  for (const [place, { header, key }] of fields.entries())
    shaped.push({ header, ...(await formOf(loading, sound, key, jsonTypes[place] ?? [])) });

  const values = shaped.map(({ form, types }, place) => {
    const value = `${form !== "nested" && types.includes("DOUBLE") ? "exact" : "plain"}[${place + 1}]`;
    return `${form === "list" ? `json_extract_string(${value}, '$[*]')` : value} AS ${storedColumn(place)}`;
  });
  const table = loading.workingTable();
  // DuckDB computes neither list unless a column uses it.
  const rowCount =
    await database.run(`CREATE OR REPLACE TABLE ${table} AS SELECT line, record, text, fault, ${values.join(", ")}
    FROM (SELECT line, record, text, fault, json_extract_string(json, ${pointers("")}) AS plain,
      json_extract_string(${QUOTED_NUMBERS}, ${pointers("/0")}) AS exact FROM ${sound})`);

  const columns: StagedColumn[] = [];
  for (const [place, { header, form, types }] of shaped.entries()) {
    const sql = storedColumn(place);
    columns.push(
      form === "list"
        ? await listColumn(loading, table, header, sql, types)
        : { header, sql, families: form === "nested" ? [] : familiesOf(types) },
    );
  }
  const lines = rows.areArrays ? await recordsIn(table, loading) : RECORD_NUMBERS;
  const origin = { line: "line", text: "text", fault: "'The row ' || fault || '.'" };
  const placeOf = async (row: number): Promise<string> =>
    rows.placeOf(await database.run(`SELECT line FROM ${table} WHERE rowid = ${row}`));
  return { from: table, row: "rowid", rowCount, columns, origin, placeOf, lines };
};
