import { expect, test } from "vitest";
import { columnsOf, lastColumnOf, linesOf, preview, problemsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, table } from "../../tests/support/projects.ts";

const first = table({ k: "text", x: "integer" }, [
  ["b", 2],
  ["a", null],
]);
const second = table({ x: "decimal", k: "text" }, [[0.5, "c"]]);
const union = (...inputs) => ({ type: "union", inputs });
const both = union("table1", "table2");

test.each([
  [both, "k x", "b 2.0", "a -", "c 0.5"],
  [union("table2", null, "table1", "table2"), "x k", "0.5 c", "2.0 b", "- a", "0.5 c"],
  [union("table1"), "k x", "b 2", "a -"],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([first, second, node])).toEqual(lines);
});

test("an input without rows still gives its columns and types", async () => {
  expect(await linesOf([emptied(first), second, both])).toEqual(["k x", "c 0.5"]);
  expect(await columnsOf([emptied(first), emptied(second), both])).toEqual(["k text", "x decimal(0)"]);
});

test("dates beside timestamps become timestamps", async () => {
  const nodes = [column("date", ["2025-03-02"]), column("timestamp", ["2025-03-01T08:30:00"]), both];
  expect(await lastColumnOf(nodes)).toEqual(["2025-03-02T00:00:00", "2025-03-01T08:30:00"]);
});

test("inputs that each have a column of their own are asked about, and a rename is offered", async () => {
  const nodes = [first, table({ k: "text", y: "integer" }, [["c", 3]])];
  const { warnings } = await preview([...nodes, union("table1", null, "table2")]);
  expect(warnings).toMatchObject([
    {
      path: "missingColumns",
      question: {
        cause: 'Input 1 has "x", and Input 3 has "y" instead.',
        remedies: [{ port: 2, node: { type: "select", columns: [{ column: "y", name: "x" }] } }],
      },
    },
  ]);
  const answered = [...nodes, { ...both, missingColumns: "null" }];
  expect([await problemsOf(answered), await linesOf(answered)]).toEqual([[], ["k x y", "b 2 -", "a - -", "c - 3"]]);
});

test("a column that an input lacks is null there, with a warning", async () => {
  const nodes = [column("integer", [7]), first, both];
  expect(await linesOf(nodes)).toEqual(["x k", "7 -", "2 b", "- a"]);
  expect(await problemsOf(nodes)).toEqual([
    `warning inputs: Not every input has "k"; the other inputs' rows get null there.`,
  ]);
});

test.each([
  [
    { k: "text", x: "text" },
    'inputs: "x" is an integer in one input and text in another; convert one with a Select first.',
  ],
  [{ K: "text", x: "integer" }, 'inputs: "k" and "K" differ only in case; rename one with a Select first.'],
])("a problem is reported once, however many inputs have it: %j", async (types, problem) => {
  expect(await problemsOf([first, table(types), union("table1", "table2", "table2")])).toEqual([problem]);
});

test.each([[both, "One input after another, columns matched by name", "Union of the inputs"]])(
  "descriptions: %j",
  (node, ...lines) => {
    expect(descriptionsOf(node)).toEqual(lines);
  },
);
