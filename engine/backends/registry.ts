import type { DialectName } from "../../schemas/tables.ts";
import type { Dialect } from "../sql/dialect.ts";
import { DUCKDB } from "./duckdb/sql/dialect.ts";
import { POSTGRES } from "./postgres/sql/dialect.ts";
import { TRINO } from "./trino/sql/dialect.ts";

export const DIALECTS = { duckdb: DUCKDB, postgres: POSTGRES, trino: TRINO } satisfies Record<DialectName, Dialect>;
