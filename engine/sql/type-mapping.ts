import type { DataType } from "../../schemas/column.ts";
import type { ServerKind, TableColumn } from "../../schemas/tables.ts";
import { POSTGRES_TYPES } from "../backends/postgres/sql/type-mapping.ts";
import { TRINO_TYPES } from "../backends/trino/sql/type-mapping.ts";

/** How a server's own columns become Mullion's. */
export interface TypeMapping {
  /** Undefined for a type that Mullion cannot read. */
  typeOf(stored: string): DataType | undefined;
  /** A stored value as the column's type. */
  read(sql: string, column: TableColumn): string;
  /** A value as text that DuckDB reads back whole. A list is a JSON array of such texts. */
  sent(sql: string, type: DataType): string;
}

export const TYPE_MAPPINGS: Record<ServerKind, TypeMapping> = { postgres: POSTGRES_TYPES, trino: TRINO_TYPES };
