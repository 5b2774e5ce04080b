// SQL that every engine reads alike. The only way that users' text enters SQL is through `identifier` and `textLiteral`.
import type { Cell, DataType } from "../../schemas/column-types.ts";
import type { TableName } from "../../schemas/tables.ts";
import { TYPE_TRAITS } from "../plan/type-traits.ts";
import { DECIMAL_DIGITS } from "../plan/type-rules.ts";
import { microsecondsOf } from "../plan/durations.ts";

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export const tableSql = ({ schema, name }: TableName): string => `${identifier(schema)}.${identifier(name)}`;

export function textLiteral(text: string): string {
  // A NUL would end the statement.
  const parts = text.split("\0").map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length === 1 ? parts.join("") : `(${parts.join(" || chr(0) || ")})`;
}

export function typeName(type: DataType): string {
  const { sql } = TYPE_TRAITS[type.kind];
  if (type.kind === "list") return `${typeName(type.of)} ${sql}`;
  return type.kind === "decimal" ? `${sql}(${DECIMAL_DIGITS}, ${type.scale})` : sql;
}

export function cast(sql: string, type: DataType): string {
  return `CAST(${sql} AS ${typeName(type)})`;
}

/** A value as text that can be cast to its type. */
export function castableText(value: Cell, type: DataType): Cell {
  if (value === null) return null;
  if (type.kind === "duration") return String(microsecondsOf(value));
  return type.kind === "timestamp" ? value.replace("T", " ") : value;
}

export function cellSql(value: Cell, type: DataType): string {
  const text = castableText(value, type);
  return text === null ? "NULL" : textLiteral(text);
}

export function literalSql(value: Cell, type: DataType): string {
  if (value === null) return cast("NULL", type);
  if (type.kind === "text") return textLiteral(value);
  if (type.kind === "boolean") return value === "true" ? "TRUE" : "FALSE";
  return cast(type.kind === "integer" && /^\d+$/.test(value) ? value : cellSql(value, type), type);
}

const SIMPLE = /^("([^"]|"")*"|'([^']|'')*'|\w+)$/;
export const isSimple = (sql: string): boolean => SIMPLE.test(sql);

/** Unicode's spaces, which may stand around a number or a date. */
const SPACES = " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000";
export const trimmed = (text: string): string => `trim(${text}, '${SPACES}')`;

/** Marks an error that a query raises on purpose, with a message meant for the user. */
export const RAISED = "[mullion] ";

export const messageSql = (...texts: string[]): string => `concat(${[textLiteral(RAISED), ...texts].join(", ")})`;

/** Loaded and stored rows have numbered columns, so that no name of the user's can clash with the row number. */
export const storedColumn = (index: number): string => `c${index}`;
/** Counts from 0, as DuckDB's own row numbers do: it skips to a range of those only when they are bare. */
export const STORED_ROW = "row_no";

export function storedList(values: readonly { readonly sql: string }[], rowNumber: string): string {
  return [...values.map(({ sql }, index) => `${sql} AS ${storedColumn(index)}`), `${rowNumber} AS ${STORED_ROW}`].join(
    ", ",
  );
}
