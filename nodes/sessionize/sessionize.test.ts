import { expect, test } from "vitest";
import { lastColumnOf, problemsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, table } from "../../tests/support/projects.ts";

const clicks = table({ k: "text", at: "timestamp" }, [
  ["a", "2025-03-01T10:00:01"],
  ["a", "2025-03-01T09:00:00"],
  ["A", "2025-03-01T09:45:00"],
  ["a", null],
  ["a", "2025-03-01T09:30:00"],
  [null, "2025-03-01T12:00:00"],
]);
const sessionize = (settings) => ({
  type: "sessionize",
  column: "at",
  gap: { amount: 30, unit: "minute" },
  name: "visit",
  ...settings,
});

test.each([
  [sessionize(), ["1", "1", "1", null, "1", "2"]],
  [sessionize({ partitionBy: ["k"] }), ["2", "1", "1", null, "1", "1"]],
  [sessionize({ partitionBy: ["k"], ignoreCase: true }), ["1", "1", "1", null, "1", "1"]],
  [sessionize({ gap: { amount: 0.25, unit: "hour" } }), ["3", "1", "2", null, "2", "4"]],
  [sessionize({ gap: { amount: 0, unit: "second" } }), ["4", "1", "3", null, "2", "5"]],
])("rows: %j", async (node, expected) => {
  expect(await lastColumnOf([clicks, node])).toEqual(expected);
});

test.each([
  [1, "day", ["2024-02-28", "2024-02-29", "2024-02-29", "2024-03-02"], ["1", "1", "1", "2"]],
  [1, "month", ["2025-01-31", "2025-02-28", "2025-03-29"], ["1", "1", "2"]],
  [1e9, "year", ["2025-01-31", "9999-02-28"], ["1", "1"]],
  [1, "week", [], []],
])("dates with a gap of %d %s", async (amount, unit, days, expected) => {
  expect(await lastColumnOf([column("date", days), sessionize({ column: "x", gap: { amount, unit } })])).toEqual(
    expected,
  );
});

test.each([
  [
    { type: "sessionize", partitionBy: ["k"] },
    [
      "column: Choose a column.",
      "gap.unit: Choose what the gap is counted in.",
      "gap.amount: The gap must be 0 or more.",
      "name: Name the column.",
    ],
  ],
  [
    sessionize({ column: "k", gap: { amount: -1, unit: "day" }, name: "AT" }),
    [
      'column: "k" is text, but this needs dates or timestamps.',
      "gap.amount: The gap must be 0 or more, not -1.",
      'name: "AT" clashes with the input column "at"; choose another name.',
    ],
  ],
  [
    sessionize({ gap: { amount: 1.5, unit: "month" } }),
    ["gap.amount: The number of months must be a whole number of 0 or more, not 1.5."],
  ],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([clicks, node])).toEqual(problems);
});

test.each([
  [sessionize({ partitionBy: ["k"] }), "A new visit after 30 minutes for each k", "Sessionize; 1 partition column"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});
