import { describe, expect, test } from "vitest";
import { engine, faultOf, jobOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { listing, read, table } from "../support/projects.ts";

const orders = {
  id: "orders",
  ...table({ order: "integer", customer: "text", region: "text", amount: "integer" }, [
    [1, "Acme", "North", 120],
    [2, "bolt ", "South", 40],
    [3, "Acme", null, 300],
    [4, "Crane", "North", -5],
    [5, "Crane", "South", 80],
  ]),
};
const customers = {
  id: "customers",
  ...table({ customer: "text", tier: "integer" }, [
    ["Acme", 1],
    ["Bolt", 2],
    ["Dyne", 3],
  ]),
};
const joining = (kind, more) => [
  orders,
  customers,
  { type: "join", inputs: ["orders", "customers"], kind, on: [{ left: "customer", right: "customer" }], ...more },
];
const total = { name: "total", function: "sum", column: "amount" };

const journeyOf = (nodes, row, output = "orders") => engine.journey(jobOf(nodes), { output, row });

/** The conditions are in braces, and the rows that are blamed in brackets. */
const textOf = (reasons) =>
  reasons
    .flatMap(({ sentence, conditions = [], blamed = [] }) => [
      // On a server, a Select stands in for each Table.
      sentence.replaceAll("Select (", "Table ("),
      ...conditions.map((each) => `{${each}}`),
      ...blamed.map(({ output, row }) => `[${output} ${row}]`),
    ])
    .join(" ") || undefined;

/** A line for each stop, like `filter1 dropped, filter1.rest 2 3: It does not…`. */
async function stopsOf(...asked) {
  const { stops } = await journeyOf(...asked);
  return stops.map(({ node, outcome, outputs, reasons }) => {
    const reason = textOf(reasons);
    const rows = outputs.map(({ output, rows }) => [output, ...rows.map(({ row }) => row)].join(" "));
    return [`${node} ${outcome}`, ...rows].join(", ") + (reason ? `: ${reason}` : "");
  });
}

describe("the path", () => {
  test("goes through every branch, side ports too, and no further than the row", async () => {
    const nodes = [
      orders,
      { type: "filter", condition: "amount > 100" },
      { type: "limit", count: 9 },
      { type: "sort", inputs: ["filter1.rest"], sortBy: [{ column: "amount" }] },
      { type: "aggregate", inputs: ["orders"], groupBy: ["region"], aggregations: [total], totals: "grand" },
    ];
    expect((await stopsOf(nodes, 2)).toSorted()).toEqual([
      "aggregate1 passed, aggregate1 2 4",
      'filter1 dropped, filter1.rest 1: Its "amount" is 40, so it does not meet this condition: {amount > 100}',
      "sort1 passed, sort1 2",
    ]);
    expect(await stopsOf(nodes, 3, "filter1.rest")).toEqual(["sort1 passed, sort1 3"]);
  });

  test("counts all the rows that one became, and lists the first with their cells", async () => {
    const { start, stops } = await journeyOf(
      [orders, { type: "generate-rows", name: "n", from: "1", to: "amount" }],
      2,
    );
    expect(start.rows).toEqual([{ row: 2, cells: ["2", "bolt ", "South", "40"] }]);
    expect(stops[0].arrivals).toEqual([{ output: "orders", row: 2 }]);
    expect(stops[0].outputs[0].rowCount).toBe(40);
    expect(stops[0].outputs[0].rows.at(-1)).toEqual({ row: 125, cells: ["2", "bolt ", "South", "40", "5"] });
  });

  test("says when only some of the rows that one became are dropped", async () => {
    const copies = [orders, { type: "generate-rows", name: "n", from: "1", to: "3" }];
    const last = async (condition) => (await stopsOf([...copies, { type: "filter", condition }], 1)).at(-1);
    expect(await last("n > 1")).toBe(
      "filter1 passed, filter1 1 2, filter1.rest 1: Of the 3 rows that it has become, 1 is dropped here.",
    );
    expect(await last("n > 3")).toMatch(/^filter1 dropped.*It has become 3 rows; this is about the first.*"n" is 1/);
  });

  test("tells equal sources apart, and follows one output into both inputs", async () => {
    const union = (inputs) => [orders, { ...orders, id: "copy" }, { type: "union", inputs }];
    expect(await stopsOf(union(["copy", "orders"]), 2)).toEqual(["union1 passed, union1 7"]);
    expect(await stopsOf(union(["orders", "orders"]), 2)).toEqual(["union1 passed, union1 2 7"]);
    const self = [orders, joining("inner", { inputs: ["orders", "orders"] })[2]];
    expect(await stopsOf(self, 3)).toEqual(["join1 passed, join1 2 4 5"]);
  });

  test("passes through a disabled node's first input only", async () => {
    const nodes = [...joining("inner", { disabled: true }), { type: "union", inputs: ["orders", "join1"] }];
    expect(await stopsOf(nodes, 2, "join1")).toEqual(["union1 passed, union1 7"]);
    expect(await stopsOf(nodes, 1, "customers")).toEqual([
      "join1 dropped: The node is disabled, so it passes on only its first input.",
    ]);
  });

  test("says where a node gives no rows, and goes on with the others", async () => {
    const nodes = [
      orders,
      { type: "filter", condition: "missing > 1" },
      { type: "select", inputs: ["orders"], columns: [{ column: "customer", type: "integer" }] },
      { type: "limit", inputs: ["orders"], count: 1 },
      { type: "union", inputs: ["limit1", "filter1"] },
    ];
    expect(await stopsOf(nodes, 1)).toEqual([
      expect.stringMatching(/^filter1 unknown: This node gives no rows\. .*"missing"/),
      expect.stringMatching(/^select1 unknown: This node gives no rows\. .*"Acme"/),
      "limit1 passed, limit1 1",
      expect.stringMatching(/^union1 unknown: This node gives no rows, because of Filter \(filter1\)\./),
    ]);
    expect(await faultOf(journeyOf(nodes, 6))).toBe("orders has 5 rows, so there is no row 6.");
  });

  test("starts at a Read's file and line", async () => {
    const folder = folderWith({ "a.csv": 'id,note\n1,"two\nlines"\n2,x\n' });
    const job = jobOf([{ ...read("a.csv"), id: "orders" }], { folder });
    expect((await engine.journey(job, { output: "orders", row: 2 })).place).toEqual({ file: "a.csv", line: 4 });
    expect((await journeyOf([orders], 2)).place).toBeUndefined();
  });

  test("leaves out the rows that a node adds", async () => {
    const days = { id: "orders", ...table({ day: "date" }, [["2025-01-01"], ["2025-01-04"]]) };
    const filled = [days, { type: "fill-periods", column: "day", period: "day" }];
    expect(await stopsOf(filled, 1)).toEqual(["fill-periods1 passed, fill-periods1 1"]);
  });

  test("follows a link into the paths along it, and a top member into its own", async () => {
    const links = [
      [null, "a"],
      ["a", "b"],
      ["b", "c"],
      ["x", "c"],
    ];
    const nodes = [
      { id: "orders", ...table({ up: "text", down: "text" }, links) },
      { type: "hierarchy", parent: "up", child: "down" },
    ];
    const pathsOf = async (row) =>
      (await journeyOf(nodes, row)).stops[0].outputs[0].rows.map(({ cells }) => cells[0] + cells[1]);
    expect(await pathsOf(3)).toEqual(["ac", "bc"]);
    expect(await pathsOf(1)).toEqual(["aa", "ab", "ac"]);
  });
});

describe("the reason", () => {
  const reasonOf = async (...asked) => textOf((await journeyOf(...asked)).stops.at(-1).reasons);

  test("of a Filter names the parts that are not true", async () => {
    const nodes = [orders, { type: "filter", condition: "amount > 0 and region = 'North'" }];
    expect(await reasonOf(nodes, 3)).toBe(
      `Its "region" is null, so it does not meet this condition: {region = 'North'}`,
    );
    expect(await reasonOf([orders, { type: "filter", condition: "amount > 90 and order = 1" }], 2)).toBe(
      'Its "order" is 2 and "amount" is 40, so it does not meet these conditions: {amount > 90} {order = 1}',
    );
    expect(await reasonOf(nodes, 1)).toBeUndefined();
  });

  test("of a Join names the key, and a near miss", async () => {
    expect(await stopsOf(joining("inner"), 2)).toEqual([
      'join1 dropped, join1.unmatchedLeft 1: It has no match: there is no right row where "customer" is "bolt ". Row 2 of Table (customers) has "Bolt", which differs only in case or spaces. [customers 2]',
    ]);
    expect(await reasonOf(joining("left"), 4)).toBe(
      'It is kept with nulls for the right columns, as it has no match: there is no right row where "customer" is "Crane".',
    );
    expect(await stopsOf(joining("left"), 3, "customers")).toEqual([
      'join1 dropped, join1.unmatchedRight 2: It has no match: there is no left row where "customer" is "Dyne".',
    ]);
    expect(await reasonOf(joining("inner", { condition: "amount < 200" }), 3)).toMatch(/meets the condition/);
    expect(await reasonOf(joining("anti"), 1)).toMatch(/^It has a match on the right, where "customer" is "Acme"/);
    expect(await reasonOf(joining("semi"), 1, "customers")).toMatch(/only left rows.*at least one/);
    expect(await reasonOf(joining("inner", { oneToOne: true }), 3)).toMatch(
      /right row 1, was taken by left row 1\. \[orders 1] \[customers 1]$/,
    );
  });

  const check = { type: "check", rules: [{ condition: "amount > 0", message: "No refunds" }] };
  const withdrawing = { ...check, correlationKey: ["customer"], withdrawFrom: "orders" };

  test("of a Check names the rule, or the group's row that fails it", async () => {
    expect(await stopsOf([orders, check], 4)).toEqual([
      'check1 dropped, check1.rejected 1: It fails rule 1 ("No refunds"). Its "amount" is -5, so it does not meet this condition: {amount > 0}',
    ]);
    expect(await reasonOf([orders, withdrawing], 5)).toBe(
      'It meets the rules, but the whole group where "customer" is "Crane" is withdrawn from Table (orders). Row 4 of Table (orders) fails: "No refunds". [orders 4]',
    );
  });

  test("a Check that withdraws may pass a row that never came to it", async () => {
    const nodes = [orders, { type: "sort", sortBy: [{ column: "amount" }] }, { type: "limit", count: 2 }, withdrawing];
    expect((await stopsOf(nodes, 1)).slice(1)).toEqual([
      "limit1 dropped: It is row 4 of Sort (sort1), and the node keeps only 2 rows.",
      "check1 passed, check1 2",
    ]);
    expect((await stopsOf(nodes, 2, "sort1")).at(-1)).toMatch(/^check1 unknown: This node computes/);
  });

  test("of Distinct, Limit and Rank", async () => {
    expect(await reasonOf([orders, { type: "distinct", columns: ["customer"] }], 5)).toBe(
      'It repeats row 4 of Table (orders), which was kept: in both, "customer" is "Crane". [orders 4]',
    );
    expect(await reasonOf([orders, { type: "limit", count: 1, offset: 2 }], 2)).toMatch(/skips the first 2 rows/);
    const rank = { type: "rank", partitionBy: ["customer"], sortBy: [{ column: "amount", direction: "desc" }], top: 1 };
    expect(await reasonOf([orders, { ...rank, ranks: [{ name: "place", function: "rank" }] }], 1)).toBe(
      'Its "place" is 2 among the rows where "customer" is "Acme", since "amount" is 120. Only those up to 1 are kept.',
    );
  });

  test("of a row whose key is a list, or is in a column with a working name", async () => {
    const notes = { id: "orders", ...table({ own1: "text" }, [['a "b",\n\\'], ['a "b",\n\\']]) };
    for (const columns of [["all"], ["own1"]])
      expect(await reasonOf([notes, listing("own1"), { type: "distinct", columns }], 2)).toMatch(/^It repeats row 1 /);
  });

  test("of an Aggregate names the values that leave the row out", async () => {
    const large = { ...total, name: "large", where: "amount > 100" };
    const cause =
      'It does not count in "large". Its "amount" is 80, so it does not meet this condition: {amount > 100}';
    const by = (...aggregations) => [orders, { type: "aggregate", groupBy: ["customer"], aggregations }];
    expect(await stopsOf(by(large), 5)).toEqual([`aggregate1 dropped: ${cause}`]);
    expect(await stopsOf(by(large, total), 5)).toEqual([`aggregate1 passed, aggregate1 3: ${cause}`]);
  });

  test("of an Aggregate or a Pivot names the values that skip the row's null", async () => {
    const of = (name, more) => ({ name, function: name, column: "region", ...more });
    const skipping = async (node, row = 3) => (await journeyOf([orders, node], row)).stops[0];
    const rowCount = { name: "rows", function: "count" };
    const aggregate = {
      type: "aggregate",
      aggregations: [of("max"), of("first"), of("last", { ignoreNulls: true }), rowCount],
    };
    expect(await skipping(aggregate)).toMatchObject({
      outcome: "passed",
      reasons: [{ sentence: 'Its "region" is null, so "max" and "last" skip it.', isLeftOut: true }],
    });
    expect((await skipping(aggregate, 1)).reasons).toEqual([]);
    const pivot = { type: "pivot", namesFrom: "customer", valuesFrom: "region", function: "max", newNames: "add" };
    expect((await skipping(pivot)).reasons).toMatchObject([
      { sentence: 'Its "region" is null, so "Acme" skips it.', isLeftOut: true },
    ]);
  });

  test("is none for a row beside added ones, where total rows are left out", async () => {
    const months = {
      id: "orders",
      ...table({ month: "date", amount: "integer" }, [
        ["2025-01-01", 1],
        ["2025-03-01", 2],
      ]),
    };
    const nodes = [
      months,
      { type: "aggregate", groupBy: ["month"], aggregations: [total], totals: "grand" },
      { type: "fill-periods", column: "month", period: "month" },
      { type: "aggregate", groupBy: ["month"], aggregations: [{ ...total, column: "total" }], totalRows: "drop" },
    ];
    expect((await stopsOf(nodes, 1)).at(-1)).toBe("aggregate2 passed, aggregate2 1");
  });

  test("is none for a row that only the first date of its period takes", async () => {
    const days = {
      id: "orders",
      ...table({ day: "date", amount: "integer" }, [
        ["2025-01-05", 1],
        ["2025-01-09", 9],
      ]),
    };
    const aggregations = [
      { name: "opened", function: "first", column: "day" },
      { ...total, where: "amount > 5" },
    ];
    const monthly = { type: "aggregate", byPeriod: { column: "day", period: "month", name: "month" }, aggregations };
    expect(await stopsOf([days, monthly], 1)).toEqual([
      expect.stringMatching(/^aggregate1 passed, aggregate1 1: It does not count in "total"/),
    ]);
  });

  test("of a total row that is left out", async () => {
    const nodes = [
      orders,
      { type: "aggregate", groupBy: ["customer"], aggregations: [total], totals: "grand" },
      { type: "sort", sortBy: [{ column: "total", direction: "desc" }] },
      { type: "aggregate", aggregations: [{ ...total, column: "total" }], totalRows: "drop" },
    ];
    expect(await stopsOf(nodes, 1, "sort1")).toEqual([
      "aggregate2 dropped: It is a total row, and this node leaves those out.",
    ]);
    expect(await stopsOf(nodes, 2, "sort1")).toEqual(["aggregate2 passed, aggregate2 1"]);
    expect((await stopsOf(nodes, 1)).at(-1)).toBe("aggregate2 passed, aggregate2 1");
  });

  test("of a Pivot names the row's column, or its lack of one", async () => {
    const pivot = { type: "pivot", groupBy: ["customer"], namesFrom: "region", valuesFrom: "amount", function: "sum" };
    const nodes = [orders, { ...pivot, names: ["North"], newNames: "drop" }];
    expect(await stopsOf(nodes, 5)).toEqual([
      'pivot1 dropped: Its "region" is "South", which is not among the names that get a column.',
    ]);
    expect(await stopsOf([orders, { ...pivot, newNames: "add" }], 5)).toEqual([
      'pivot1 passed, pivot1 3: It counts in the column "South".',
    ]);
  });

  test("of an Allocate", async () => {
    const sides = { demand: { quantity: "amount" }, supply: { quantity: "tier" } };
    const demand = { ...orders, rows: orders.rows.with(3, [4, "Crane", "North", 0]) };
    const nodes = [demand, customers, { type: "allocate", inputs: ["orders", "customers"], ...sides }];
    expect(await stopsOf(nodes, 2, "customers")).toEqual(["allocate1 passed, allocate1 2"]);
    expect((await stopsOf(nodes, 2))[0]).toMatch(/^allocate1 dropped, allocate1.unmet 2: Needed 40 and got none/);
    expect(await reasonOf(nodes, 4)).toBe('Its "amount" is 0, so it has nothing to allocate.');
  });

  test("of a Funnel", async () => {
    const steps = ["amount > 100", "amount > 200"].map((condition, index) => ({ name: `step${index}`, condition }));
    const funnel = { type: "funnel", time: "order", steps };
    expect(await stopsOf([orders, funnel], 3)).toEqual(["funnel1 passed, funnel1 1"]);
    expect(await reasonOf([orders, { ...funnel, partitionBy: ["customer"] }], 4)).toMatch(
      /^No row where "customer" is/,
    );
  });
});
