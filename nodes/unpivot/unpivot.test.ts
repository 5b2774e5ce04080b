import { expect, test } from "vitest";
import { columnsOf, linesOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, listing, table } from "../../tests/support/projects.ts";

const wide = table({ jan: "integer", k: "text", feb: "decimal" }, [
  [1, "b", null],
  [2, null, 0.5],
]);
const unpivot = (settings) => ({ type: "unpivot", columns: ["feb", "jan"], ...settings });
const keeping = (...keep) => ({ type: "unpivot", keep });

test.each([
  [unpivot(), "k name value", "b feb -", "b jan 1.0", "- feb 0.5", "- jan 2.0"],
  [unpivot({ dropNulls: true }), "k name value", "b jan 1.0", "- feb 0.5", "- jan 2.0"],
  [unpivot({ columns: ["jan"], nameColumn: "jan", valueColumn: "x" }), "k feb jan x", "b - jan 1", "- 0.5 jan 2"],
  [keeping("k"), "k name value", "b jan 1.0", "b feb -", "- jan 2.0", "- feb 0.5"],
  [keeping("feb", "k"), "k feb name value", "b - jan 1", "- 0.5 jan 2"],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([wide, node])).toEqual(lines);
});

test("no rows give the same columns", async () => {
  expect(await columnsOf([emptied(wide), unpivot({ columns: ["jan"] })])).toEqual([
    "k text",
    "feb decimal(0)",
    "name text",
    "value integer",
  ]);
});

test("keeping nothing turns every column", async () => {
  expect(await linesOf([table({ a: "integer", b: "integer" }, [[1, 2]]), keeping()])).toEqual([
    "name value",
    "a 1",
    "b 2",
  ]);
});

test.each([
  ["text", "it's"],
  ["integer", "9007199254740993"],
  ["decimal", "1.25"],
  ["number", "0.1"],
  ["boolean", "true"],
  ["date", "2025-03-01"],
  ["timestamp", "2025-03-01T10:00:00.000001"],
  ["duration", "-100:00:01"],
])("many columns of %s keep their values, nulls and order", async (type, value) => {
  const names = Array.from({ length: 12 }, (_, index) => `c${12 - index}`);
  const rows = [1, 2].map((id) => [String(id), ...names.map((_, index) => (id === 2 && index % 5 ? value : null))]);
  const source = table({ id: "integer", ...Object.fromEntries(names.map((name) => [name, type])) }, rows);
  expect(await rowsOf([source, keeping("id")])).toEqual(
    rows.flatMap(([id, ...cells]) => cells.map((cell, index) => [id, names[index], cell])),
  );
});

test("a list can be the value", async () => {
  expect(await linesOf([column("integer", [1]), listing("x"), unpivot({ columns: ["all"] })])).toEqual([
    "x name value",
    "1 all [1]",
  ]);
});

test.each([
  [unpivot({ columns: [] }), ["columns: Choose the columns to turn into rows."]],
  [
    unpivot({ columns: ["jan", "jan", "fev"] }),
    ['columns.1: "jan" is listed twice.', 'columns.2: There is no column "fev"; did you mean "feb"?'],
  ],
  [
    unpivot({ columns: ["jan", "k"] }),
    ['columns: "k" is text and "jan" is an integer, so they cannot share a column; convert one with a Select first.'],
  ],
  [
    unpivot({ nameColumn: "K", valueColumn: "" }),
    ['nameColumn: "K" clashes with the input column "k"; choose another name.', "valueColumn: Name the column."],
  ],
  [
    unpivot({ valueColumn: "name" }),
    ['valueColumn: "name" clashes with another column here, "name"; choose another name.'],
  ],
  [unpivot({ keep: ["k"] }), ["keep: Give either the columns to turn into rows or those to keep, not both."]],
  [keeping("jan", "k", "feb"), ["keep: Every column is kept, so none is left to turn into rows."]],
  [keeping("key"), [expect.stringMatching(/^keep.0: There is no column "key"/)]],
  [
    keeping("feb"),
    [
      'keep: "k" is text and "jan" is an integer, so they cannot share a column; keep one, or convert one with a Select first.',
    ],
  ],
  [{ ...keeping("k"), nameColumn: "k" }, ['nameColumn: "k" clashes with the input column "k"; choose another name.']],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([wide, node])).toEqual(problems);
});

test.each([
  [unpivot(), "feb and jan into name and value", "Unpivot 2 columns"],
  [keeping("k"), "All but k into name and value", "Unpivot all but 1 column"],
  [keeping(), "Every column into name and value", "Unpivot all but 0 columns"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});
