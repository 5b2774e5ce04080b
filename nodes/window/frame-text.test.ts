import { expect, test } from "vitest";
import { frameSentence } from "./frame-text.ts";

const byDay = { sortBy: [{ column: "day" }] };
const byAgeDown = { sortBy: [{ column: "age", direction: "desc" }] };

test.each([
  ["rows", "start", "end", { partitionBy: ["region"] }, "All rows with the same region."],
  ["rows", "start", 0, {}, "From the first row through this row, in input order."],
  ["rows", -6, 0, byDay, "This row and the 6 rows before it."],
  ["rows", 1, 1, byDay, "Only the row 1 after this one."],
  ["groups", "start", 0, byDay, "From the first row through this row and those that tie with it on day."],
  ["groups", 1, 2, {}, "No rows, because without a sort all rows tie."],
  ["month", -1, 0, byDay, "From 1 month earlier through this row's month."],
  ["values", -5, 2, byAgeDown, "From this row's age plus 5 through this row's age minus 2."],
])("%s from %s to %s with %j", (unit, from, to, settings, sentence) => {
  expect(frameSentence({ unit, from, to }, settings)).toBe(sentence);
});

test("a frame without the current row says so", () => {
  const frame = { unit: "rows", from: "start", to: "end", excludeCurrent: true };
  expect(frameSentence(frame, {})).toBe("All rows, leaving out this row.");
});
