// A tree whose numbers are in no order, a deep chain, and hierarchies that must be refused.
import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { dataFile, duckdb, FOLDER, ROWS, saveProject } from "./data.js";
import { cold, MULLION, report, timed, verdict } from "./measuring.js";

const CHILDREN = 8;
const scrambled = (number) => `(${number}) * 7919 % 10000019`;

/** Several trees of one depth, so that ten times the members is also ten times the rows that come out. */
const forestSql = (members, size) => `SELECT ${scrambled("i")} AS child,
    CASE WHEN i % ${size} > 0 THEN ${scrambled(`i - i % ${size} + (i % ${size} - 1) // ${CHILDREN}`)} END AS parent,
    CAST(1 + hash(i) % 3 AS BIGINT) AS units
  FROM range(${members}) AS numbers(i) ORDER BY hash(i, 1)`;

const chainSql = (length) => `SELECT i + 1 AS child, i AS parent, 1 AS units FROM range(${length}) AS numbers(i)`;

const DIAMONDS = `SELECT unnest([3 * i + side, 3 * i + 3]) AS child, unnest([3 * i, 3 * i + side]) AS parent, 1 AS units
  FROM range(60) AS numbers(i), range(1, 3) AS sides(side)`;

function pathsInTree(size) {
  let paths = 0;
  for (let [left, depth] = [size, 0]; left > 0; left -= CHILDREN ** depth++)
    paths += Math.min(left, CHILDREN ** depth) * (depth + 1);
  return paths;
}

async function commandFor(name, sql) {
  const project = saveProject([
    { id: "links", type: "read", path: await dataFile(`links-${name}`, "parquet", sql) },
    { id: "job", type: "hierarchy", inputs: ["links"], child: "child", parent: "parent", quantity: "units" },
    { id: "out", type: "write", inputs: ["job"], path: "ours.parquet" },
  ]);
  return [MULLION, "run", project, "--memory", "500MB"];
}

/** The paths must be as many as are due, strictly rising, and agree with the other columns. */
async function listed(name, sql, paths) {
  const run = cold(...(await commandFor(name, sql)));
  const query = await duckdb();
  const [found] = await query(`SELECT count(*), count_if(before >= path OR path[1] <> ancestor OR path[-1] <> descendant
      OR len(path) <> depth + 1) FROM (SELECT *, lag(path) OVER () AS before FROM '${FOLDER}/ours.parquet')`);
  query.close();
  assert.deepEqual(found.map(Number), [paths, 0]);
  return {
    ...run,
    text: `${paths.toLocaleString("en")} paths in ${run.seconds.toFixed(1)} s, peak ${Math.round(run.megabytes)} MB`,
  };
}

async function refused(label, name, sql, message) {
  const command = await commandFor(name, sql);
  const { seconds, result } = await timed(() =>
    spawnSync(process.execPath, command, { cwd: FOLDER, encoding: "utf8" }),
  );
  assert.match(result.stderr, message);
  report(`Hierarchy refuses ${label}`, `${seconds.toFixed(1)} s`);
}

export async function hierarchy() {
  const [few, many] = [ROWS / 100, ROWS / 10];
  const forest = (members, size) =>
    listed(`${members}-${size}`, forestSql(members, size), (members / size) * pathsInTree(size));
  report(`Hierarchy, a tree of ${many.toLocaleString("en")} with --memory 500MB`, (await forest(many, many)).text);
  const [small, large] = [await forest(few, few), await forest(many, few)];
  const ratio = large.seconds / small.seconds;
  report("Hierarchy, ten times the rows", `${ratio.toFixed(1)} (${small.text}; ${large.text}); ${verdict(ratio, 15)}`);
  report("Hierarchy, a chain 300 deep", (await listed("chain-300", chainSql(300), (301 * 302) / 2)).text);

  await refused("60 stacked diamonds", "diamonds", DIAMONDS, /the limit is 50,000,000/);
  await refused("a chain 100,000 deep", "chain-100000", chainSql(100_000), /the limit is 50,000,000/);
  const leaf = scrambled(`CAST(${many - 1} AS BIGINT)`);
  const looped = `(${forestSql(many, many)}) UNION ALL VALUES (-1, ${leaf}, 1), (-2, -1, 1), (-1, -2, 1)`;
  await refused("a cycle below the tree", `cycle-${many}`, looped, /cycle of 2 members/);
}
