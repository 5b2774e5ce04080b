// Funnel beside a running sum over the same events, and with ten times the events.
import assert from "node:assert";
import { dataFile, duckdb, FOLDER, ROWS, saveProject } from "./data.js";
import { cold, MULLION, paired, reportGrowth } from "./measuring.js";

/** In no order, over 30 days, with many ties. Each of the ten kinds of event is rarer than the one before. */
const eventsSql = (rows, users) => `SELECT 'U' || CAST(hash(i, 1) % ${users} AS VARCHAR) AS visitor,
    TIMESTAMP '2025-03-01' + to_seconds(CAST(hash(i, 2) % 2592000 AS BIGINT)) AS moment,
    CAST(least(9, floor(-2.5 * ln((1 + hash(i, 3) % 1000000) / 1e6))) AS BIGINT) AS kind,
    'e' || CAST(kind AS VARCHAR) AS event,
    CAST((100 + hash(i, 4) % 99900) / 100 AS DECIMAL(18, 2)) AS amount
  FROM range(${rows}) AS numbers(i)`;

/** `seconds` is the time limit, which is such that many attempts run out of time. */
const SHAPES = {
  "many keys": { users: (rows) => rows / 20, seconds: 7 * 86_400 },
  "one key": { users: () => 1, seconds: 60 },
};
const STEP_COUNTS = [4, 10];

const eventsOf = (rows, { users }) =>
  dataFile(`events-${rows}-${users(rows)}`, "parquet", eventsSql(rows, users(rows)));

function run(path, job, written) {
  const nodes = [
    { id: "events", type: "read", path },
    { id: "job", inputs: ["events"], partitionBy: ["visitor"], ...job },
    { id: "out", type: "write", inputs: ["job"], path: written },
  ];
  return cold(MULLION, "run", saveProject(nodes), "--memory", "500MB");
}

function runFunnel(path, { seconds }, stepCount) {
  const steps = Array.from({ length: stepCount }, (_, kind) => ({ name: `s${kind}`, condition: `event = 'e${kind}'` }));
  const within = { amount: seconds, unit: "second" };
  return run(path, { type: "funnel", time: "moment", steps, within }, "funnel.parquet");
}

const RUNNING_SUM = {
  type: "window",
  sortBy: [{ column: "moment" }],
  aggregations: [{ name: "running", function: "sum", column: "amount", frame: { unit: "rows", from: "start", to: 0 } }],
};

/** The times of the attempt that gets furthest, by trying each. */
function furthest(events, seconds, stepCount) {
  let best = [];
  for (const [start, [kind, began]] of events.entries()) {
    if (kind !== 0) continue;
    const times = [];
    for (let at = start; at < events.length && events[at][1] - began <= seconds && times.length < stepCount; at++)
      if (events[at][0] === times.length) times.push(events[at][1]);
    if (times.length > best.length) best = times;
  }
  return best;
}

async function checkResult(path, { seconds }, stepCount) {
  const query = await duckdb();
  const events = await query(`SELECT visitor, CAST(kind AS INTEGER), epoch(moment) FROM '${FOLDER}/${path}'`);
  const times = Array.from({ length: stepCount }, (_, kind) => `epoch(s${kind})`);
  const written = await query(`SELECT visitor, CAST(reached AS INTEGER), ${times} FROM '${FOLDER}/funnel.parquet'`);
  query.close();
  const visitors = new Map(events.map(([visitor]) => [visitor, []]));
  for (const [visitor, ...event] of events) visitors.get(visitor).push(event);
  const expected = [...visitors].flatMap(([visitor, own]) => {
    const inOrder = own.toSorted((a, b) => a[1] - b[1]);
    const best = furthest(inOrder, seconds, stepCount);
    return best.length ? [[visitor, best.length, ...times.map((_, step) => best[step] ?? null)]] : [];
  });
  assert.deepEqual(written, expected);
}

export async function funnel() {
  const [small, large] = [ROWS / 100, ROWS / 10];
  const cases = Object.entries(SHAPES).flatMap(([name, shape]) =>
    STEP_COUNTS.map((stepCount) => [`${stepCount} steps in ${name}`, { shape, stepCount }]),
  );
  for (const [label, { shape, stepCount }] of cases) {
    const path = await eventsOf(large, shape);
    await paired(`Funnel of ${label} beside a running sum, ${large.toLocaleString("en")} rows, --memory 500MB`, 5, {
      ours: () => runFunnel(path, shape, stepCount),
      theirs: () => run(path, RUNNING_SUM, "ours.parquet"),
      agree: (_, __, round) => round === 0 && checkResult(path, shape, stepCount),
    });
  }
  await reportGrowth(
    "Ten times the rows through Funnel",
    cases,
    [small, large],
    async (rows, { shape, stepCount }) => runFunnel(await eventsOf(rows, shape), shape, stepCount).seconds,
  );
}
