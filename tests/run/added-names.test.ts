import { expect, test } from "vitest";
import { columnsOf, faultOf, linesOf, preview, problemsOf } from "../support/engine.ts";
import { emptied, table } from "../support/projects.ts";

const sales = table({ k: "text", q: "text", x: "integer" }, [
  ["b", "tea", 1],
  ["a", "soda", 2],
  ["b", "cake", 3],
  ["b", "cake", 5],
]);
const pivot = (settings) => ({
  type: "pivot",
  groupBy: ["k"],
  namesFrom: "q",
  valuesFrom: "x",
  function: "sum",
  names: ["tea"],
  newNames: "add",
  ...settings,
});
const unlisted = (settings) => pivot({ groupBy: [], names: undefined, ...settings });
/** Each value's `x` is its place, from 1. */
const numbered = (type, values) =>
  table(
    { q: type, x: "integer" },
    values.map((value, index) => [value, index + 1]),
  );

test.each([
  [pivot(), "k tea cake soda", "b 1 8 -", "a - - 2"],
  [pivot({ names: [] }), "k cake soda tea", "b 8 - 1", "a - 2 -"],
  [pivot({ names: ["tea", "jam"], prefix: "n_" }), "k n_tea n_jam n_cake n_soda", "b 1 - 8 -", "a - - - 2"],
  [
    pivot({ function: "max", totalColumn: "All", totalRow: "All", empty: 0 }),
    ...["k tea cake soda All", "b 1 5 0 5", "a 0 0 2 2", "All 1 5 2 5"],
  ],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([sales, node])).toEqual(lines);
});

test.each([
  ["text", [null, "b", "", "null", " "], "(empty)|(empty)_2|b|null_2|null", "3 5 2 4 1"],
  ["text", ['a"; DROP TABLE t; --', "it's", "<b>\n$&", "é😀"], "<b>\n$&|a\"; DROP TABLE t; --|it's|é😀", "3 1 2 4"],
  ["integer", [10, -1, "9007199254740993", 2, null], "-1|2|10|9007199254740993|null", "2 4 1 3 5"],
  ["decimal", [10, 1.5, 2.25], "1.50|2.25|10.00", "2 3 1"],
  ["number", [0.1, 1e21, 0.30000000000000004], "0.1|0.30000000000000004|1e+21", "1 3 2"],
  ["boolean", [true, false], "false|true", "2 1"],
  ["date", ["2025-10-01", "2025-02-01"], "2025-02-01|2025-10-01", "2 1"],
  [
    "timestamp",
    ["2025-02-01T10:00:00.000001", "2025-02-01T10:00"],
    "2025-02-01T10:00:00|2025-02-01T10:00:00.000001",
    "2 1",
  ],
  ["duration", ["100:00:00", "09:05:00", "-00:00:01"], "-00:00:01|09:05:00|100:00:00", "3 2 1"],
])("%s values name columns: %j", async (type, values, headings, cells) => {
  const { columns, rows } = await preview([numbered(type, values), unlisted()]);
  expect([columns.map(({ name }) => name).join("|"), rows[0].join(" ")]).toEqual([headings, cells]);
});

test("long names that begin alike have a column each", async () => {
  const names = ["a", "b"].map((end) => "é".repeat(200) + end);
  expect(await linesOf([numbered("text", names), unlisted()])).toEqual([names.join(" "), "1 2"]);
});

test("a listed number is the value however it is spelled", async () => {
  expect(await linesOf([numbered("decimal", [1.25, 1.5]), unlisted({ names: [1.5] })])).toEqual(["1.5 1.25", "2 1"]);
});

test("a heading that is taken gets a suffix, and a warning", async () => {
  const rows = ["K", "all", "Tea", "tea_2", "jam", "JAM"].map((name, index) => ["a", name, index + 1]);
  const nodes = [{ ...sales, rows }, pivot({ totalColumn: "All" })];
  expect(await linesOf(nodes)).toEqual(["k tea JAM K_2 Tea_3 all_2 jam_2 tea_2 All", "a - 6 1 3 2 5 4 21"]);
  expect((await preview(nodes)).warnings).toMatchObject([
    { path: "newNames", message: expect.stringContaining('"K" is in "K_2", "Tea" is in "Tea_3"') },
  ]);
});

test("with case ignored, a column is spelled as its first row is", async () => {
  const names = numbered("text", ["jam", "TEA", "Cake", "JAM"]);
  expect(await linesOf([names, unlisted({ names: ["tea"], ignoreCase: true })])).toEqual(["tea Cake jam", "2 3 5"]);
});

test("no rows give the listed columns, and there must be one", async () => {
  expect(await linesOf([emptied(sales), pivot()])).toEqual(["k tea"]);
  expect(await faultOf(preview([emptied(sales), unlisted()]))).toContain("names: There are no rows to take names from");
});

test("too many values are an error", async () => {
  const many = numbered(
    "integer",
    Array.from({ length: 1001 }, (_, index) => index),
  );
  expect(await faultOf(preview([many, unlisted()]))).toContain('newNames: "q" has more than 1,000 values');
});

test("an Unpivot follows the names, even when none is listed or found", async () => {
  const nodes = [pivot({ names: [] }), { type: "unpivot", keep: ["k"], dropNulls: true }];
  expect(await problemsOf([sales, ...nodes, { type: "filter", condition: "value > 1" }])).toEqual([]);
  expect(await linesOf([sales, ...nodes])).toEqual(["k name value", "b cake 8", "b tea 1", "a soda 2"]);
  expect(await columnsOf([emptied(sales), ...nodes])).toEqual(["k text", "name text", "value integer"]);
});

test("a Pivot finds its names in an earlier one's columns", async () => {
  const back = pivot({ groupBy: ["name"], namesFrom: "k", valuesFrom: "value", names: [] });
  const nodes = [sales, pivot(), { type: "unpivot", keep: ["k"] }, back];
  expect(await linesOf(nodes)).toEqual(["name a b", "tea - 1", "cake - 8", "soda 2 -"]);
});
