// Ten million rows from table to table on the cluster. `npm run bench:cluster` starts the servers first.
import assert from "node:assert";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Trino } from "trino-client";
import { duckdb, FOLDER, jobNodes, jobSql, orders, ROWS, saveProject } from "./data.js";
import { cold, MULLION, report, verdict } from "./measuring.js";

const { connection, warehouse } = JSON.parse(process.env.MULLION_TEST_SERVERS).trino;
const client = Trino.create({
  server: `http://${connection.host}:${connection.port}`,
  catalog: "hive",
  schema: "default",
  extraHeaders: { "X-Trino-User": connection.user },
});
const ask = async (sql) =>
  (await client.query(sql)).fold([], ({ data = [], error }, rows) =>
    error ? assert.fail(error.message) : [...rows, ...data],
  );

/** Exact on both engines, and it ties each result to its row. */
const checksum = (from) => {
  const whole = (value) => `CAST(round(coalesce(${value}, -1) * 42000) AS BIGINT)`;
  const sums = ["running", "previous", "mean"].map((name) => `sum((${whole(name)} % 1000003) * (order_id % 1009))`);
  return `SELECT ${["count(*)", ...sums].map((each) => `CAST(${each} AS VARCHAR)`).join(", ")} FROM ${from}`;
};

const source = `'${FOLDER}/${await orders("parquet")}'`;
const files = join(warehouse, "orders-files");
const query = await duckdb();
mkdirSync(files, { recursive: true });
await query(`COPY (FROM ${source}) TO '${files}/orders.parquet'`);
await ask(`CREATE TABLE IF NOT EXISTS orders (order_id bigint, customer varchar, region varchar, day date, amount decimal(18, 2), quantity bigint)
  WITH (external_location = 'file://${files}')`);

writeFileSync(join(FOLDER, "mullion.connections.json"), JSON.stringify([connection]));
const [read, job] = jobNodes({ type: "read-table", connection: connection.name, table: "orders" });
const write = {
  id: "out",
  type: "write-table",
  inputs: ["job"],
  connection: connection.name,
  table: "results",
  mode: "replace",
};
const { seconds, megabytes } = cold(MULLION, "run", saveProject([read, job, write]));
const [theirs] = await query(checksum(`(${jobSql(source)})`));
assert.deepEqual((await ask(checksum("results")))[0], theirs);
assert.equal(Number(theirs[0]), ROWS);
report(
  "Table to table on Trino, with DuckDB's checksum",
  `${seconds.toFixed(0)} s, peak ${Math.round(megabytes)} MB; ${verdict(megabytes, 300)}`,
);

const copy = { id: "out", type: "write", inputs: ["orders"], path: "ours.parquet" };
const streamed = cold(MULLION, "run", saveProject([read, copy]), "--memory", "500MB");
assert.equal(Number((await query(`SELECT count(*) FROM '${FOLDER}/ours.parquet'`))[0][0]), ROWS);
report(
  "The table streamed into a file, with --memory 500MB",
  `${streamed.seconds.toFixed(0)} s, peak ${Math.round(streamed.megabytes)} MB`,
);
query.close();
