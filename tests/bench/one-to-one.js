// Join's `oneToOne`, on ordinary statements and on the shapes in which each pair waits for another.
import assert from "node:assert";
import { dataFile, duckdb, FOLDER, ROWS, saveProject } from "./data.js";
import { cold, MULLION, report, reportGrowth, timed, withServer } from "./measuring.js";

const spread = (count, seed) => `CAST(hash(i, ${seed}) % ${count} AS BIGINT)`;
const DAYS = { amount: 3, unit: "day" };

// A shape gives the amount and the two times of the rows numbered `i`, in days unless it has a `unit`.
const statement = (rows) => ({
  amount: spread(rows / 5, 1),
  left: spread(365, 2),
  right: `${spread(365, 2)} + ${spread(4, 3)}`,
});
const crowded = (lag) => () => ({ amount: "i // 1000", left: "i // 1000", right: `i // 1000 + ${lag}` });
const oneKey = (left, right, more) => ({ amount: "50", left, right, ...more });
const scattered = (rows) => oneKey(spread(rows * 10, 1), spread(rows * 10, 2), { unit: "seconds" });

/** Where `paired` is missing, each row must be paired with the one of its number. */
const CASES = {
  "a statement, within 3 days": { shape: statement, asOf: { within: DAYS }, paired: "most" },
  "a statement, with a condition": {
    shape: statement,
    asOf: { within: DAYS },
    condition: "id <> id_right + 1",
    paired: "most",
  },
  "a statement, without as-of": { shape: statement },
  "1,000 equal amounts on one day": { shape: crowded(0), asOf: { within: DAYS } },
  "1,000 equal amounts, two days off": { shape: crowded(2), asOf: { within: DAYS } },
  "1,000 equal amounts, two days off, forward": { shape: crowded(2), asOf: { direction: "forward" } },
  "1,000 equal amounts, two days off, with a condition": {
    shape: crowded(2),
    asOf: {},
    condition: "time <> time_right",
  },
  "one key on one day": { shape: () => oneKey("0", "1"), asOf: {} },
  "one key, without as-of": { shape: () => oneKey("0", "1") },
  "one key, scattered": { shape: scattered, asOf: {}, paired: "all" },
  "one key, alternating days": { shape: () => oneKey("2 * i", "2 * i + 1"), asOf: {} },
  "one key, alternating days, backward": { shape: () => oneKey("2 * i + 1", "2 * i"), asOf: { direction: "backward" } },
  "one key, growing gaps": {
    shape: () => oneKey("i * (2 * i + 1)", "(2 * i + 1) * (i + 1)", { unit: "seconds" }),
    asOf: {},
  },
  "one key, all the left before all the right": { shape: () => oneKey("-i", "i + 1", { unit: "seconds" }), asOf: {} },
};

async function nodesOf(rows, { shape, asOf, condition, place }) {
  const { amount, unit, ...times } = shape(rows);
  const nodes = [];
  for (const id of ["left", "right"]) {
    const time = unit
      ? `TIMESTAMP '2020-01-01' + to_seconds(${times[id]})`
      : `DATE '2020-01-01' + CAST(${times[id]} AS INTEGER)`;
    const sql = `SELECT i AS id, CAST(${amount} AS DECIMAL(18, 2)) AS amount, ${time} AS time FROM range(${rows}) AS numbers(i)`;
    nodes.push({ id, type: "read", path: await dataFile(`pairing-${place}-${id}-${rows}`, "parquet", sql) });
  }
  const job = { kind: "inner", on: [{ left: "amount", right: "amount" }], oneToOne: true, condition };
  const nearest = asOf && { left: "time", right: "time", direction: "nearest", ...asOf };
  return [
    ...nodes,
    { id: "job", type: "join", inputs: ["left", "right"], ...job, asOf: nearest },
    ...["", ".unmatchedLeft", ".unmatchedRight"].map((port, index) => ({
      id: `out${index}`,
      type: "write",
      inputs: [`job${port}`],
      path: `pairs${index}.parquet`,
    })),
  ];
}

async function check(rows, { paired }) {
  const query = await duckdb();
  const file = (index) => `'${FOLDER}/pairs${index}.parquet'`;
  const [found] = await query(`SELECT count(*), count(DISTINCT id), count(DISTINCT id_right), count_if(id = id_right),
    (SELECT count(*) FROM ${file(1)}), (SELECT count(*) FROM ${file(2)}) FROM ${file(0)}`);
  query.close();
  const [pairs, lefts, rights, alike, leftOver, rightOver] = found.map(Number);
  assert.deepEqual([lefts, rights, leftOver, rightOver], [pairs, pairs, rows - pairs, rows - pairs]);
  if (paired === "most") assert.ok(pairs > 0.95 * rows && alike > 0.9 * rows, `${pairs} pairs, ${alike} as made`);
  else assert.equal(paired ? pairs : alike, rows);
}

export async function oneToOne() {
  const sizes = [ROWS / 1000, ROWS / 100];
  const chosen = Object.entries(CASES)
    .map(([label, job], place) => [label, { ...job, place }])
    .filter(([label]) => new RegExp(process.env.BENCH_CASES ?? "").test(label));
  await withServer(async (ask) => {
    async function seconds(rows, job) {
      const nodes = await nodesOf(rows, job);
      const { seconds } = await timed(() => ask("run", nodes));
      await check(rows, job);
      return seconds;
    }
    await seconds(1000, chosen[0][1]);
    await reportGrowth("Ten times the rows through a one-to-one Join", chosen, sizes, seconds);
  });

  const runs = [];
  for (const [label, job] of chosen) {
    const run = cold(MULLION, "run", saveProject(await nodesOf(sizes[1], job)), "--memory", "500MB");
    await check(sizes[1], job);
    if (process.env.BENCH_VERBOSE)
      console.error(`${label}: ${run.seconds.toFixed(1)} s, ${Math.round(run.megabytes)} MB`);
    runs.push({ label, ...run });
  }
  const most = (figure) => runs.toSorted((a, b) => b[figure] - a[figure])[0];
  const [slowest, largest] = [most("seconds"), most("megabytes")];
  report(
    `${sizes[1].toLocaleString("en")} rows a side, one to one, with --memory 500MB, in ${runs.length} cases`,
    `slowest: ${slowest.label}, ${slowest.seconds.toFixed(1)} s; highest peak: ${largest.label}, ${Math.round(largest.megabytes)} MB`,
  );
}
