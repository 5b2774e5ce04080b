import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../engine/backends/duckdb/driver/database.ts";
import { TableCache } from "../../engine/run/results/table-cache.ts";

test("past its size, a cache drops the tables that were used longest ago, but never the last job's", async () => {
  const database = await Database.open();
  onTestFinished(() => database.close());
  const cache = new TableCache(database, {
    mostEntries: 10,
    mostCells: 25,
    cellsIn: (rows) => rows,
    tablesOf: (name) => [name],
  });
  async function job(name, rows) {
    await cache.getOrCreate(name, () => database.run(`CREATE TABLE ${name} AS FROM range(${rows})`));
    await cache.evict();
    return (await database.cells("SELECT table_name FROM duckdb_tables() ORDER BY 1")).join();
  }
  expect([await job("a", 10), await job("b", 10), await job("a", 10)]).toEqual(["a", "a,b", "a,b"]);
  expect(await job("c", 10)).toBe("a,c");
  expect(await job("d", 99)).toBe("d");
});
