// Values that come from one row of each input.
import { expect, test } from "vitest";
import { sourcesOf } from "../../support/engine.ts";
import { column, table } from "../../support/projects.ts";

const orders = {
  id: "orders",
  ...table({ cur: "text", amount: "integer" }, [
    ["EUR", 10],
    ["GBP", 20],
    ["EUR", -5],
    ["CHF", 7],
    ["EUR", 40],
  ]),
};
const rates = {
  id: "rates",
  ...table({ cur: "text", rate: "integer" }, [
    ["GBP", 3],
    ["EUR", 2],
    ["JPY", 9],
  ]),
};
const joined = (kind, inputs = ["orders", "rates"]) => ({
  id: "j",
  type: "join",
  inputs,
  kind,
  on: [{ left: "cur", right: "cur" }],
});
const formula = (columns) => ({
  id: "f",
  type: "formula",
  columns: Object.entries(columns).map(([name, expression]) => ({ name, expression })),
});

test("a total goes back through a formula, a join and a filter", async () => {
  const nodes = [
    rates,
    orders,
    { id: "k", type: "filter", condition: "amount > 0" },
    joined("left", ["k", "rates"]),
    formula({ usd: "amount * rate" }),
    { id: "a", type: "aggregate", groupBy: ["cur"], aggregations: [{ name: "s", function: "sum", column: "usd" }] },
  ];
  expect(await sourcesOf(nodes, "a", 1, "s")).toEqual(["orders.amount 1 5", "rates.rate 2"]);
  expect(await sourcesOf(nodes, "a", 3, "s")).toEqual(["orders.amount 4"]);
});

test("a cell that is moved, renamed and converted is the same cell", async () => {
  const nodes = [
    orders,
    { type: "sort", sortBy: [{ column: "amount", direction: "desc" }] },
    { type: "limit", count: 2, offset: 1 },
    { id: "s", type: "select", columns: [{ column: "amount", name: "_tag1", type: "text" }] },
  ];
  expect(await sourcesOf(nodes, "s", 2, "_tag1")).toEqual(["orders.amount 1"]);
});

test("a formula goes to every column that it names, and a constant to none", async () => {
  const nodes = [orders, formula({ fee: "2", net: "case when cur = 'EUR' then 0 else amount - fee end" })];
  expect(await sourcesOf(nodes, "f", 1, "net")).toEqual(["orders.amount 1", "orders.cur 1"]);
  expect(await sourcesOf(nodes, "f", 1, "fee")).toEqual([]);
});

test("a merged key is the left row's when there is one, and an unmatched side gives nothing", async () => {
  const nodes = [orders, rates, joined("full")];
  expect(await sourcesOf(nodes, "j", 2, "cur")).toEqual(["orders.cur 2"]);
  expect(await sourcesOf(nodes, "j", 6, "cur")).toEqual(["rates.cur 3"]);
  expect(await sourcesOf(nodes, "j", 4, "rate")).toEqual([]);
  expect(await sourcesOf(nodes, "j.unmatchedRight", 1, "rate")).toEqual(["rates.rate 3"]);
});

test("a table that is joined to itself gives a row from each side", async () => {
  const nodes = [orders, joined("inner", ["orders", "orders"]), formula({ both: "amount + amount_right" })];
  expect(await sourcesOf(nodes, "f", 3, "both")).toEqual(["orders.amount 1 5"]);
});

test("equal tables are told apart, and a union's missing column comes from nowhere", async () => {
  const nodes = [
    orders,
    { ...orders, id: "again" },
    rates,
    { id: "u", type: "union", inputs: ["orders", "again", "rates"], missingColumns: "null" },
  ];
  expect(await sourcesOf(nodes, "u", 7, "amount")).toEqual(["again.amount 2"]);
  expect(await sourcesOf(nodes, "u", 11, "amount")).toEqual([]);
});

test.each([3, 12])("an unpivoted value is its own cell, among %i columns", async (count) => {
  const names = Array.from({ length: count }, (_, index) => `m${index + 1}`);
  const wide = table(Object.fromEntries(names.map((name) => [name, "integer"])), [
    names.map((_, index) => index || null),
    names.map(() => 5),
  ]);
  const nodes = [
    wide,
    { id: "u", type: "unpivot", columns: names, nameColumn: "month", valueColumn: "v", dropNulls: true },
  ];
  expect(await sourcesOf(nodes, "u", count + 1, "v")).toEqual(["table1.m2 2"]);
});

test("a part and its position come from the text that was split", async () => {
  const nodes = [
    column("text", ["a,b", "c,d"]),
    { id: "s", type: "split", column: "x", into: "rows", positionColumn: "n" },
  ];
  expect(await sourcesOf(nodes, "s", 4, "x")).toEqual(["table1.x 2"]);
  expect(await sourcesOf(nodes, "s", 2, "n")).toEqual(["table1.x 1"]);
});
