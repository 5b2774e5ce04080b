// Decides a column's type from all of its rows, inside DuckDB.
import type { DataType } from "../../schemas/column.ts";
import type { Database } from "../drivers/duckdb.ts";
import { BOOLEAN, DATE, decimal, DEFAULT_SCALE, INTEGER, NUMBER, TEXT, TIMESTAMP } from "../plan/types.ts";
import { ISO_DATE, ISO_TIMESTAMP, matches, parseSpelled } from "../sql/spellings.ts";
import type { TypedValue } from "./loading.ts";

/** What one value looks like. A column's looks are these bits, or-ed over its rows. */
export const LOOKS = { integer: 1, fraction: 2, exponent: 4, boolean: 8, date: 16, timestamp: 32, text: 64 } as const;
export const NUMERIC = LOOKS.integer | LOOKS.fraction | LOOKS.exponent;
export const TEMPORAL = LOOKS.date | LOOKS.timestamp;

const WHOLE = String.raw`-?(0|[1-9]\d*)`;
const FRACTION = String.raw`-?(0|[1-9]\d{0,30})?\.\d+`;
/** DuckDB computes much faster on decimals of up to this many digits. */
const FAST_DIGITS = 18;
const SAMPLE_ROWS = 2048;

export function lookSql(text: string): string {
  const parses = (type: DataType): string => `${parseSpelled(text, type)} IS NOT NULL`;
  return `CASE WHEN ${text} IS NULL THEN 0
    WHEN ${matches(text, WHOLE)} AND ${parses(INTEGER)} THEN ${LOOKS.integer}
    WHEN ${matches(text, FRACTION)} THEN ${LOOKS.fraction}
    WHEN ${matches(text, ISO_DATE)} AND ${parses(DATE)} THEN ${LOOKS.date}
    WHEN ${matches(text, ISO_TIMESTAMP)} AND ${parses(TIMESTAMP)} THEN ${LOOKS.timestamp}
    WHEN ${matches(text, String.raw`(${WHOLE}|${FRACTION})[eE][+-]?\d+`)} AND isfinite(${parseSpelled(text, NUMBER)}) THEN ${LOOKS.exponent}
    WHEN lower(${text}) IN ('true', 'false') THEN ${LOOKS.boolean}
    ELSE ${LOOKS.text} END`;
}

export interface Survey {
  readonly looks: number;
  readonly places: number;
  readonly length: number;
}

export interface Surveyed {
  readonly text: string;
  readonly look: string;
}

export async function survey(database: Database, from: string, values: readonly Surveyed[]): Promise<Survey[]> {
  if (values.length === 0) return [];
  const measures = values.map(
    ({ text, look }) =>
      `[bit_or(${look}), max(strlen(${text}) - nullif(strpos(${text}, '.'), 0)), max(strlen(${text}))]`,
  );
  const [row = []] = await database.rows(`SELECT ${measures.join(", ")} FROM ${from}`);
  return row.map((measured) => {
    const [looks = 0, places = 0, length = 0] = (measured as unknown[]).map(Number);
    return { looks, places, length };
  });
}

export function typeOf({ looks, places }: Survey): DataType {
  const only = (allowed: number): boolean => looks !== 0 && (looks & ~allowed) === 0;
  if (only(LOOKS.integer)) return INTEGER;
  if (only(LOOKS.integer | LOOKS.fraction) && places <= DEFAULT_SCALE) return decimal(places);
  if (only(NUMERIC)) return NUMBER;
  if (only(LOOKS.boolean)) return BOOLEAN;
  if (only(LOOKS.date)) return DATE;
  return only(TEMPORAL) ? TIMESTAMP : TEXT;
}

export function typedValue(text: string, found: Survey): TypedValue {
  const type = typeOf(found);
  const isFast = type.kind === "decimal" && found.length + type.scale <= FAST_DIGITS;
  return { type, sql: isFast ? `CAST(${text} AS DECIMAL(${FAST_DIGITS}, ${type.scale}))` : parseSpelled(text, type) };
}

/** A sample can prove that a column is text, which spares it the full scan. It proves nothing else. */
export async function typeColumns(
  database: Database,
  table: string,
  columns: readonly string[],
): Promise<TypedValue[]> {
  const values = columns.map((text) => ({ text, look: lookSql(text) }));
  const sampled = await survey(database, `(FROM ${table} LIMIT ${SAMPLE_ROWS})`, values);
  const open = values.filter((_, index) => !((sampled[index]?.looks ?? 0) & LOOKS.text));
  const surveys = await survey(database, table, open);
  return values.map((value) => {
    const found = surveys[open.indexOf(value)];
    return found ? typedValue(value.text, found) : { type: TEXT, sql: value.text };
  });
}
