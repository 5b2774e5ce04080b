import { expect, test } from "vitest";
import { faultOf, lastColumnOf, preview, problemsOf, rowsOf, statesOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, table } from "../../tests/support/projects.ts";

const input = table({ a: "integer", b: "text", c: "date" }, [[1, "two", "2024-03-03"]]);
const select = (settings) => ({ type: "select", ...settings });
const convert = (type, scale) => select({ columns: [{ column: "x", name: "y", type, scale }] });
const renamed = (column, name) => ({ column, name });

test.each([
  [{ columns: [{ column: "b" }, renamed("a", "n")] }, "b,n", "two,1"],
  [{ columns: [renamed("a", "b"), renamed("b", "a")] }, "b,a", "1,two"],
  [{ columns: [{ column: "c" }], keepOthers: true, drop: ["a"] }, "c,b", "2024-03-03,two"],
  [{ drop: ["b"] }, "a,c", "1,2024-03-03"],
])("columns: %j", async (settings, names, cells) => {
  const { columns, rows } = await preview([input, select(settings)]);
  expect([columns.map(({ name }) => name).join(), rows.join()]).toEqual([names, cells]);
});

test.each([
  ["text", "integer", [" 007 ", "9007199254740993", "", null], ["7", "9007199254740993", null, null]],
  ["text", "decimal", ["1.5"], ["1.500000"]],
  ["text", "boolean", ["TRUE"], ["true"]],
  ["text", "timestamp", ["2024-01-01T00:30+01:00", "2024-01-01"], ["2023-12-31T23:30:00", "2024-01-01T00:00:00"]],
  ["decimal", "integer", ["2.0"], ["2"]],
  ["decimal", "text", [1.5, 2.25], ["1.50", "2.25"]],
  ["number", "decimal", [0.1], ["0.100000"]],
  ["integer", "boolean", [0, 1], ["false", "true"]],
  ["boolean", "integer", [true], ["1"]],
  ["timestamp", "date", ["1969-12-31T23:00:00"], ["1969-12-31"]],
])("%s becomes %s", async (from, to, values, expected) => {
  expect(await lastColumnOf([column(from, values), convert(to)])).toEqual(expected);
});

test.each([
  ["text", "integer", "1.5", "an integer"],
  ["text", "integer", "9223372036854775808", "an integer"],
  ["text", "number", "1e999", "a number"],
  ["text", "decimal", "0.1234567", "a decimal of up to 6 places"],
  ["text", "date", "2023-02-29", "a date like 2025-03-01"],
  ["text", "boolean", "NO", "true or false"],
  ["decimal", "integer", "2.5", "an integer"],
  ["number", "integer", "1e+30", "an integer"],
  ["integer", "boolean", "2", "a boolean"],
])("%s to %s fails on %s, naming column, row and value", async (from, to, value, what) => {
  expect(await faultOf(rowsOf([column(from, [null, value]), convert(to)]))).toBe(
    `select1 columns.0.type: Column "x", row 2: "${value}" is not ${what}.`,
  );
});

test("a failure counts the rows of this node's input, and is blamed on it", async () => {
  const skip = { type: "limit", count: 9, offset: 2 };
  const sort = { type: "sort", sortBy: [{ column: "y" }] };
  expect(await faultOf(rowsOf([column("text", ["skipped", "1", "2", "x"]), skip, convert("integer"), sort]))).toBe(
    'select1 columns.0.type: Column "x", row 2: "x" is not an integer.',
  );
});

test.each([
  [{ drop: ["a", "b", "c"] }, ["columns: Keep at least one column."]],
  [
    { columns: [renamed("a", "B")], keepOthers: true },
    ['columns.0.name: "B" clashes with the input column "b"; choose another name.'],
  ],
  [
    { columns: [{ column: "a" }, { column: "c", type: "boolean" }], drop: ["a", "bb"] },
    [
      'columns.0.column: "a" is both picked and dropped.',
      'columns.1.type: "c" is a date, which cannot become a boolean.',
      'drop.1: There is no column "bb"; did you mean "b"?',
    ],
  ],
])("problems: %j", async (settings, problems) => {
  expect(await problemsOf([input, select(settings)])).toEqual(problems);
});

test("without settings it is not set", async () => {
  expect((await statesOf([input, select()])).select1).toBe("unset");
});

test("descriptions", () => {
  expect(descriptionsOf(select({ columns: [renamed("a", "n")], keepOthers: true, drop: ["b"] }))).toEqual([
    "Keep a as n and the rest but b",
    "Select 1 column and drop 1",
  ]);
});
