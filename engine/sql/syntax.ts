// The only way that users' text enters SQL is through `identifier` and `textLiteral`.
import type { Cell, DataType } from "../../schemas/column.ts";
import { DECIMAL_DIGITS } from "../plan/types.ts";

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function textLiteral(text: string): string {
  // A NUL would end the statement.
  const parts = text.split("\0").map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length === 1 ? parts.join("") : `(${parts.join(" || chr(0) || ")})`;
}

const TYPE_NAMES = {
  text: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  date: "DATE",
  timestamp: "TIMESTAMP",
};

export function typeName(type: DataType): string {
  if (type.kind === "list") return `${typeName(type.of)}[]`;
  return type.kind === "decimal" ? `DECIMAL(${DECIMAL_DIGITS}, ${type.scale})` : TYPE_NAMES[type.kind];
}

export function cast(sql: string, type: DataType): string {
  return `CAST(${sql} AS ${typeName(type)})`;
}

export function literalSql(value: Cell, type: DataType): string {
  if (value === null) return cast("NULL", type);
  if (type.kind === "text") return textLiteral(value);
  if (type.kind === "boolean") return value === "true" ? "TRUE" : "FALSE";
  return cast(type.kind === "integer" && /^\d+$/.test(value) ? value : textLiteral(value), type);
}

const SIMPLE = /^("([^"]|"")*"|'([^']|'')*'|\w+)$/;
export const isSimple = (sql: string): boolean => SIMPLE.test(sql);

/** Names a value that is used several times; repeating its text would double the query at each level of nesting. */
export function reuse(sql: string, body: (value: string) => string): string {
  if (isSimple(sql)) return body(sql);
  // The name must hide neither a column nor another such name.
  const words = new Set(
    body("")
      .toLowerCase()
      .match(/\bit\d*\b/g),
  );
  let name = "it";
  for (let number = 2; words.has(name); number++) name = `it${number}`;
  return `list_transform([${sql}], lambda ${name}: ${body(name)})[1]`;
}

const SHORT = 160;

/** As `reuse`, but a short value is simply repeated, which runs faster and reads better. */
export function repeatable(sql: string, body: (value: string) => string): string {
  return sql.length <= SHORT ? body(sql) : reuse(sql, body);
}

/** Marks an error that a query raises on purpose, with a message meant for the user. */
export const RAISED = "[mullion] ";

export function raise(...parts: string[]): string {
  return `error(concat(${[textLiteral(RAISED), ...parts].join(", ")}))`;
}

/** Loaded and stored rows have numbered columns, so that no name of the user's can clash with the row number. */
export const storedColumn = (index: number): string => `c${index}`;
/** Counts from 0, as DuckDB's own row numbers do: it skips to a range of those only when they are bare. */
export const STORED_ROW = "row_no";

export function storedList(values: readonly { readonly sql: string }[], rowNumber: string): string {
  return [...values.map(({ sql }, index) => `${sql} AS ${storedColumn(index)}`), `${rowNumber} AS ${STORED_ROW}`].join(
    ", ",
  );
}
