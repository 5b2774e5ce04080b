import { expect, test } from "vitest";
import { faultOf, lastColumnOf, linesOf, preview, problemsOf } from "../../tests/support/engine.ts";
import { column, emptied, table } from "../../tests/support/projects.ts";

const join = (kind, settings) => ({ type: "join", inputs: ["table1", "table2"], kind, ...settings });
const on = [{ left: "k", right: "key" }];
const sales = table({ k: "text", v: "integer" }, [
  ["a", 5],
  ["b", 5],
  ["a", 20],
  [null, 5],
]);
const bands = table({ v: "integer", key: "text", high: "decimal" }, [
  [0, "a", 9.5],
  [30, "a", null],
  [5, "a", 6],
]);
const inBand = { on, condition: "v >= v_right and (high is null or v < high)" };

test("a full join keeps the rows that fail the condition, and each port has its input's own columns", async () => {
  const nodes = [sales, bands, join("full", inBand)];
  expect(await linesOf(nodes)).toEqual([
    "k v v_right high",
    "a 5 0 9.5",
    "a 5 5 6.0",
    "b 5 - -",
    "a 20 - -",
    "- 5 - -",
    "a - 30 -",
  ]);
  expect(await linesOf(nodes, { node: "join1.unmatchedLeft" })).toEqual(["k v", "b 5", "a 20", "- 5"]);
  expect(await linesOf(nodes, { node: "join1.unmatchedRight" })).toEqual(["v key high", "30 a -"]);
});

test("a full join whose condition is about one input alone", async () => {
  const nodes = [column("integer", [1, 2]), column("integer", [7]), join("full", { condition: "x > 1" })];
  expect(await linesOf(nodes)).toEqual(["x x_right", "1 -", "2 7"]);
});

test("a cross join with no right rows leaves every left row unmatched", async () => {
  const nodes = [column("integer", [1]), emptied(bands), join("cross")];
  expect(await linesOf(nodes, { node: "join1.unmatchedLeft" })).toEqual(["x", "1"]);
});

test("the condition decides what matches before as-of picks", async () => {
  const asOf = { left: "x", right: "x", direction: "nearest" };
  const node = join("left", { asOf, condition: "x <> x_right" });
  expect(await lastColumnOf([column("integer", [5]), column("integer", [7, 5, 3]), node])).toEqual(["3"]);
});

test("near-equal names", async () => {
  const names = [column("text", ["Müller GmbH", "Acme"]), column("text", ["Apex", "Muller GmbH"])];
  const node = join("left", { condition: "similarity(x, x_right) >= 0.8" });
  expect(await lastColumnOf([...names, node])).toEqual(["Muller GmbH", null]);
});

test("long integers stay apart, and a distance between them cannot overflow", async () => {
  const nodes = [
    column("integer", ["9007199254740993"]),
    column("integer", ["9007199254740992", "-9223372036854775807"]),
  ];
  expect(await lastColumnOf([...nodes, join("inner", { condition: "x > x_right" })])).toHaveLength(2);
  const asOf = { left: "x", right: "x", within: 0.5, direction: "nearest" };
  expect(await lastColumnOf([...nodes, join("left", { asOf })])).toEqual([null]);
});

const limits = table({ kind: "text", bound: "text", floor: "integer" }, [
  ["word", "many", 100],
  ["count", "7", 0],
]);

test.each([
  "kind = 'count' and x < cast(bound as integer)",
  "x >= floor and x < cast(bound as integer)",
  "x >= floor and (kind = 'word' or x < cast(bound as integer))",
  "x >= floor and cast(bound as integer) = 7",
])("the left side guards the right in %s", async (condition) => {
  expect(await lastColumnOf([column("integer", [5]), limits, join("inner", { condition })])).toEqual(["0"]);
});

test.each(["x < cast(bound as integer)", "x <= floor and x < cast(bound as integer)"])(
  "a value that is not guarded fails in %s",
  async (condition) => {
    const fault = await faultOf(preview([column("integer", [5]), limits, join("inner", { condition })]));
    expect(fault).toMatch(/condition.*"many" is not/);
  },
);

const times = (type, own, others, within, direction = "nearest") => [
  column(type, [own]),
  column(type, others),
  join("left", { asOf: { left: "x", right: "x", direction, within } }),
];

test.each([
  [times("integer", 5, [7, 3]), "3"],
  [times("decimal", 0.3, [0.1], 0.2), "0.1"],
  [times("date", "2025-03-10", ["2025-03-07", "2025-03-14"], 3), "2025-03-07"],
  [times("date", "2025-03-31", ["2025-02-28"], { amount: 1, unit: "month" }, "backward"), "2025-02-28"],
  [times("timestamp", "2025-03-10T00:10:00", ["2025-03-09T00:09:59"], { amount: 1, unit: "day" }), null],
  [times("duration", "10:00:00", ["09:53:00", "10:06:00"], { amount: 0.1, unit: "hour" }), "10:06:00"],
])("the nearest within a distance: %j", async (nodes, expected) => {
  expect(await lastColumnOf(nodes)).toEqual([expected]);
});

test.each([
  [
    { on, expect: "atMostOne" },
    'Left row 1, where "k" is "a", matches 3 right rows, but `expect` is `atMostOne`. In all, 2 left rows fail this. Remove the repeats from the right input, such as with a Distinct, or match on more columns.',
  ],
  [{ ...inBand, expect: "atMostOne" }, 'Left row 1, where "k" is "a" and "v" is 5, matches 2 right rows'],
  [
    { on, asOf: { left: "v", right: "v" }, expect: "exactlyOne" },
    'Left row 2, where "k" is "b" and "v" is 5, matches no right row',
  ],
])("an expectation that fails names a key: %j", async (settings, message) => {
  expect(await faultOf(preview([sales, bands, join("semi", settings)]))).toContain(message);
});

test("a repeated right key that no left row has is no fault", async () => {
  const node = join("left", { on: [{ left: "x", right: "x" }], expect: "exactlyOne" });
  expect(await lastColumnOf([column("integer", [1, 1]), column("integer", [2, 1, 2]), node])).toEqual(["1", "1"]);
});

test.each([
  [[sales, bands, join("left", { on, condition: "key = k" })], 'condition: At position 1, there is no column "key"'],
  [[sales, bands, join("left", { condition: "v + high" })], "condition: At position 1"],
  [times("integer", 1, [], -1), "asOf.within: The distance must be 0 or more, not -1."],
  [times("integer", 1, [], { amount: 1, unit: "day" }), "asOf.within: These columns hold numbers"],
  [times("timestamp", "2025-03-10T00:00:00", [], 5), "asOf.within: The distance from a timestamp needs a unit"],
  [times("date", "2025-03-10", [], { amount: 1 }), "asOf.within.unit: Choose what the distance is counted in."],
  [
    times("date", "2025-03-10", [], { amount: 1.5, unit: "month" }),
    "asOf.within.amount: The number of months must be a whole",
  ],
  [times("duration", "10:00:00", [], { amount: 1, unit: "year" }), "asOf.within.unit: A duration has no years"],
])("problems: %j", async (nodes, problem) => {
  expect(await problemsOf(nodes)).toEqual([expect.stringContaining(problem)]);
});
