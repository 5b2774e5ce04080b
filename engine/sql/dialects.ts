import type { DialectName } from "../../schemas/tables.ts";
import type { Dialect } from "./dialect.ts";
import { DUCKDB } from "./duckdb/dialect.ts";
import { POSTGRES } from "./postgres/dialect.ts";
import { TRINO } from "./trino/dialect.ts";

export const DIALECTS = { duckdb: DUCKDB, postgres: POSTGRES, trino: TRINO } satisfies Record<DialectName, Dialect>;
