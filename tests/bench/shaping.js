// The nodes around a window: ten times the rows, on both sides where there are two, and then a million in little memory.
import assert from "node:assert";
import { dataFile, ROWS, saveProject } from "./data.js";
import { cold, MULLION, report, reportGrowth, timed, withServer } from "./measuring.js";

const REGIONS = 5;
const region = (number) => `['North', 'South', 'East', 'West', 'Central'][CAST(1 + ${number} % ${REGIONS} AS INTEGER)]`;

/** In no order. `position` is spread evenly over the lookup's ranges, and has the region of its range. */
const salesSql = (rows) => `SELECT i AS id,
    CAST(hash(i, 1) % ${rows * 10} AS BIGINT) AS position,
    ${region("position // 10")} AS region,
    'C' || CAST(hash(i, 2) % ${rows / 100} AS VARCHAR) AS customer,
    DATE '2020-01-01' + CAST(hash(i, 3) % 1826 AS INTEGER) AS day,
    CAST((100 + hash(i, 4) % 99900) / 100 AS DECIMAL(18, 2)) AS amount,
    'red, green ' || CAST(i % 97 AS VARCHAR) || ',blue' AS tags
  FROM range(${rows}) AS numbers(i) ORDER BY hash(i, 5)`;

const lookupSql = (rows) => `SELECT i AS code, ${region("i")} AS area, i * 10 AS low, i * 10 + 10 AS high,
    CASE WHEN i < ${rows - REGIONS} THEN high END AS open_high
  FROM range(${rows}) AS numbers(i) ORDER BY hash(i, 6)`;

const laterSql = (rows) => `SELECT * REPLACE (id + ${rows / 100} * (id % 50 = 0)::INTEGER * 100 AS id,
    amount + (id % 10 = 1)::INTEGER AS amount) FROM (${salesSql(rows)})`;

const join = (settings, port) => ({ type: "join", kind: "left", second: "lookup", port, ...settings });
const BY_ID = { on: [{ left: "id", right: "code" }] };
const BY_REGION = { on: [{ left: "region", right: "area" }] };
const RANGE = { condition: "position >= low and position < high" };
const asOf = (more) => ({ ...BY_REGION, asOf: { left: "position", right: "low", ...more } });
const pivot = { type: "pivot", groupBy: ["customer"], namesFrom: "region", valuesFrom: "amount", function: "avg" };

/** Each gives the rows that it must make, for each row of sales. */
const CASES = {
  "keyed join": [1, join(BY_ID)],
  "keyed join that expects one": [1, join({ ...BY_ID, expect: "exactlyOne" })],
  "range join": [1, join(RANGE)],
  "range join with a key of five values": [1, join({ ...BY_REGION, ...RANGE })],
  "range join with open ends": [
    1,
    join({ ...BY_REGION, condition: "position >= low and (open_high is null or position < open_high)" }),
  ],
  "range join that expects one": [1, join({ ...RANGE, expect: "atMostOne" })],
  "range join, unmatched right": [Math.exp(-1), join(RANGE, "unmatchedRight")],
  "range join by distance": [0.9, join({ kind: "inner", condition: "abs(position - low) <= 4" })],
  "as-of join with a condition": [1, join({ ...asOf(), condition: "position < high" })],
  "as-of join": [1, join(asOf())],
  "as-of join, nearest within": [1, join(asOf({ direction: "nearest", within: 5 }))],
  "split into rows": [3, { type: "split", column: "tags", into: "rows", positionColumn: "place" }],
  "split into columns": [1, { type: "split", column: "tags", into: "columns", names: ["a", "b"] }],
  "split by a pattern": [4, { type: "split", column: "tags", into: "rows", separator: "[, ]+", isPattern: true }],
  "generate integers": [3, { type: "generate-rows", name: "n", from: "id", to: "id + 2" }],
  "generate months": [3, { type: "generate-rows", name: "n", from: "day", to: "day + 70", period: "month" }],
  compare: [1.02, { type: "compare", second: "later", keys: ["id"] }],
  "compare, changes": [0.1, { type: "compare", second: "later", keys: ["id"], port: "changes" }],
  "recode by 1,000 values": [
    1,
    {
      type: "recode",
      column: "customer",
      map: Array.from({ length: 1000 }, (_, index) => ({ from: `C${index}`, to: `Group ${index % 7}` })),
    },
  ],
  "recode by bands": [
    1,
    {
      type: "recode",
      column: "amount",
      bands: [10, 100, 500].map((upTo) => ({ upTo, to: `To ${upTo}` })),
      otherwise: "More",
    },
  ],
  subtotals: [
    0.05,
    {
      type: "aggregate",
      groupBy: ["region", "customer"],
      aggregations: [{ name: "middle", function: "median", column: "amount" }],
      totals: "subtotals",
    },
  ],
  "pivot with new names and totals": [
    0.01,
    { ...pivot, names: ["North"], newNames: "add", totalRow: "All", totalColumn: "All" },
  ],
  "pivot with 97 new names": [0.01, { ...pivot, namesFrom: "tags", newNames: "add" }],
  "formula over several columns": [
    1,
    { type: "formula", each: [{ columns: ["region", "customer", "tags"], expression: "proper(unaccent(this))" }] },
  ],
  similarity: [1, { type: "formula", columns: [{ name: "new", expression: "similarity('é' || tags, customer)" }] }],
};

async function filesOf(rows) {
  return {
    rows,
    sales: await dataFile(`sales-${rows}`, "parquet", salesSql(rows)),
    lookup: await dataFile(`lookup-${rows}`, "parquet", lookupSql(rows)),
    later: await dataFile(`later-${rows}`, "parquet", laterSql(rows)),
  };
}

function nodesOf(files, { second, port, ...job }) {
  const inputs = second ? ["sales", second] : ["sales"];
  return [
    ...inputs.map((id) => ({ id, type: "read", path: files[id] })),
    { id: "job", inputs, ...job },
    { id: "out", type: "write", inputs: [port ? `job.${port}` : "job"], path: "ours.parquet" },
  ];
}

const assertRows = (count, { rows }, share) =>
  assert.ok(Math.abs(count / (rows * share) - 1) < 0.05, `${count} rows, where about ${rows * share} were due`);

export async function shaping() {
  const [small, large] = [await filesOf(ROWS / 100), await filesOf(ROWS / 10)];
  const chosen = Object.entries(CASES).filter(([name]) => new RegExp(process.env.BENCH_CASES ?? "").test(name));
  await withServer(async (ask) => {
    async function seconds(files, [share, job]) {
      const { seconds, result } = await timed(() => ask("run", nodesOf(files, job)));
      assertRows(result.written[0].rowCount, files, share);
      return seconds;
    }
    for (const files of [small, large]) await seconds(files, CASES["keyed join"]);
    await reportGrowth("Ten times the rows through a shaping node", chosen, [small, large], seconds);
  });

  const runs = chosen.map(([label, [share, job]]) => {
    const run = cold(MULLION, "run", saveProject(nodesOf(large, job)), "--memory", "500MB");
    assertRows(Number(/Wrote ([\d,]+)/.exec(run.result)[1].replaceAll(",", "")), large, share);
    if (process.env.BENCH_VERBOSE)
      console.error(`${label}: ${run.seconds.toFixed(1)} s, ${Math.round(run.megabytes)} MB`);
    return { label, ...run };
  });
  const most = (figure) => runs.toSorted((a, b) => b[figure] - a[figure])[0];
  const [slowest, largest] = [most("seconds"), most("megabytes")];
  report(
    `${large.rows.toLocaleString("en")} rows with --memory 500MB, in ${runs.length} cases`,
    `all finished; slowest: ${slowest.label}, ${slowest.seconds.toFixed(1)} s; highest peak: ${largest.label}, ${Math.round(largest.megabytes)} MB`,
  );
}
