// A file's column without values fits wherever it is used.
import { expect, test } from "vitest";
import { columnsOf, lastColumnOf, problemsOf, run } from "../support/engine.ts";
import { folderWith, textOf } from "../support/folders.ts";
import { column, read, table, write } from "../support/projects.ts";

const FILE = read("in.csv");
const inFolder = () => ({ folder: folderWith({ "in.csv": "day,out,x\n2025-03-01,4.50,\n2025-03-03,2.00,\n" }) });

const formula = (expression) => ({ type: "formula", columns: [{ name: "new", expression }] });
const taking = (type, settings, more) => ({ type, aggregations: [{ name: "new", column: "x", ...settings }], ...more });
const framed = (unit) =>
  taking("window", { function: "sum", column: "out", frame: { unit, from: -1, to: 0 } }, { sortBy: [{ column: "x" }] });
const shift = (settings, more) => ({
  type: "shift",
  shifts: [{ name: "new", column: "x", direction: "down", ...settings }],
  ...more,
});
const both = { inputs: ["read1", "table1"] };
const pair = { left: "x", right: "x" };
const NULLS = [null, null];

test.each([
  ["coalesce(x, 0) - out", ["-4.50", "-2.00"]],
  ["coalesce(x, day)", ["2025-03-01", "2025-03-03"]],
  ["coalesce(x - x, duration '8:00')", ["08:00:00", "08:00:00"]],
  ["coalesce(x, 'none') || '!'", ["none!", "none!"]],
  ...[
    "x + x",
    "x > day",
    "x + 30 < day",
    "x - day",
    "day - x",
    "x / duration '1:00'",
    "round(x * out, 1)",
    "year(x)",
    "date_diff('day', x, day)",
    "seconds(x)",
    "upper(x)",
    "not x",
    "list_join(x)",
  ].map((each) => [each, NULLS]),
])("%s", async (expression, values) => {
  expect(await lastColumnOf([FILE, formula(expression)], inFolder())).toEqual(values);
});

test.each([
  [[{ type: "filter", condition: "x" }], []],
  [[{ type: "recode", column: "x", map: [{ from: 1, to: "a" }], otherwise: "b" }], NULLS],
  [[{ type: "recode", column: "x", bands: [{ upTo: 0.5, to: "a" }] }], NULLS],
  [[{ type: "recode", column: "x", bands: [{ upTo: "2025-03-01", to: "a" }], otherwise: "b" }], NULLS],
  [[taking("aggregate", { function: "sum" })], [null]],
  [[{ type: "aggregate", byPeriod: { column: "x", period: "hour" } }], [null]],
  [[taking("aggregate", { function: "max" }), formula("new > date '2025-01-01'")], [null]],
  [[taking("window", { function: "median" })], NULLS],
  [[taking("window", { function: "lag", default: 0.5 }, { sortBy: [{ column: "day" }] })], ["0.5", null]],
  [[framed("day")], ["6.50", "6.50"]],
  [[framed("values")], ["6.50", "6.50"]],
  [[shift({ result: "change", default: 1 })], NULLS],
  [[shift({ column: "out", period: "month" }, { sortBy: [{ column: "x" }] })], NULLS],
  [[{ type: "sessionize", column: "x", gap: { amount: 1, unit: "hour" }, name: "new" }], NULLS],
  [[{ type: "fill-periods", column: "x", period: "hour" }], NULLS],
  [
    [{ type: "fill-periods", column: "x", period: "hour", every: 12, from: "'2025-03-01'", to: "'2025-03-01 12:00'" }],
    ["2025-03-01T00:00:00", "2025-03-01T12:00:00", ...NULLS],
  ],
  [[{ type: "sessionize", column: "day", endColumn: "x", gap: { amount: 0, unit: "day" }, name: "new" }], ["1", "2"]],
  [[{ type: "sessionize", column: "x", endColumn: "day", gap: { amount: 0, unit: "day" }, name: "new" }], NULLS],
  [[formula("workdays(day, add_workdays(x, x))")], NULLS],
  [
    [{ type: "fill-periods", column: "day", period: "day", values: [{ column: "x", value: 0 }] }, formula("x + 1")],
    [null, "1", null],
  ],
  [[{ type: "unpivot", columns: ["x", "out"] }], [null, "4.50", null, "2.00"]],
  [
    [column("integer", [7]), { type: "join", ...both, kind: "full", on: [pair] }],
    [null, null, "7"],
  ],
  [[column("date", ["2025-03-01"]), { type: "join", ...both, kind: "left", asOf: pair }], NULLS],
  [
    [column("decimal", ["1.5"]), { type: "union", ...both }, formula("x * 2")],
    [null, null, "3.0"],
  ],
  [[table({ day: "date" }), { type: "union", ...both }, formula("x * 2")], NULLS],
])("%j", async (nodes, values) => {
  expect(await lastColumnOf([FILE, ...nodes], inFolder())).toEqual(values);
});

test.each([
  [[formula("coalesce(x, 'none')")]],
  [[shift({ default: "none" })]],
  [[column("text", ["a"]), { type: "union", ...both, missingColumns: "null" }, formula("x")]],
])("once %j has given it text, it is text", async (nodes) => {
  expect(await problemsOf([FILE, ...nodes, formula("new + 1")], inFolder())).toEqual([
    expect.stringContaining('"new" is text'),
  ]);
});

test("it stays text, whatever it has been taken for", async () => {
  const [nodes, options] = [[FILE, taking("window", { function: "sum" })], inFolder()];
  expect((await columnsOf(nodes, options)).slice(2)).toEqual(["x text", "new text"]);
  await run([...nodes, write("out.csv")], options);
  expect(textOf(options.folder, "out.csv")).toBe("day,out,x,new\n2025-03-01,4.50,,\n2025-03-03,2.00,,\n");
});

test.each([
  [{ time: "x", within: { amount: 1, unit: "day" } }, []],
  [{ time: "day", partitionBy: ["x"], ignoreCase: true }, ["2"]],
])("a Funnel with %j", async (settings, reached) => {
  const steps = ["out > 0", "x is null"].map((condition, index) => ({ name: `step${index}`, condition }));
  expect(await lastColumnOf([FILE, { type: "funnel", steps, ...settings }], inFolder())).toEqual(reached);
});
