import { expect, test } from "vitest";
import { faultOf, lastColumnOf, linesOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, listing, projectOf, table } from "../../tests/support/projects.ts";

const sales = table({ k: "text", x: "integer" }, [
  ["b", null],
  [null, 5],
  ["a", null],
  ["b", 3],
  ["B", 9],
  ["b", 1],
  [null, 5],
  ["b", 3],
]);
const aggregate = (item, settings = { groupBy: ["k"] }) => ({
  type: "aggregate",
  ...settings,
  aggregations: [{ name: "new", ...item }],
});
const of = (name, more) => ({ function: name, column: "x", ...more });

test.each([
  [of("sum"), ["7", "10", null, "9"], null],
  [of("sum", { where: "x > 1" }), ["6", "10", null, "9"], null],
  [of("sum", { minValues: 2 }), ["7", "10", null, null], null],
  [of("median"), ["3", "5", null, "9"], null],
  [{ function: "count" }, ["4", "2", "1", "1"], "0"],
  [of("count"), ["3", "2", "0", "1"], "0"],
  [of("count_distinct"), ["2", "1", "0", "1"], "0"],
  [of("only"), [null, "5", null, "9"], null],
  [of("collect"), ["[3,1,3]", "[5,5]", "[]", "[9]"], "[]"],
  [of("distinct"), ["[3,1]", "[5]", "[]", "[9]"], "[]"],
  [of("first"), [null, "5", null, "9"], null],
  [of("first", { ignoreNulls: true }), ["3", "5", null, "9"], null],
  [of("last", { where: "x < 3" }), ["1", null, null, null], null],
  [of("nth", { n: 2 }), ["3", "5", null, null], null],
  [{ function: "any", condition: "x > 4" }, [null, "true", null, "true"], "false"],
  [{ function: "every", condition: "x > 1" }, ["false", "true", null, "true"], "true"],
  [{ function: "none", condition: "x > 5" }, [null, "true", null, "false"], "true"],
])("each group, and no rows at all: %j", async (item, groups, nothing) => {
  expect(await lastColumnOf([sales, aggregate(item)])).toEqual(groups);
  expect(await rowsOf([emptied(sales), aggregate(item, {})])).toEqual([[nothing]]);
  expect(await rowsOf([emptied(sales), aggregate(item)])).toEqual([]);
});

test.each([
  [{ type: "aggregate", groupBy: ["k"] }, "k", "b", "-", "a", "B"],
  [aggregate(of("sum"), { groupBy: ["k"], ignoreCase: true }), "k new", "b 16", "- 10", "a -"],
  [
    { type: "aggregate", aggregations: [of("sum", { name: "x" }), of("max", { name: "k", where: "k = 'b'" })] },
    "x k",
    "26 3",
  ],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([sales, node])).toEqual(lines);
});

const orders = table({ k: "text", q: "text", x: "integer" }, [
  ["b", "tea", 1],
  [null, null, 2],
  ["b", null, 4],
  ["B", "tea", 8],
  [null, "tea", 16],
]);
const both = { groupBy: ["k", "q"] };

test.each([
  [
    aggregate(of("sum"), { ...both, totals: "grand" }),
    "k q new level",
    "b tea 1 2",
    "- - 2 2",
    "b - 4 2",
    "B tea 8 2",
    "- tea 16 2",
    "- - 31 0",
  ],
  [
    aggregate(of("collect"), { ...both, totals: "subtotals", ignoreCase: true }),
    "k q new level",
    "b tea [1,8] 2",
    "b - [4] 2",
    "b - [1,4,8] 1",
    "- - [2] 2",
    "- tea [16] 2",
    "- - [2,16] 1",
    "- - [1,2,4,8,16] 0",
  ],
  [{ type: "aggregate", groupBy: ["q"], totals: "subtotals" }, "q level", "tea 1", "- 1", "- 0"],
  [aggregate(of("last", { name: "Level" }), { totals: "subtotals" }), "Level level_2", "16 0"],
])("totals: %j", async (node, ...lines) => {
  expect(await linesOf([orders, node])).toEqual(lines);
});

test("no rows still have a grand total, and a key called level keeps its name", async () => {
  const node = aggregate({ function: "count" }, { groupBy: ["level", "x"], totals: "subtotals" });
  expect(await linesOf([table({ level: "integer", x: "duration" }), node])).toEqual(["level x new level_2", "- - 0 0"]);
});

test("a sum of integers never wraps", async () => {
  const large = column("integer", ["9223372036854775807", 1]);
  expect(await faultOf(rowsOf([large, aggregate(of("sum"), {})]))).toMatch(/^aggregate1/);
});

test.each([
  [{ type: "aggregate", ignoreCase: true }, ["aggregations: Add at least one function."]],
  [aggregate({ name: "" }), ["aggregations.0.function: Choose a function.", "aggregations.0.name: Name the column."]],
  [
    aggregate(of("sum"), { groupBy: ["k", "k", "all", "kk"] }),
    [
      'groupBy.1: "k" is listed twice.',
      'groupBy.2: "all" is a list, but this needs single values.',
      'groupBy.3: There is no column "kk"; did you mean "k"?',
    ],
  ],
  [
    aggregate(of("share")),
    ["aggregations.0.function: `share` gives a value for each row, not each group; use a Window node."],
  ],
  [aggregate({ function: "sum" }), ["aggregations.0.column: Choose a column for `sum`."]],
  [
    aggregate(of("sum", { column: "k", frame: {}, name: "K" })),
    [
      'aggregations.0.column: "k" is text, but this needs numbers or durations.',
      "aggregations.0.frame: A group has no frame; use a Window node for one.",
      'aggregations.0.name: "K" clashes with the input column "k"; choose another name.',
    ],
  ],
  [aggregate(of("nth", { n: 0 })), ["aggregations.0.n: `n` must be a whole number of 1 or more, not 0."]],
  [
    aggregate({ function: "any", where: "x" }),
    [expect.stringMatching(/^aggregations.0.condition: /), expect.stringMatching(/^aggregations.0.where: /)],
  ],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([sales, listing("x"), node])).toEqual(problems);
});

test.each([
  [aggregate(of("sum")), "Sum of x for each k", "Aggregate with 1 function; 1 group column"],
  [
    aggregate(of("sum"), { ...both, totals: "subtotals" }),
    "Sum of x for each k and q, with subtotals",
    "Aggregate with 1 function; 2 group columns",
  ],
  [aggregate({ function: "count" }, {}), "Count over all rows", "Aggregate with 1 function; 0 group columns"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});

test("a period is one more key, which follows the calendar", async () => {
  const days = table({ day: "date", x: "integer" }, [
    ["2025-04-30", 1],
    ["2025-01-31", 2],
    [null, 4],
    ["2025-04-01", 8],
  ]);
  const by = (byPeriod) => [days, aggregate(of("sum"), { byPeriod })];
  expect(await linesOf(by({ column: "day", period: "month" }))).toEqual([
    "month new",
    "2025-04-01 9",
    "2025-01-01 2",
    "- 4",
  ]);
  const fiscal = projectOf(by({ column: "day", period: "year", name: "from" }), { calendar: { yearStart: 4 } });
  expect(await linesOf(fiscal)).toEqual(["from new", "2025-04-01 9", "2024-04-01 2", "- 4"]);
  expect(await problemsOf(by({ column: "day" }))).toEqual(["byPeriod.period: Choose a period."]);
});

test("times far from 1970 fall in their buckets", async () => {
  const times = table({ at: "timestamp" }, [["1900-01-01T00:20:00"], ["2100-06-30T23:59:59.5"]]);
  const later = { type: "formula", columns: [{ name: "at", expression: "at + duration '00:00:00.5'" }] };
  const buckets = { type: "aggregate", byPeriod: { column: "at", period: "minute", every: 15 } };
  expect(await linesOf([times, later, buckets])).toEqual(["minute", "1900-01-01T00:15:00", "2100-07-01T00:00:00"]);
});
