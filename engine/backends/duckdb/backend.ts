import type { Backend } from "../backend.ts";
import { DIALECT } from "./sql/dialect.ts";

/** The local engine. It reads and writes the files, and computes whatever no one server can. */
export const DUCKDB: Backend = { title: "DuckDB", dialect: DIALECT };
