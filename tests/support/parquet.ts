import { join } from "node:path";
import { Database } from "../../engine/backends/duckdb/driver/database.ts";
import { folderWith } from "./folders.ts";

/** A folder with a Parquet file of a query's rows, for types that Mullion itself never writes. */
export async function folderWithParquet(query, name = "in.parquet") {
  const folder = folderWith();
  const database = await Database.open();
  await database.run(`COPY (${query}) TO '${join(folder, name)}' (FORMAT parquet)`).finally(() => database.close());
  return folder;
}
