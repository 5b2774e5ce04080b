import { expect, test } from "vitest";
import { makerOf } from "../../engine/graph/column-lineage.ts";
import { adviceOn } from "../../tests/support/advice.ts";
import { analyse, columnsOf, linesOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { descriptionsOf, emptied, table } from "../../tests/support/projects.ts";

const mixed = table({ a: "integer", s: "text", b: "integer", this: "integer" }, [
  [2, "x", 10, 7],
  [1, "9", null, 8],
]);
const each = (...items) => ({
  type: "formula",
  each: items.map(([names, expression]) => ({ columns: names.match(/\w+/g) ?? [], expression })),
});
const then = (node, name, expression) => ({ ...node, columns: [{ name, expression }] });

test.each([
  ["in place", each(["b a", "coalesce(THIS, 0) * 2"]), "4 x 20 7", "2 9 0 8"],
  ["from the values before", each(["a b", "this - a"]), "0 x 8 7", "0 9 - 8"],
  ["one change after another", each(["a", "this + 1"], ["a b", "this * a"]), "9 x 30 7", "4 9 - 8"],
  ["beside a column called this", each(["a this", "this + [this]"]), "9 x 10 14", "9 9 - 16"],
  ["before the other formulas", then(each(["a", "this * 2"]), "b", "a + this"), "4 x 11 7", "2 9 10 8"],
  ["in each one's own type", each(["a s", "this || '!'"]), "2! x! 10 7", "1! 9! - 8"],
])("columns are changed %s", async (_, node, ...lines) => {
  expect(await linesOf([mixed, node])).toEqual(["a s b this", ...lines]);
});

test("each column takes its own new type, with no rows too", async () => {
  const input = emptied(table({ n: "integer", x: "number", s: "text" }));
  const node = then(each(["n x", "round(this, 2)"], ["s", "this = 'y'"]), "t", "not s");
  expect(await columnsOf([input, node])).toEqual(["n integer", "x decimal(2)", "s boolean", "t boolean"]);
});

const NOT_TEXT = 'at position 6, "this" is an integer, but trim needs text; convert it with cast(… as text).';

test.each([
  [each(), ["columns: Add at least one column."]],
  [each(["", "trim(this)"]), ["each.0.columns: Choose at least one column."]],
  [each(["a"]), ["each.0.expression: Write a formula."]],
  [each(["a b a", "this"]), ['each.0.columns.2: "a" is listed twice.']],
  [each(["a bb", "this"]), ['each.0.columns.1: There is no column "bb"; did you mean "b"?']],
  [each(["s b", "trim(this)"]), [`each.0.expression: For "b": ${NOT_TEXT}`]],
  [each(["a s b", "trim(this)"]), [`each.0.expression: For "a" and "b": ${NOT_TEXT}`]],
  [each(["a b", "this + c"]), [expect.stringMatching(/^each.0.expression: At position 8, there is no column "c"/)]],
  // What uses a column whose change is wrong repeats nothing.
  [then(each(["a", "trim(this)"], ["a", "upper(this)"]), "c", "lower(a)"), [`each.0.expression: For "a": ${NOT_TEXT}`]],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([mixed, node])).toEqual(problems);
});

test("outside a change, this is only a column's name", async () => {
  expect(await problemsOf([table({ a: "text" }), then(each(), "c", "trim(this)")])).toEqual([
    expect.stringContaining("only in a formula for several columns"),
  ]);
});

test("a value that fails is reported with its column, at its part of the formula", async () => {
  const { problems } = await rowsOf([mixed, each(["a s", "1 + cast(this as integer)"])]).catch((error) => error);
  expect(problems).toMatchObject([
    { path: "each.0.expression", span: { from: 4, to: 25 }, message: expect.stringMatching(/^Column "s", row 1: "x"/) },
  ]);
});

test("an overflow names its column", async () => {
  const { problems } = await rowsOf([mixed, each(["a b", "this * 1000000000000000000"])]).catch((error) => error);
  expect(problems).toMatchObject([{ path: "each.0.expression", message: expect.stringMatching(/^Column "b": /) }]);
});

test("a changed column is still the input's, to later mentions and to pickers", async () => {
  const analysis = await analyse([mixed, then(each(["a b", "this + b"]), "c", "a")]);
  const { mentions, inputs } = analysis.nodes.get("formula1");
  const used = mentions.filter(({ kind }) => kind === "column");
  expect(used.map(({ path, column }) => [path.join("."), inputs[0].indexOf(column)])).toEqual([
    ["each.0.columns.0", 0],
    ["each.0.columns.1", 2],
    ["each.0.expression", 2],
    ["columns.0.expression", 0],
  ]);
  expect(makerOf(analysis, { node: "formula1" }, "a")).toEqual({ node: "table1", name: "a" });
});

test("a hint on one column names it and changes no formula, and any other is given once", async () => {
  const input = table({ p: "text", q: "text", kind: "text" }, [["n/a", "N/A", "Sale"]]);
  const advice = await adviceOn([input, each(["p q", "if(this = 'n/a' or kind = 'sale', null, this)"])]);
  expect(advice.map(({ message, offer }) => [message, offer?.fix.label])).toEqual([
    ['No row has "sale" in kind, but there is "Sale".', 'Use "Sale"'],
    ['For "q": No row has "n/a" in this, but there is "N/A".', undefined],
  ]);
});

test("hundreds of columns are one step, and one message", async () => {
  const names = Array.from({ length: 200 }, (_, index) => `c${index}`);
  const wide = table(Object.fromEntries(names.map((name) => [name, "integer"])), [names.map((_, index) => index)]);
  expect(await rowsOf([wide, each([names.join(), "this + c1"])])).toEqual([names.map((_, index) => `${index + 1}`)]);
  expect(await problemsOf([wide, each([names.join(), "trim(this)"])])).toEqual([
    `each.0.expression: For "c0", "c1", "c2" and 197 others: ${NOT_TEXT}`,
  ]);
});

test.each([
  [each(["a b", "trim(this)"]), "Change a and b to trim(this)", "Formula for 2 columns"],
  [each(["a b c", "1"], ["a d e", "2"]), "Change a, b, c and 2 others", "Formula for 5 columns"],
  [then(each(["a", "1"]), "c", "2"), "Change a; compute c", "Formula for 2 columns"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});
