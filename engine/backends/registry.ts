import type { DialectName, ServerKind } from "../../schemas/tables.ts";
import type { Backend, ServerBackend } from "./backend.ts";
import { DUCKDB } from "./duckdb/backend.ts";
import { POSTGRES } from "./postgres/backend.ts";
import { TRINO } from "./trino/backend.ts";

export const BACKENDS = { duckdb: DUCKDB, postgres: POSTGRES, trino: TRINO } satisfies Record<DialectName, Backend> &
  Record<ServerKind, ServerBackend>;
