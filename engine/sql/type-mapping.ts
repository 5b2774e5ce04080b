import type { DataType } from "../../schemas/column-types.ts";
import type { ServerColumn, TableColumn } from "../../schemas/tables.ts";

/** How a server's own columns become Mullion's. */
export interface TypeMapping {
  /** Undefined for a type that Mullion cannot read. */
  typeOf(stored: string): DataType | undefined;
  /** A stored value as the column's type. */
  read(sql: string, column: TableColumn): string;
  /** A value as text that DuckDB reads back whole. A list is a JSON array of such texts. */
  sent(sql: string, type: DataType): string;
  /** A value of this type, cast for a column that exists. */
  stored(sql: string, type: DataType, column: ServerColumn & { readonly declared: string }): string;
  /** Whether the stored type keeps every value of this type unchanged, so that none needs checking. */
  holdsAll(stored: string, type: DataType): boolean;
  /** Whether the stored type keeps a value but not its spelling, as a UUID does. */
  normalises(stored: string): boolean;
}
