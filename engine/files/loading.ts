// What the loaders of every format share.
import { sep } from "node:path";
import type { Column, DataType } from "../../schemas/column.ts";
import type { FileSpec } from "../../schemas/files.ts";
import type { Database } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { foldName, freeName } from "../plan/types.ts";
import { STORED_ROW, storedColumn, textLiteral } from "../sql/syntax.ts";

export interface Loading {
  readonly database: Database;
  readonly spec: FileSpec;
  /** The file's real path. */
  readonly path: string;
  /** The table or view to create. */
  readonly table: string;
}

export interface Loaded {
  readonly columns: readonly Column[];
  readonly rowCount: number;
}

/** A column as it is read, and the SQL that gives its typed value. */
export interface TypedValue {
  readonly type: DataType;
  readonly sql: string;
}

/** DuckDB reads every path as a glob, and `year=2024` in it as a column. */
export function exactFile(path: string): string {
  // In a glob a backslash always ends a folder's name, so DuckDB would look for another file.
  if (sep === "/" && path.includes("\\") && /[[*?]/.test(path))
    throw new Fault('its path has a backslash as well as "[", "*" or "?"; rename it');
  return `${textLiteral(path.replace(/[[*?]/g, "[$&]"))}, hive_partitioning = false`;
}

/** Gives every column a name of its own. A repeated one gets a suffix that takes no other column's name. */
export function namedColumns(headers: readonly string[], values: readonly TypedValue[]): Column[] {
  const wanted = values.map((_, index) => headers[index]?.replaceAll("\0", "").trim() || `column${index + 1}`);
  const taken = [...wanted];
  const seen = new Set<string>();
  return values.map(({ type }, index) => {
    const header = wanted[index] ?? "";
    const name = seen.has(foldName(header)) ? freeName(header, taken) : header;
    seen.add(foldName(name));
    taken.push(name);
    return { name, type };
  });
}

export function storedList(values: readonly Pick<TypedValue, "sql">[], rowNumber: string): string {
  return [...values.map(({ sql }, index) => `${sql} AS ${storedColumn(index)}`), `${rowNumber} AS ${STORED_ROW}`].join(
    ", ",
  );
}
