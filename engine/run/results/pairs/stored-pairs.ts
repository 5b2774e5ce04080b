import type { Cell } from "../../../../schemas/column-types.ts";
import { DUCKDB } from "../../../backends/duckdb/backend.ts";
import type { Database } from "../../../backends/duckdb/driver/database.ts";
import { writtenColumnsSql } from "../../../backends/duckdb/sql/to-text.ts";
import { limit, type Plan, scan, type Step } from "../../../plan/steps.ts";
import { INTEGER } from "../../../plan/type-rules.ts";
import { queryOf } from "../../../sql/query.ts";
import { identifier, storedList } from "../../../sql/syntax.ts";
import type { StoredRows } from "../results.ts";
import { pairStream } from "./streamed-pairs.ts";

const PAGE_ROWS = 50_000;
const PAIR = ["left_row", "right_row"];

/** Stores as `table` the numbers of the left and the right row of each pair. `store` computes a plan into a table. */
export async function storePairs(
  database: Database,
  step: Step<"join">,
  table: string,
  store: (table: string, plan: Plan) => Promise<StoredRows>,
): Promise<StoredRows> {
  const [readTable, takenTable] = [`${table}_read`, `${table}_taken`];
  const stream = pairStream(step);

  async function* pages({ rows, rowCount }: StoredRows): AsyncGenerator<Cell[][]> {
    for (let offset = 0; offset < rowCount; offset += PAGE_ROWS) {
      const query = queryOf(limit(rows, PAGE_ROWS, offset), DUCKDB).select(writtenColumnsSql(rows.columns));
      yield await database.withProgress("Pairing rows", () => database.cells(query), (100 * offset) / rowCount);
    }
  }

  async function* taken(read: StoredRows): AsyncGenerator<Cell[]> {
    for await (const pairs of stream.pairs(pages(read))) for (const pair of pairs) yield pair.map(String);
  }

  try {
    await database.fill(takenTable, PAIR, taken(await store(readTable, stream.rows)));
    const list = storedList(
      PAIR.map((name) => ({ sql: `CAST(${name} AS BIGINT)` })),
      "row_number() OVER () - 1",
    );
    const rowCount = await database.run(
      `CREATE OR REPLACE TABLE ${identifier(table)} AS SELECT ${list} FROM ${identifier(takenTable)}`,
    );
    const columns = PAIR.map((name) => ({ name, type: INTEGER }));
    return { rows: scan(table, columns), rowCount };
  } finally {
    await database.drop(readTable, takenTable);
  }
}
