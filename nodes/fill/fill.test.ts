import { expect, test } from "vitest";
import { lastColumnOf, linesOf, problemsOf } from "../../tests/support/engine.ts";
import { descriptionsOf, emptied, table } from "../../tests/support/projects.ts";

const report = table({ k: "text", n: "integer", x: "text" }, [
  ["a", 5, null],
  ["a", 4, "p"],
  ["A", 3, null],
  [null, 2, "q"],
  ["a", 1, null],
  [null, 0, null],
]);
const fill = (settings) => ({ type: "fill", columns: ["x"], direction: "down", ...settings });

test.each([
  [fill(), [null, "p", "p", "q", "q", "q"]],
  [fill({ direction: "up" }), ["p", "p", "q", "q", null, null]],
  [fill({ partitionBy: ["k"] }), [null, "p", null, "q", "p", "q"]],
  [fill({ partitionBy: ["k"], ignoreCase: true }), [null, "p", "p", "q", "p", "q"]],
  [fill({ sortBy: [{ column: "n" }] }), ["p", "p", "q", "q", null, null]],
])("rows: %j", async (node, expected) => {
  expect(await lastColumnOf([report, node])).toEqual(expected);
});

test("columns are filled in place, each by itself", async () => {
  expect(await linesOf([report, fill({ columns: ["x", "k"] })])).toEqual([
    "k n x",
    "a 5 -",
    "a 4 p",
    "A 3 p",
    "A 2 q",
    "a 1 q",
    "a 0 q",
  ]);
  expect(await linesOf([emptied(report), fill()])).toEqual(["k n x"]);
});

test.each([
  [fill({ columns: [] }), ["columns: Choose the columns to fill."]],
  [
    fill({ partitionBy: ["kk"], sortBy: [{}], columns: ["x", "x"] }),
    [
      'partitionBy.0: There is no column "kk"; did you mean "k"?',
      "sortBy.0.column: Choose a column.",
      'columns.1: "x" is listed twice.',
    ],
  ],
  [fill({ direction: "left" }), ['direction: "direction" must be "down" or "up", not "left".']],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([report, node])).toEqual(problems);
});

test.each([[fill({ partitionBy: ["k"] }), "Fill x down for each k", "Fill 1 column; 1 partition column, 0 sort keys"]])(
  "descriptions: %j",
  (node, ...lines) => {
    expect(descriptionsOf(node)).toEqual(lines);
  },
);
