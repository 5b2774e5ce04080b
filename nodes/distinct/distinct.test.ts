import { expect, test } from "vitest";
import { linesOf, problemsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, listing, table } from "../../tests/support/projects.ts";

const rows = table({ k: "text", x: "integer" }, [
  ["B", 1],
  [null, null],
  ["b", 1],
  ["B", 2],
  [null, null],
  ["B", 1],
]);
const distinct = (settings) => ({ type: "distinct", ...settings });

test.each([
  [{}, ["B 1", "- -", "b 1", "B 2"], ["- -", "B 1"]],
  [{ ignoreCase: true }, ["B 1", "- -", "B 2"], ["b 1", "- -", "B 1"]],
  [{ columns: ["k"] }, ["B 1", "- -", "b 1"], ["B 2", "- -", "B 1"]],
  [{ columns: ["k"], ignoreCase: true }, ["B 1", "- -"], ["b 1", "B 2", "- -", "B 1"]],
])("the first rows and the rest: %j", async (settings, first, rest) => {
  expect(await linesOf([rows, distinct(settings)])).toEqual(["k x", ...first]);
  expect(await linesOf([rows, distinct(settings)], { node: "distinct1.rest" })).toEqual(["k x", ...rest]);
  expect(await linesOf([emptied(rows), distinct(settings)])).toEqual(["k x"]);
});

test("lists are compared too", async () => {
  expect(await linesOf([column("integer", [1, 1]), listing("x"), distinct()])).toEqual(["x all", "1 [1,1]"]);
});

test.each([
  [distinct(), []],
  [
    distinct({ columns: ["k", "k", "xx"] }),
    ['columns.1: "k" is listed twice.', 'columns.2: There is no column "xx"; did you mean "x"?'],
  ],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([rows, node])).toEqual(problems);
});

test.each([
  [distinct(), "The first of rows that are alike in every column", "Distinct on all columns"],
  [distinct({ columns: ["k"] }), "The first row for each k", "Distinct on 1 column"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});
