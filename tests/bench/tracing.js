// A total's first sources, beside the total itself, on rows that are loaded.
import assert from "node:assert";
import { dataFile, duckdb, FOLDER, orders, ROWS } from "./data.js";
import { paired, timed, withServer } from "./measuring.js";

const CASES = Object.entries({ "one of five regions": ["region"], "one customer": ["customer"], "all the rows": [] });
const PAGE_ROWS = 50;

const customersSql = `SELECT 'C' || lpad(CAST(i AS VARCHAR), 6, '0') AS customer, 1 + i % 7 AS rate
  FROM range(${Math.ceil(ROWS / 100)}) AS numbers(i)`;

const totalling = (files, least, groupBy) => [
  ...["orders", "customers"].map((id) => ({ id, type: "read", path: files[id] })),
  { id: "kept", type: "filter", inputs: ["orders"], condition: `amount > ${least}` },
  {
    id: "joined",
    type: "join",
    inputs: ["kept", "customers"],
    kind: "left",
    on: [{ left: "customer", right: "customer" }],
  },
  { id: "priced", type: "formula", inputs: ["joined"], columns: [{ name: "usd", expression: "amount * rate" }] },
  {
    id: "job",
    type: "aggregate",
    inputs: ["priced"],
    groupBy,
    aggregations: [{ name: "total", function: "sum", column: "usd" }],
  },
];

export async function tracing() {
  const files = { orders: await orders("csv"), customers: await dataFile(`customers-${ROWS}`, "csv", customersSql) };
  const query = await duckdb();
  await query(`CREATE TABLE orders AS FROM read_csv('${FOLDER}/${files.orders}', types = {amount: 'DECIMAL(18, 2)'})`);

  await withServer(async (ask) => {
    for (const output of Object.keys(files))
      await ask("preview", totalling(files, 0, []), { output, offset: 0, limit: 1 });
    for (const [index, [label, groupBy]] of CASES.entries()) {
      // Each round has a filter that has not been seen.
      const leastIn = (round) => 10 * (index + 1) + round;
      const nodesIn = (round) => totalling(files, leastIn(round), groupBy);
      const totals = [];
      const total = (round) =>
        (totals[round] ??= timed(() => ask("preview", nodesIn(round), { output: "job", offset: 0, limit: 100 })));
      const cell = { output: "job", row: 1, column: "total", offset: 0, limit: PAGE_ROWS };
      await paired(`The first sources of the total of ${label}`, 2, {
        ours: (round) => total(round).then(() => timed(() => ask("trace/sources", nodesIn(round), cell))),
        theirs: total,
        async agree({ sources: [customers, found] }, { rows: [[key]] }, round) {
          const rows = `orders WHERE amount > ${leastIn(round)} ${groupBy.length ? `AND ${groupBy} = '${key}'` : ""}`;
          const [counts] = await query(`SELECT count(*), count(DISTINCT customer) FROM ${rows}`);
          assert.deepEqual([found.rowCount, customers.rowCount], counts.map(Number));
          const lines = await query(`SELECT order_id + 1 FROM ${rows} ORDER BY order_id LIMIT ${PAGE_ROWS}`);
          assert.deepEqual(
            found.rows.map(({ place }) => place.line),
            lines.flat().map(Number),
          );
        },
      });
    }
  });
  query.close();
}
