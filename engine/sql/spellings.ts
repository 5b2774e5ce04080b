// Which text is a value of which type. DuckDB's own casts are too forgiving: they read 1.5 as the integer 2.
import type { DataType } from "../../schemas/column.ts";
import { textLiteral, typeName } from "./syntax.ts";

export const ISO_DATE = String.raw`\d{4}-\d\d-\d\d`;
const TIME = String.raw`[T ]\d\d:\d\d(:\d\d(\.\d{1,6}0*)?)?`;
export const ISO_TIMESTAMP = String.raw`${ISO_DATE}${TIME}(Z|[+-]\d\d(:?\d\d)?)?`;

export const matches = (text: string, pattern: string): string => `regexp_full_match(${text}, ${textLiteral(pattern)})`;

function patternOf(type: DataType): string {
  switch (type.kind) {
    case "integer":
      return String.raw`[+-]?\d+(\.0*)?`;
    case "decimal":
      return String.raw`[+-]?(\d+(\.\d{0,${type.scale}}0*)?|\.\d{1,${Math.max(1, type.scale)}}0*)`;
    case "number":
      return String.raw`[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`;
    case "boolean":
      return "(?i)true|false";
    case "date":
      return `${ISO_DATE}([T ]00:00(:00)?)?`;
    default:
      return `${ISO_DATE}|${ISO_TIMESTAMP}`;
  }
}

/** Reads text that is known to be spelled as the type. A time with an offset becomes UTC. */
export function parseSpelled(text: string, type: DataType): string {
  if (type.kind === "text") return text;
  if (type.kind !== "timestamp") return `TRY_CAST(${text} AS ${typeName(type)})`;
  const hasOffset = `regexp_matches(${text}, ':.*[+-]')`;
  return `CASE WHEN ${hasOffset} THEN TRY_CAST(${text} AS TIMESTAMPTZ) AT TIME ZONE 'UTC' ELSE TRY_CAST(${text} AS TIMESTAMP) END`;
}

/** Null unless the text is exactly a value of the type. */
export function parseStrictly(text: string, type: DataType): string {
  const trimmed = `trim(${text})`;
  const parsed = parseSpelled(trimmed, type);
  // DuckDB reads 1e999 as infinity.
  const fits = type.kind === "number" ? ` AND isfinite(${parsed})` : "";
  return `CASE WHEN ${matches(trimmed, patternOf(type))}${fits} THEN ${parsed} END`;
}
