import { expect, test } from "vitest";
import { applyChanges } from "../../engine/document/changes.ts";
import { lastColumnOf, linesOf, probeOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, table } from "../../tests/support/projects.ts";
import { likelyPair, partnerOf } from "../shared/likely-pairs.ts";
import { rewired, swapped } from "./swapping.ts";

const left = table({ k: "text", a: "integer" }, [
  ["y", 1],
  [null, 2],
  ["x", 3],
  ["Z", 4],
]);
const right = table({ b: "integer", key: "text" }, [
  [5, "z"],
  [6, "x"],
  [7, null],
  [8, "y"],
  [9, "x"],
]);
const on = [{ left: "k", right: "key" }];
const join = (kind, settings = { on }) => ({ type: "join", inputs: ["table1", "table2"], kind, ...settings });

test.each([
  [join("inner"), "k a b", "y 1 8", "x 3 6", "x 3 9"],
  [join("left"), "k a b", "y 1 8", "- 2 -", "x 3 6", "x 3 9", "Z 4 -"],
  [join("right"), "k a b", "y 1 8", "x 3 6", "x 3 9", "z - 5", "- - 7"],
  [join("full"), "k a b", "y 1 8", "- 2 -", "x 3 6", "x 3 9", "Z 4 -", "z - 5", "- - 7"],
  [join("semi"), "k a", "y 1", "x 3"],
  [join("anti"), "k a", "- 2", "Z 4"],
  [join("right", { on, ignoreCase: true }), "k a b", "y 1 8", "x 3 6", "x 3 9", "Z 4 5", "- - 7"],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([left, right, node])).toEqual(lines);
});

test("a cross join is in left order, then right order", async () => {
  const nodes = [column("integer", [2, 1]), column("text", ["b", null]), join("cross", {})];
  expect(await linesOf(nodes)).toEqual(["x x_right", "2 b", "2 -", "1 b", "1 -"]);
});

test.each([
  ["inner", 0, 0],
  ["left", 0, 4],
  ["right", 5, 0],
  ["full", 5, 4],
  ["semi", 0, 0],
  ["anti", 0, 4],
])("an input without rows: %s", async (kind, withoutLeft, withoutRight) => {
  expect(await rowsOf([emptied(left), right, join(kind)])).toHaveLength(withoutLeft);
  expect(await rowsOf([left, emptied(right), join(kind)])).toHaveLength(withoutRight);
});

test("a merged key holds the values of both sides", async () => {
  const nodes = [
    column("integer", [1, 2]),
    column("decimal", [1.5, 2]),
    join("full", { on: [{ left: "x", right: "x" }] }),
  ];
  expect(await linesOf(nodes)).toEqual(["x", "1.0", "2.0", "1.5"]);
});

test("a name that clashes gets a suffix that takes no other column's name", async () => {
  const nodes = [
    table({ k: "integer", a: "integer", a_right: "integer" }, [[1, 2, 3]]),
    table({ K: "integer", key: "integer", A: "integer", k_right: "integer" }, [[4, 1, 5, 6]]),
    join("inner"),
  ];
  expect(await linesOf(nodes)).toEqual(["k a a_right K_right_2 A_right_2 k_right", "1 2 3 4 5 6"]);
});

test("a node joins with itself", async () => {
  const node = join("left", { inputs: ["table1", "table1"], on: [{ left: "boss", right: "id" }] });
  expect(
    await linesOf([
      table({ id: "integer", boss: "integer" }, [
        [1, 2],
        [2, 3],
        [3, null],
      ]),
      node,
    ]),
  ).toEqual(["id boss boss_right", "1 2 3", "2 3 -", "3 - -"]);
});

const orders = table({ k: "text", t: "integer" }, [
  ["a", 5],
  ["a", 1],
  ["a", null],
  ["a", 3],
  [null, 5],
  ["a", 9],
]);
const rates = table({ key: "text", t: "integer", rate: "text" }, [
  ["a", 7, "p"],
  ["a", 3, "q"],
  ["a", null, "r"],
  ["a", 3, "s"],
  [null, 4, "t"],
  ["a", 7, "u"],
]);
const asOf = { left: "t", right: "t" };
const forward = { ...asOf, direction: "forward" };

test.each([
  [join("left", { on, asOf }), ["s", null, null, "s", null, "u"]],
  [join("left", { on, asOf: forward }), ["u", "s", null, "s", null, null]],
  [join("left", { asOf }), ["t", null, null, "s", "t", "u"]],
  [join("inner", { on, asOf }), ["s", "s", "u"]],
  [join("right", { on, asOf }), ["s", "s", "u", "p", "q", "r", "t"]],
  [join("semi", { on, asOf }), ["5", "3", "9"]],
  [join("anti", { on, asOf }), ["1", null, "5"]],
])("as-of takes the nearest row and the last of ties: %j", async (node, expected) => {
  expect(await lastColumnOf([orders, rates, node])).toEqual(expected);
});

test("as-of keeps its right column, and compares dates with timestamps", async () => {
  const nodes = [
    column("timestamp", ["2025-03-02T08:00:00"]),
    column("date", ["2025-03-03", "2025-03-02"]),
    join("left", { asOf: { left: "x", right: "x" } }),
  ];
  expect(await linesOf(nodes)).toEqual(["x x_right", "2025-03-02T08:00:00 2025-03-02"]);
});

test.each([
  [
    [left, right, join("left")],
    ["1", "2", "1", "3", "2"],
  ],
  [
    [left, right, join(undefined, { on, ignoreCase: true })],
    ["2", "1", "1", "4", "1"],
  ],
  [
    [left, right, join("cross", {})],
    ["0", "0", "4", "5", "0"],
  ],
  [
    [left, emptied(right), join("left")],
    ["0", "4", "0", "0", "0"],
  ],
  [
    [emptied(left), right, join("left")],
    ["0", "0", "0", "0", "5"],
  ],
  [
    [orders, rates, join("left", { on, asOf })],
    ["3", "3", "3", "2", "4"],
  ],
  [[left, right, join("left", { on: [{ left: "k" }] })], []],
])("left rows that match once, never and several times, and right rows left over: %#", async (nodes, counts) => {
  expect((await probeOf(nodes, "join1")).flat()).toEqual(counts);
});

const swap = (node) => applyChanges(node, swapped(node, node.inputs));

test("swapping the inputs swaps the settings, and twice changes nothing", () => {
  const node = join("left", { on: [{ ...on[0], "x-note": 1 }], asOf: { left: "a", right: "b" } });
  expect(swap(node)).toEqual(
    join("right", {
      inputs: ["table2", "table1"],
      on: [{ left: "key", right: "k", "x-note": 1 }],
      asOf: { left: "b", right: "a", direction: "forward" },
    }),
  );
  expect(JSON.stringify(swap(swap(node)))).toBe(JSON.stringify(node));
});

test("swapping only the wires mends an as-of join that was wired the wrong way round", async () => {
  const orders = table({ day: "date" }, [["2025-01-20"]]);
  const rates = table({ since: "date", rate: "integer" }, [
    ["2025-01-01", 1],
    ["2025-04-01", 4],
  ]);
  const wrong = join("left", { inputs: ["table2", "table1"], asOf: { left: "since", right: "day" } });
  const mended = applyChanges(wrong, rewired(wrong, wrong.inputs));
  expect(mended).toEqual(join("left", { asOf: { left: "day", right: "since" } }));
  expect(await rowsOf([orders, rates, mended])).toEqual([["2025-01-20", "2025-01-01", "1"]]);
});

const TYPES = { name: "text", currency: "text", zip: "text", day: "date" };
const side = (names, title) => ({
  title,
  columns: names.split(" ").map((name) => ({ name, type: { kind: TYPES[name] ?? "integer" } })),
});

test.each([
  ["id customer_id name", "id name", undefined, "customer_id", "id"],
  ["id name", "id customerId amount", undefined, "id", "customerId"],
  ["id customer amount", "id name", undefined, "customer", "id"],
  ["id customer_id", "id customer_id", undefined, "customer_id", "customer_id"],
  ["id product_id category_id", "id name", "Categories", "category_id", "id"],
  ["id product_id customer_id store_id", "id customer_name store_id", undefined, "customer_id", "id"],
  ["id product_id customer_id", "id name", undefined, undefined, "id"],
  ["id zip amount", "id name", undefined, "id", "id"],
  ["amount day currency", "amount day currency", undefined, "currency", "currency"],
  ["amount", "amount", undefined, undefined, undefined],
])("the first pair for %s and %s", (own, other, title, left, right) => {
  expect(likelyPair(side(own), side(other, title), {})).toEqual({ left, right });
});

test("a second pair is never the tables' own ids, and a picked reference finds its id", () => {
  const [orders, customers] = [side("id customer_id day"), side("id day")];
  const on = [{ left: "customer_id", right: "id" }];
  expect(likelyPair(orders, customers, { on })).toEqual({ left: "day", right: "day" });
  expect(likelyPair(orders, customers, { on, asOf: { left: "day" } })).toEqual({});
  expect(partnerOf(orders.columns[1], customers.columns)).toBe("id");
});

test("an unfinished join can be swapped", () => {
  expect(swap({ inputs: ["table1"], on: [{ left: "k" }] })).toEqual({ inputs: [null, "table1"], on: [{ right: "k" }] });
});

test.each([
  [
    join(undefined, { on: [] }),
    ["kind: Choose which rows to keep.", "on: Add a pair of columns to match on, or a condition."],
  ],
  [join("cross"), ["on: A cross join pairs every row with every row, so it matches on nothing."]],
  [
    join("left", { on: [{ right: "kee" }] }),
    ["on.0.left: Choose a column.", 'on.0.right: There is no column "kee"; did you mean "key"?'],
  ],
  [
    join("left", { on: [{ left: "k", right: "b" }] }),
    ['on.0.right: "k" is text and "b" is an integer, so they cannot match; convert one with a Select first.'],
  ],
  [
    join("left", { asOf: { left: "k" } }),
    ['asOf.left: "k" is text, but this needs numbers, dates, timestamps or durations.', "asOf.right: Choose a column."],
  ],
  [join("left", { on, inputs: ["table1"] }), ['inputs.1: Connect a node to the "Right" port.']],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([left, right, node])).toEqual(problems);
});

test.each([
  [join("left", { on, asOf }), "Left join on k = key, as of t", "Join (left, as-of) on 1 key"],
  [
    join("left", { condition: "a < b", expect: "atMostOne" }),
    "Left join where a < b, at most one match",
    "Join (left) on 0 keys and a condition",
  ],
  [
    join("left", { asOf: { ...asOf, direction: "nearest", within: { amount: 2, unit: "day" } } }),
    "Left join nearest to t within 2 days",
    "Join (left, as-of) on 0 keys",
  ],
  [join("cross", {}), "Cross join", "Join (cross) on 0 keys"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});
