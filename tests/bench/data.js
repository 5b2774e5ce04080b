import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";

export const ROWS = Number(process.env.BENCH_ROWS ?? 10_000_000);
export const FOLDER = process.env.BENCH_FOLDER ?? join(tmpdir(), "mullion-bench");
mkdirSync(FOLDER, { recursive: true });

export async function duckdb() {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  const query = async (sql) => (await connection.runAndReadAll(sql)).getRowsJson();
  return Object.assign(query, { close: () => [connection.closeSync(), instance.closeSync()] });
}

/** The same on every run: a hundred orders for each customer, in no order of customer or date. */
const ordersSql = (rows) => `SELECT i + 1 AS order_id,
    'C' || lpad(CAST(hash(i, 1) % ${Math.ceil(rows / 100)} AS VARCHAR), 6, '0') AS customer,
    ['North', 'South', 'East', 'West', 'Central'][CAST(1 + hash(i, 2) % 5 AS INTEGER)] AS region,
    DATE '2020-01-01' + CAST(hash(i, 3) % 1826 AS INTEGER) AS day,
    CAST((100 + hash(i, 4) % 99900) / 100 AS DECIMAL(18, 2)) AS amount,
    CAST(1 + hash(i, 5) % 20 AS BIGINT) AS quantity
  FROM range(${rows}) AS numbers(i)`;

/** Time series in no order. A meter's days never repeat, and skip one in four; its moments are about 7 minutes apart. */
const readingsSql = (rows, meters) => `SELECT i % ${meters} AS meter,
    DATE '2000-01-01' + CAST(i // ${meters} * 4 // 3 AS INTEGER) AS day,
    TIMESTAMP '2020-01-01' + to_seconds(i // ${meters} * 420 + CAST(hash(i, 1) % 300 AS BIGINT)) AS moment,
    moment + to_seconds(CAST(hash(i, 2) % 900 AS BIGINT)) AS until,
    CAST((100 + hash(i, 3) % 99900) / 100 AS DECIMAL(18, 2)) AS amount,
    CASE WHEN hash(i, 4) % 3 = 0 THEN amount END AS sparse,
    CASE WHEN i // ${meters} IN (0, ${rows} // ${meters} - 1) THEN amount END AS ends,
    CAST(1 + hash(i, 5) % 20 AS BIGINT) AS quantity,
    0.999 + hash(i, 6) % 2001 / 1e6 AS rate
  FROM range(${rows}) AS numbers(i) ORDER BY hash(i, 7)`;

/** Gives the file's name in the folder, making the file when it is not there. */
export async function dataFile(stem, format, sql) {
  const name = `${stem}.${format}`;
  const path = join(FOLDER, name);
  if (!existsSync(path)) {
    const query = await duckdb();
    await query(`COPY (${sql}) TO '${path}.part' (FORMAT ${format})`);
    query.close();
    renameSync(`${path}.part`, path);
  }
  return name;
}

export const orders = (format, rows = ROWS) => dataFile(`orders-${rows}`, format, ordersSql(rows));
export const readings = (rows, meters) => dataFile(`readings-${rows}-${meters}`, "parquet", readingsSql(rows, meters));

export const DECLARED = Object.entries({
  order_id: "integer",
  customer: "text",
  region: "text",
  day: "date",
  amount: "decimal",
  quantity: "integer",
}).map(([name, type]) => ({ name, type }));

/** A running sum, a lag and a moving average, as Mullion has them. */
export function jobNodes(read, { by = "customer", rows = 7, write } = {}) {
  const aggregations = [
    { name: "running", function: "sum", column: "amount", frame: { unit: "rows", from: "start", to: 0 } },
    { name: "previous", function: "lag", column: "amount" },
    { name: "mean", function: "avg", column: "amount", frame: { unit: "rows", from: 1 - rows, to: 0 } },
  ];
  return [
    { id: "orders", type: "read", ...read },
    { id: "job", type: "window", inputs: ["orders"], partitionBy: [by], sortBy: [{ column: "day" }], aggregations },
    ...(write ? [{ id: "out", type: "write", inputs: ["job"], path: write }] : []),
  ];
}

/** The same by hand. It may rely on `order_id` for the input order, which Mullion cannot. */
export const jobSql = (from, { by = "customer", rows = 7 } = {}) => `SELECT *,
    sum(amount) OVER (w ROWS UNBOUNDED PRECEDING) AS running,
    lag(amount) OVER w AS previous,
    avg(amount) OVER (w ROWS ${rows - 1} PRECEDING) AS mean
  FROM ${from} WINDOW w AS (PARTITION BY ${by} ORDER BY day, order_id) ORDER BY order_id`;

export const projectText = (nodes, more) => JSON.stringify({ format: "mullion", version: 1, nodes, ...more });

export function saveProject(nodes, more) {
  writeFileSync(join(FOLDER, "bench.mullion.json"), projectText(nodes, more));
  return "bench.mullion.json";
}
