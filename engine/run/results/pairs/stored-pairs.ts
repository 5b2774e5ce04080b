// Finds the pairs of a one-to-one join from streamed rows. Which pair comes next depends on those before it, and a
// recursive query that looks up what it has taken slows as it goes. DuckDB still does the matching and the sorting.
import type { Cell } from "../../../../schemas/column-types.ts";
import { DUCKDB } from "../../../backends/duckdb/backend.ts";
import type { Database } from "../../../backends/duckdb/driver/database.ts";
import { writtenColumnsSql } from "../../../backends/duckdb/sql/to-text.ts";
import { joinMethod } from "../../../plan/join-conditions.ts";
import { limit, type Plan, scan, type Step } from "../../../plan/steps.ts";
import { INTEGER } from "../../../plan/type-rules.ts";
import { queryOf } from "../../../sql/query.ts";
import { identifier, storedList } from "../../../sql/syntax.ts";
import type { StoredRows } from "../results.ts";
import { amongCandidates } from "./among-candidates.ts";
import { amongNeighbours } from "./among-neighbours.ts";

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

  async function* pagesOf(plan: Plan): AsyncGenerator<Cell[][]> {
    const { rows, rowCount } = await store(readTable, plan);
    for (let offset = 0; offset < rowCount; offset += PAGE_ROWS) {
      const query = queryOf(limit(rows, PAGE_ROWS, offset), DUCKDB).select(writtenColumnsSql(rows.columns));
      yield await database.withProgress("Pairing rows", () => database.cells(query), (100 * offset) / rowCount);
    }
  }

  async function* taken(): AsyncGenerator<Cell[]> {
    const method = joinMethod(step);
    const batches =
      step.asOf && !method.pairs
        ? amongNeighbours(step, method.keys, step.asOf, pagesOf)
        : amongCandidates(step, pagesOf);
    for await (const pairs of batches) for (const pair of pairs) yield pair.map(String);
  }

  try {
    await database.fill(takenTable, PAIR, taken());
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
