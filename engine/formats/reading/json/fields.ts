// Which columns JSON's rows have: the keys of objects, or the places of arrays.
import { Fault } from "../../../errors.ts";
import { code, counted, quote } from "../../../message-text.ts";
import type { JsonRows } from "./rows.ts";
import type { Loading, SourceFile } from "../loading.ts";
import { requireFewColumns } from "../staging.ts";

export interface Fields {
  /** As in `JsonRows`, but with the rows of data alone. */
  readonly from: string;
  /** `key` is a step of a JSON pointer. */
  readonly fields: readonly { readonly header: string; readonly key: string }[];
}

export async function keysOf({ from }: JsonRows, { database }: Loading): Promise<Fields> {
  const found =
    await database.cells(`SELECT key FROM (SELECT line, unnest(keys) AS key, generate_subscripts(keys, 1) AS place
    FROM (SELECT line, CASE WHEN fault IS NULL THEN json_keys(json) END AS keys FROM ${from}))
    GROUP BY key ORDER BY min(line * 1000000 + place)`);
  if (found.length === 0) throw new Fault("its objects have no keys, so it does not say what the columns are");
  requireFewColumns(found.length);
  const headers = found.map(([key]) => key ?? "");
  return {
    from,
    fields: headers.map((header) => ({ header, key: header.replaceAll("~", "~0").replaceAll("/", "~1") })),
  };
}

/** Zero for a row that is bad already. */
const LENGTH = "CASE WHEN fault IS NULL THEN json_array_length(json) ELSE 0 END";

/** The headers, and the `line` that they are on. */
async function headerOf(
  { from }: JsonRows,
  file: SourceFile,
  loading: Loading,
): Promise<{ headers: readonly string[]; line: number }> {
  const { database, spec, report } = loading;
  const given = spec.headerRow;
  const width = await database.run(`SELECT max(${LENGTH}) FROM ${from}`);
  if (width === 0) throw new Fault("it is empty");
  requireFewColumns(width);
  if (given === 0) return { headers: Array.from({ length: width }, () => ""), line: 0 };
  const line = given ?? (await database.run(`SELECT min(line) FROM ${from} WHERE ${LENGTH} > 0`));
  const row = `(SELECT CASE WHEN fault IS NULL THEN json END AS json FROM ${from} WHERE line = ${line})`;
  const cells = await database.cells(
    `SELECT unnest(json_extract_string(json, '$[*]')), unnest(json_type(json, '$[*]')) FROM ${row}`,
  );
  if (cells.length === 0) throw new Fault(`${code("headerRow")} is ${line}, but that row is missing or empty`);
  loading.detect({ headerRow: line });
  if (given === undefined && cells.some(([, type]) => type !== "VARCHAR" && type !== "NULL"))
    report
      .at("headerRow")
      .warn(
        `The first row of ${quote(file.shownAs)} is not all text, but is taken as the header; set ${code("headerRow")} to 0 if there is none, or to ${line}.`,
      );
  return { headers: cells.map(([header]) => header ?? ""), line };
}

/** As in delimited text, an empty row is skipped, a short one is padded, and a long one is bad. */
export async function placesOf(rows: JsonRows, file: SourceFile, loading: Loading): Promise<Fields> {
  const { database, spec, report } = loading;
  const { headers, line } = rows.headers ? { headers: rows.headers, line: 0 } : await headerOf(rows, file, loading);
  const fields = headers.flatMap((header, place) => (header === undefined ? [] : { header, key: String(place) }));
  requireFewColumns(fields.length);
  const width = headers.length;
  const isLong = `list_bool_or(list_transform(json_type(json, '$[*]')[${width + 1}:], lambda type: type <> 'NULL'))`;
  const excess = `'has ' || (length - ${width - fields.length}) || ' cells, but the header has ${fields.length}'`;
  const from = `(SELECT json, line, record, length, CASE WHEN length <= ${width} THEN fault WHEN ${isLong} THEN ${excess} END AS fault
    FROM (SELECT *, ${LENGTH} AS length FROM ${rows.from}) WHERE fault IS NOT NULL OR (line > ${line} AND length > 0))`;
  const isShort = `length BETWEEN 1 AND ${width - 1}`;
  const [[shortCount, firstShort, firstBad, fault] = []] = await database.rows(
    `SELECT count(*) FILTER (${isShort}), min(line) FILTER (${isShort}),
      min(line) FILTER (fault IS NOT NULL), arg_min(fault, line) FROM ${from}`,
  );
  if (typeof fault === "string" && spec.badRows !== "reject")
    throw new Fault(
      `${await rows.placeOf(Number(firstBad))} ${fault}; correct the file, or set ${code("badRows")} to ${code("reject")} to go on without such rows`,
    );
  if (firstShort)
    report
      .at("path")
      .warn(
        `${quote(file.shownAs)} has ${counted(Number(shortCount), "row")} with fewer cells than the header, first at ${await rows.placeOf(Number(firstShort))}; the missing cells are null.`,
      );
  return { from, fields };
}
