// Allocate beside a running sum over the rows of both its inputs, in little memory, and with ten times the rows.
import assert from "node:assert";
import { dataFile, duckdb, FOLDER, ROWS, saveProject } from "./data.js";
import { cold, MULLION, paired, reportGrowth, timed, withServer } from "./measuring.js";

/** In no order, with about a hundred rows for each product. */
const sideSql = (rows, salt) => `SELECT i + 1 AS id,
    'P' || CAST(hash(i, ${salt}, 1) % ${rows / 100} AS VARCHAR) AS product,
    DATE '2020-01-01' + CAST(hash(i, ${salt}, 2) % 1826 AS INTEGER) AS day,
    CAST((100 + hash(i, ${salt}, 3) % 99900) / 100 AS DECIMAL(18, 2)) AS quantity
  FROM range(${rows}) AS numbers(i)`;

const filesOf = async (rows) => ({
  demand: await dataFile(`demand-${rows}`, "parquet", sideSql(rows, 1)),
  supply: await dataFile(`supply-${rows}`, "parquet", sideSql(rows, 2)),
  both: await dataFile(`demand-and-supply-${rows}`, "parquet", `${sideSql(rows, 1)} UNION ALL ${sideSql(rows, 2)}`),
});

const CASES = Object.entries({ "many keys": ["product"], "one key": [] });
const sortBy = [{ column: "day" }];
const write = (path) => ({ id: "out", type: "write", inputs: ["job"], path });

const allocating = (files, keys) => [
  ...["demand", "supply"].map((id) => ({ id, type: "read", path: files[id] })),
  {
    id: "job",
    type: "allocate",
    inputs: ["demand", "supply"],
    on: keys.map((name) => ({ left: name, right: name })),
    demand: { quantity: "quantity", sortBy },
    supply: { quantity: "quantity", sortBy },
  },
  write("ours.parquet"),
];

const summing = (files, partitionBy) => [
  { id: "both", type: "read", path: files.both },
  {
    id: "job",
    type: "window",
    inputs: ["both"],
    partitionBy,
    sortBy,
    aggregations: [{ name: "sum", function: "sum", column: "quantity", frame: { unit: "rows", from: "start", to: 0 } }],
  },
  write("theirs.parquet"),
];

/** Each row has been given, or has given, just the part of it that lies within the other side's total. */
async function assertAllocated(files, [key = "0"]) {
  const query = await duckdb();
  for (const [own, other, id] of [
    [files.demand, files.supply, "id"],
    [files.supply, files.demand, "id_right"],
  ]) {
    const [[wrong]] = await query(`SELECT count_if(coalesce(got, 0) <> greatest(0, least(quantity, total - before)))
      FROM (SELECT id, quantity, ${key} AS key, sum(quantity) OVER (PARTITION BY ${key} ORDER BY day, id) - quantity AS before
        FROM '${FOLDER}/${own}')
      JOIN (SELECT ${key} AS key, sum(quantity) AS total FROM '${FOLDER}/${other}' GROUP BY key) USING (key)
      LEFT JOIN (SELECT ${id} AS id, sum(allocated) AS got FROM '${FOLDER}/ours.parquet' GROUP BY 1) USING (id)`);
    assert.equal(Number(wrong), 0, `${wrong} rows of ${own} have the wrong amount`);
  }
  query.close();
}

export async function allocate() {
  const [small, large] = [await filesOf(ROWS / 100), await filesOf(ROWS / 10)];
  const run = (nodes) => cold(MULLION, "run", saveProject(nodes), "--memory", "500MB");
  for (const [label, keys] of CASES)
    await paired(
      `Allocate, ${(ROWS / 10).toLocaleString("en")} rows a side in ${label}, beside a running sum, with --memory 500MB`,
      5,
      {
        ours: () => run(allocating(large, keys)),
        theirs: () => run(summing(large, keys)),
        agree: (_, __, round) => round === 0 && assertAllocated(large, keys),
      },
    );
  await withServer(async (ask) => {
    const seconds = async (files, keys) => (await timed(() => ask("run", allocating(files, keys)))).seconds;
    for (const files of [small, large]) await seconds(files, ["day"]);
    await reportGrowth("Ten times the rows through Allocate", CASES, [small, large], seconds);
  });
}
