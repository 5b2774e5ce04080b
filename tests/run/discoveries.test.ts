// Columns that come from a node's rows, on their way through later nodes and every kind of job.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { withFix } from "../../engine/graph/fixes.ts";
import { registry } from "../../nodes/registry.ts";
import { engine, faultOf, jobOf, linesOf, preview, problemsOf, run } from "../support/engine.ts";
import { folderWith, textOf } from "../support/folders.ts";
import { projectOf, read, table, write } from "../support/projects.ts";

const sales = table({ k: "text", q: "text", x: "integer" }, [
  ["b", "tea", 1],
  ["a", "soda", 2],
  ["b", "cake", 3],
]);
const pivot = {
  type: "pivot",
  groupBy: ["k"],
  namesFrom: "q",
  valuesFrom: "x",
  function: "sum",
  names: ["tea"],
  newNames: "add",
};
const formula = (name, expression) => ({ type: "formula", columns: [{ name, expression }] });
const joined = { type: "join", inputs: ["pivot1", "table2"], kind: "left", on: [{ left: "k", right: "k" }] };
const stacked = { type: "union", inputs: ["pivot1", "table2"] };
const cakes = table({ k: "text", cake: "integer" }, [["a", 9]]);
const problemsIn = (work) =>
  work.then(
    () => [],
    ({ problems }) => problems,
  );

test("next month's names reach the written file", async () => {
  const folder = folderWith({ "in.csv": "k,q,x\nb,tea,1\na,soda,2\n" });
  const nodes = [
    ...[read("in.csv"), pivot, { type: "filter", condition: "k <> 'c'" }, { type: "sort", sortBy: [{ column: "k" }] }],
    ...[formula("twice", "tea * 2"), { type: "select", columns: [{ column: "k", name: "key" }], keepOthers: true }],
    write("out.csv"),
  ];
  await run(nodes, { folder });
  expect(textOf(folder, "out.csv")).toBe("key,tea,soda,twice\na,,2,\nb,1,,2\n");
  writeFileSync(join(folder, "in.csv"), "k,q,x\nb,jam,1\na,cake,20\n");
  expect((await run(nodes, { folder })).warnings).toEqual([]);
  expect(textOf(folder, "out.csv")).toBe("key,tea,cake,jam,twice\na,,20,,\nb,,,1,\n");
});

const picking = (...names) => ({ type: "select", columns: names.map((column) => ({ column })) });

test("a Select that leaves one out warns in a run, and its fix keeps it", async () => {
  const folder = folderWith({ "in.csv": "k,q,x\nb,tea,1\n" });
  const renaming = { type: "select", columns: [{ column: "tea", name: "Teas" }], keepOthers: true };
  const project = projectOf([read("in.csv"), pivot, renaming, picking("k", "Teas"), write("out.csv")]);
  expect((await run(project, { folder })).warnings).toEqual([]);
  writeFileSync(join(folder, "in.csv"), "k,q,x\nb,tea,1\nb,jam,20\n");
  const { warnings } = await run(project, { folder });
  expect(warnings).toMatchObject([{ node: "select2", message: expect.stringContaining('"jam", which pivot1 adds') }]);
  expect((await run(withFix(project, "select2", warnings[0].fix, registry), { folder })).warnings).toEqual([]);
  expect(textOf(folder, "out.csv")).toBe("k,Teas,jam\nb,1,20\n");
});

test("a Select that leaves out all of the values does not warn", async () => {
  expect((await run([sales, pivot, picking("k"), write("out.csv")], { folder: folderWith() })).warnings).toEqual([]);
});

test("they pass through a Join and a Union", async () => {
  expect(await linesOf([sales, pivot, cakes, joined])).toEqual([
    "k tea cake soda cake_right",
    "b 1 3 - -",
    "a - - 2 9",
  ]);
  // The other input always has the column, so it may be named.
  const nodes = [sales, pivot, cakes, stacked, { type: "filter", condition: "cake > 0" }];
  expect(await linesOf(nodes)).toEqual(["k tea cake soda", "b 1 3 -", "a - 9 -"]);
});

test("a later node may not name one, in a check or in a run, until it is listed", async () => {
  const project = projectOf([sales, pivot, { type: "limit", count: 5 }, formula("y", "1 + cake")]);
  expect(await problemsOf(project)).toEqual([
    expect.stringMatching(/^columns.0.expression: .*"cake".* If pivot1 makes it .*, add the value to its names\.$/),
  ]);
  const [problem, ...others] = await problemsIn(preview(project));
  expect([problem, others]).toMatchObject([
    { node: "formula1", path: "columns.0.expression", span: { from: 4, to: 8 } },
    [],
  ]);
  const listed = withFix(project, "formula1", problem.question.remedies[0], registry);
  expect(await problemsOf(listed)).toEqual([]);
  expect(await linesOf(listed)).toEqual(["k tea cake soda y", "b 1 3 - 4", "a - - 2 -"]);
});

test.each([
  ["replace one", [formula("cake", "0")], 'This would replace "cake"'],
  ["take its name", [{ type: "rank", ranks: [{ name: "Cake", function: "row_number" }] }], '"Cake" clashes'],
  ["mistake one for a Join's other column", [cakes, joined, formula("y", "cake")], "a later node cannot count on it"],
])("a later node does not silently %s", async (_, later, message) => {
  expect(await faultOf(preview([sales, pivot, ...later]))).toContain(message);
});

test("a failure on the way to the names is blamed on its own node, and stops no other branch", async () => {
  const nodes = [sales, formula("q", "cast(q as integer)"), { ...pivot, names: [] }, { type: "limit", count: 1 }];
  expect(await problemsOf(nodes)).toEqual([]);
  expect(await problemsIn(preview(nodes))).toMatchObject([{ node: "formula1", path: "columns.0.expression" }]);
  expect(await engine.insights.counts(jobOf(nodes), [{ node: "limit1" }, { node: "table1" }])).toEqual([null, 3]);
});

test("a disabled Pivot discovers nothing", async () => {
  const nodes = [sales, { ...pivot, disabled: true }, formula("cake", "x")];
  expect((await linesOf(nodes))[0]).toBe("k q x cake");
});

test("a download, a profile, a count and an explanation have them", async () => {
  const total = { type: "window", aggregations: [{ name: "all", function: "sum", column: "value" }] };
  const job = jobOf([sales, pivot, { type: "unpivot", keep: ["k"], dropNulls: true }, total]);
  const { path } = await engine.download(job, { node: "pivot1" }, { format: "csv", forSpreadsheet: false });
  expect(readFileSync(path, "utf8")).toBe("k,tea,cake,soda\nb,1,3,\na,,,2\n");
  expect(await engine.insights.profile(job, { node: "pivot1" }, ["soda"])).toHaveLength(1);
  expect(await engine.insights.counts(job, [{ node: "unpivot1" }])).toEqual([3]);
  const explained = await engine.insights.explain(job, "window1", { row: 3, column: "all", offset: 0, limit: 9 });
  expect([explained.value, explained.count]).toEqual(["6", 3]);
});

test("exported SQL has today's columns, says so, and fails rather than lose a new value", async () => {
  const folder = folderWith();
  const connection = await (await DuckDBInstance.create()).connect();
  const store = (values) =>
    connection.run(`COPY (FROM (VALUES ${values}) t(k, q, x)) TO '${join(folder, "in.parquet")}'`);
  await store("('a', 'jam', 1)");
  const { sql } = await engine.query(jobOf([read("in.parquet"), pivot], { folder }), { node: "pivot1" });
  expect(sql).toContain("-- The columns of pivot1 are fixed by the values that it has now.");
  await connection.run(`SET file_search_path = '${folder}'`);
  expect((await connection.runAndReadAll(sql)).columnNames()).toEqual(["k", "tea", "jam"]);
  await store("('a', 'jam', 1), ('a', 'pie', 2)");
  await expect(connection.runAndReadAll(sql)).rejects.toThrow('"q" has a value that was not there');
});

test("a fix is tried with the columns that it would bring", async () => {
  const adviceBefore = (later) =>
    engine.advice(jobOf([sales, { type: "filter", condition: "q = 'Cake'" }, pivot, later]), "filter1");
  expect(await adviceBefore(formula("y", "0"))).toMatchObject([{ offer: { fix: { kind: "change" } } }]);
  expect(await adviceBefore(formula("cake", "0"))).toMatchObject([
    { obstacle: expect.stringContaining('stop "formula1" from running') },
  ]);
});
