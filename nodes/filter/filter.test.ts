import { expect, test } from "vitest";
import { lastColumnOf, linesOf, problemsOf, statesOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied } from "../../tests/support/projects.ts";

const numbers = column("integer", [3, null, 1, 4, 2]);
const filter = (condition) => ({ type: "filter", condition });

test.each([
  ["x > 2", ["3", "4"], [null, "1", "2"]],
  ["not x > 2", ["1", "2"], ["3", null, "4"]],
  ["x is null", [null], ["3", "1", "4", "2"]],
  ["false", [], ["3", null, "1", "4", "2"]],
])("rows that are false or null leave by rest: %s", async (condition, kept, rest) => {
  expect(await lastColumnOf([numbers, filter(condition)])).toEqual(kept);
  expect(await lastColumnOf([numbers, filter(condition)], { node: "filter1.rest" })).toEqual(rest);
});

test.each(["filter1", "filter1.rest"])("no rows give none at %s", async (node) => {
  expect(await linesOf([emptied(numbers), filter("x > 2")], { node })).toEqual(["x"]);
});

test("a limit counts the rows that are kept", async () => {
  expect(await lastColumnOf([numbers, filter("x > 1"), { type: "limit", count: 1, offset: 1 }])).toEqual(["4"]);
});

test.each(["", "x + 1", "y > 2", "x >"])("a problem is reported at the condition: %j", async (condition) => {
  expect(await problemsOf([numbers, filter(condition)])).toEqual([expect.stringMatching(/^condition: /)]);
});

test("without settings it is not set", async () => {
  expect((await statesOf([numbers, { type: "filter" }])).filter1).toBe("unset");
});

test.each([[filter("x > 2"), "x > 2", "Filter by a condition"]])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});
