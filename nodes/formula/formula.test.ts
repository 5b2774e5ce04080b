import { expect, test } from "vitest";
import { columnsOf, lastColumnOf, linesOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, table } from "../../tests/support/projects.ts";

const pairs = table({ a: "integer", b: "integer" }, [
  [2, 10],
  [1, null],
]);
const formula = (...items) => ({ type: "formula", columns: items.map(([name, expression]) => ({ name, expression })) });

test.each([
  [formula(["c", "a + b"], ["d", "c * 2"]), "a b c d", "2 10 12 24", "1 - - -"],
  [formula(["a", "a + 1"], ["c", "a"]), "a b c", "3 10 3", "2 - 2"],
  [formula(["c", "a"], ["a", "b"], ["b", "c"]), "a b c", "10 2 2", "- 1 1"],
  [formula(["c", "1"], ["d", "2"], ["c", "c + d"]), "a b c d", "2 10 3 2", "1 - 3 2"],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([pairs, node])).toEqual(lines);
});

test("a replaced column takes its new type, with rows or without", async () => {
  const node = formula(["a", "a > 1"], ["c", "not a"]);
  expect(await columnsOf([emptied(pairs), node])).toEqual(["a boolean", "b integer", "c boolean"]);
  expect(await lastColumnOf([pairs, node])).toEqual(["false", "true"]);
});

test.each([
  [formula(), ["columns: Add at least one column."]],
  [formula([" ", "1"]), ["columns.0.name: Name the column."]],
  [formula(["A", "1"]), ['columns.0.name: "A" clashes with the input column "a"; choose another name.']],
  [formula(["c"]), [expect.stringMatching(/^columns.0.expression: /)]],
  [formula(["c", "d"], ["d", "1"]), [expect.stringMatching(/^columns.0.expression: .*"d"/)]],
  // A formula that uses a broken one repeats nothing.
  [formula(["c", "a +"], ["d", "c + 1"]), [expect.stringMatching(/^columns.0.expression: /)]],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([pairs, node])).toEqual(problems);
});

test.each([
  [formula(["c", "a + b"]), "c = a + b", "Formula for 1 column"],
  [formula(["c", "1"], ["d", "2"]), "Compute c and d", "Formula for 2 columns"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});

test("a failure is reported at the part of the formula that causes it", async () => {
  const columns = [
    { name: "note", expression: "'growth in % of cast(x as integer)'" },
    { name: "safe", expression: "if(x = 'a', 0, cast(x as integer))" },
    { name: "bad", expression: "1 + cast(x as integer)" },
  ];
  const { problems } = await rowsOf([column("text", ["1", "a"]), { type: "formula", columns }]).catch((error) => error);
  expect(problems).toMatchObject([{ node: "formula1", path: "columns.2.expression", span: { from: 4, to: 22 } }]);
});
