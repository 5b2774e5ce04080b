import { expect, test } from "vitest";
import { lastColumnOf, problemsOf, statesOf } from "../../tests/support/engine.ts";
import { descriptionsOf, table } from "../../tests/support/projects.ts";

const words = table({ word: "text", size: "integer", id: "text" }, [
  ["b", 10, "1"],
  [null, 9, "2"],
  ["é", 10, "3"],
  ["b", 9, "4"],
  ["Z", null, "5"],
]);
const sort = (...sortBy) => ({ type: "sort", sortBy });

test.each([
  [[sort({ column: "word" })], "51432"],
  [[sort({ column: "word", direction: "desc" })], "31452"],
  [[sort({ column: "word", nulls: "first" }, { column: "size" })], "25413"],
  [[sort({ column: "id", direction: "desc" }), sort({ column: "size" })], "42315"],
])("by code point, nulls last, ties in input order: %j", async (sorts, ids) => {
  expect((await lastColumnOf([words, ...sorts])).join("")).toBe(ids);
});

test.each([
  [sort(), ["sortBy: Choose a column to sort by."]],
  [
    sort({ column: "word", direction: "down" }, {}, { column: "word" }),
    [
      "sortBy.1.column: Choose a column.",
      'sortBy.2.column: "word" is listed twice.',
      'sortBy.0.direction: "direction" must be "asc" or "desc", not "down".',
    ],
  ],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([words, node])).toEqual(problems);
});

test("without settings it is not set", async () => {
  expect((await statesOf([words, { type: "sort" }])).sort1).toBe("unset");
});

test("descriptions", () => {
  expect(descriptionsOf(sort({ column: "word" }, { column: "size", direction: "desc" }))).toEqual([
    "By word and size descending",
    "Sort by 2 keys",
  ]);
});
