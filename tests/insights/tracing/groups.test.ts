// Values that come from a group of rows.
import { expect, test } from "vitest";
import { sourcesOf } from "../../support/engine.ts";
import { column, table } from "../../support/projects.ts";

const sales = {
  id: "t",
  ...table({ region: "text", item: "text", v: "integer", w: "integer" }, [
    ["north", "Tea", 1, 1],
    ["South", "Tea", 2, 1],
    ["NORTH", "Soda", null, 2],
    [null, "Tea", 4, 1],
    ["North", "Tea", 5, 3],
    [null, "Soda", 6, 0],
  ]),
};
const grouped = (item, settings) => ({
  id: "a",
  type: "aggregate",
  groupBy: ["region"],
  ignoreCase: true,
  aggregations: [{ name: "r", ...item }],
  ...settings,
});

test.each([
  [{ function: "sum", column: "v" }, ["t.v 1 3 5"]],
  [{ function: "first", column: "v" }, ["t.v 1 3 5"]],
  [{ function: "max", column: "v", where: "item = 'Tea'" }, ["t.v 1 5"]],
  [{ function: "count" }, ["t.region 1 3 5"]],
  [{ function: "weighted_avg", column: "v", with: "w" }, ["t.v 1 3 5", "t.w 1 3 5"]],
  [{ function: "any", condition: "w > 2" }, ["t.w 1 3 5"]],
  [{ function: "sum", expression: "cast(item as integer)", where: "w > 5" }, []],
  [{ function: "sum", expression: "cast(cast(v as text) as integer)", where: "w > 2" }, ["t.v 5"]],
])("%j", async (item, sources) => {
  expect(await sourcesOf([sales, grouped(item)], "a", 1, "r")).toEqual(sources);
});

test("a key is the group's first row's, and null is a key like any other", async () => {
  const nodes = [sales, grouped({ function: "sum", column: "v" })];
  expect(await sourcesOf(nodes, "a", 1, "region")).toEqual(["t.region 1"]);
  expect(await sourcesOf(nodes, "a", 3, "r")).toEqual(["t.v 4 6"]);
});

test("a period's start is its first row's date", async () => {
  const nodes = [
    column("date", ["2025-02-03", "2025-01-09", "2025-01-02"]),
    {
      id: "a",
      type: "aggregate",
      byPeriod: { column: "x", period: "month", name: "month" },
      aggregations: [{ name: "n", function: "count" }],
    },
  ];
  expect(await sourcesOf(nodes, "a", 2, "month")).toEqual(["table1.x 2"]);
  expect(await sourcesOf(nodes, "a", 2, "n")).toEqual(["table1.x 2 3"]);
});

test("a total row goes to all its rows, and adds nothing where it is left out", async () => {
  const nodes = [
    sales,
    grouped({ function: "sum", column: "v" }, { totals: "grand" }),
    { type: "filter", condition: "r > 6" },
    { id: "b", type: "aggregate", totalRows: "drop", aggregations: [{ name: "s", function: "sum", column: "r" }] },
  ];
  expect(await sourcesOf(nodes, "a", 4, "r")).toEqual(["t.v 1 2 3 4 5 6"]);
  expect(await sourcesOf(nodes, "a", 4, "region")).toEqual([]);
  expect(await sourcesOf(nodes, "b", 1, "s")).toEqual(["t.v 4 6"]);
});

test("a pivot's cell goes to its own rows, whatever an empty one shows", async () => {
  const nodes = [
    sales,
    {
      id: "p",
      type: "pivot",
      groupBy: ["region"],
      ignoreCase: true,
      namesFrom: "item",
      valuesFrom: "v",
      function: "sum",
      names: ["Tea", "Soda"],
      empty: 0,
      totalColumn: "All",
      totalRow: "Total",
    },
  ];
  expect(await sourcesOf(nodes, "p", 1, "Tea")).toEqual(["t.v 1 5"]);
  expect(await sourcesOf(nodes, "p", 2, "Soda")).toEqual([]);
  expect(await sourcesOf(nodes, "p", 3, "All")).toEqual(["t.v 4 6"]);
  expect(await sourcesOf(nodes, "p", 4, "Soda")).toEqual(["t.v 3 6"]);
});

test("a group that a Check withdraws is in no total after it", async () => {
  const nodes = [
    sales,
    { type: "window", aggregations: [{ name: "all", function: "sum", column: "v" }] },
    {
      id: "c",
      type: "check",
      rules: [{ condition: "w < 3 or item = 'Soda'" }],
      correlationKey: ["item"],
      withdrawFrom: "t",
    },
  ];
  expect(await sourcesOf(nodes, "c", 2, "all")).toEqual(["t.v 3 6"]);
  expect(await sourcesOf(nodes, "c.rejected", 1, "reason")).toEqual(["t.item 1 5", "t.w 1 5"]);
});

test.each([2, 60])("a recoded value is the cell that it replaces, with %i in the map", async (count) => {
  const map = Array.from({ length: count }, (_, index) => ({ from: index, to: "low" }));
  const nodes = [column("integer", [99, 1]), { id: "r", type: "recode", column: "x", map, otherwise: "high" }];
  expect(await sourcesOf(nodes, "r", 1, "x")).toEqual(["table1.x 1"]);
  expect(await sourcesOf(nodes, "r", 2, "x")).toEqual(["table1.x 2"]);
});
