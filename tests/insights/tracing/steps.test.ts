// One node at a time, the path, and sources by the page.
import { expect, test } from "vitest";
import { engine, faultOf, jobOf, sourcesOf } from "../../support/engine.ts";
import { column, table } from "../../support/projects.ts";

const orders = {
  id: "orders",
  ...table({ cur: "text", amount: "integer" }, [
    ["EUR", 10],
    ["GBP", 20],
    ["EUR", -5],
    ["EUR", 40],
  ]),
};
const rates = {
  id: "rates",
  ...table({ cur: "text", rate: "integer" }, [
    ["GBP", 3],
    ["EUR", 2],
  ]),
};
const sum = (name, settings) => ({
  id: "a",
  type: "aggregate",
  aggregations: [
    { name: "s", function: "sum", column: name },
    { name: "n", function: "count" },
  ],
  ...settings,
});
const report = [
  rates,
  orders,
  { id: "k", type: "filter", condition: "amount > 0" },
  { id: "j", type: "join", inputs: ["k", "rates"], kind: "left", on: [{ left: "cur", right: "cur" }] },
  { id: "f", type: "formula", columns: [{ name: "fee", expression: "1" }] },
  { id: "g", type: "formula", columns: [{ name: "net", expression: "amount - fee" }] },
  sum("net", { groupBy: ["cur"], totals: "grand" }),
];

const ask = (question, nodes, output, row, column, page) =>
  engine.traces[question](jobOf(nodes), { output, row, column, offset: 0, limit: 10, ...page });
const lines = (outputs) =>
  outputs.flatMap(({ output, rows }) => rows.map(({ row, used }) => [output, row, ...used].join(" ")));
const stepOf = async (...cell) => lines((await ask("step", ...cell)).inputs);
/** On a server, each Table has a node before it. */
const pathOf = async (...cell) =>
  (await ask("sources", ...cell)).path
    .filter(({ output }) => !output.endsWith("_source"))
    .map(({ output, columns }) => [output, ...columns].join(" "));

test("a step gives the input's rows, with all their cells and the ones that count", async () => {
  const { value, inputs } = await ask("step", report, "a", 1, "s");
  expect(value).toBe("48");
  expect(inputs).toMatchObject([
    {
      output: "g",
      rowCount: 2,
      used: [{ column: "net", rowCount: 2 }],
      rows: [
        { row: 1, used: ["net"] },
        { row: 3, cells: ["EUR", "40", "2", "1", "39"] },
      ],
    },
  ]);
  expect(await stepOf(report, "g", 3, "net")).toEqual(["f 3 amount fee"]);
  expect(await stepOf(report, "k", 3, "amount")).toEqual(["orders 4 amount"]);
  expect(await stepOf(report, "f", 3, "fee")).toEqual([]);
});

test("a join's step shows the row that it matched, and a count the rows that it counted", async () => {
  expect(await stepOf(report, "j", 3, "amount")).toEqual(["k 3 amount", "rates 2"]);
  expect(await stepOf(report, "a", 3, "n")).toEqual(["g 1", "g 2", "g 3"]);
});

test("a step stops at its input, where that has totals to leave out or is only passed on", async () => {
  const nodes = [
    ...report,
    { id: "off", type: "limit", count: 1, disabled: true },
    sum("s", { id: "b", totalRows: "drop" }),
  ];
  expect(await stepOf(nodes, "b", 1, "s")).toEqual(["off 1 s", "off 2 s"]);
  expect(await stepOf(nodes, "off", 3, "s")).toEqual(["a 3 s"]);
});

test("the path has the nodes that held the value or a constant in it, and no branch that only matched", async () => {
  expect(await pathOf(report, "a", 1, "s")).toEqual([
    "orders amount",
    "k amount",
    "j amount",
    "f amount fee",
    "g net",
    "a s",
  ]);
});

test("the path goes through the nodes that a Check computes again", async () => {
  const check = {
    id: "c",
    type: "check",
    rules: [{ condition: "s > 20" }],
    correlationKey: ["cur"],
    withdrawFrom: "orders",
  };
  const nodes = [orders, sum("amount", { groupBy: ["cur"] }), check];
  expect(await pathOf(nodes, "c", 1, "s")).toEqual(["orders amount", "a s", "c s"]);
});

test("many sources are counted and paged, with each row's own marks", async () => {
  const many = table(
    { x: "integer", y: "integer" },
    Array.from({ length: 3000 }, (_, index) => [index + 1, index % 2]),
  );
  const aggregations = [
    { name: "all", function: "sum", column: "x" },
    { name: "odd", function: "sum", column: "y", where: "y = 1" },
  ];
  const nodes = [
    many,
    { type: "sort", sortBy: [{ column: "x", direction: "desc" }] },
    { type: "filter", condition: "x > 100" },
    { type: "aggregate", aggregations },
    { id: "f", type: "formula", columns: [{ name: "r", expression: "[all] + odd" }] },
  ];
  const [source] = (await ask("sources", nodes, "f", 1, "r", { offset: 2000, limit: 2 })).sources;
  expect(source).toMatchObject({
    rowCount: 2900,
    used: [
      { column: "x", rowCount: 2900 },
      { column: "y", rowCount: 1450 },
    ],
    rows: [
      { row: 2101, used: ["x"] },
      { row: 2102, used: ["x", "y"] },
    ],
  });
  const { sources } = await engine.traces.cells(jobOf(nodes), { output: "f", row: 1, column: "r" }, 2);
  expect(sources).toMatchObject([
    { rows: [101, 102], rowCount: 2900 },
    { rows: [102, 104], rowCount: 1450 },
  ]);
});

test("a long chain, and one that forks and meets again and again, are traced", async () => {
  const chain = Array.from({ length: 150 }, () => ({
    type: "formula",
    columns: [{ name: "x", expression: "x - x + x" }],
  }));
  const forks = Array.from({ length: 3 }, (_, index) => [
    { id: `k${index}`, type: "filter", condition: "x > 1" },
    { id: `u${index}`, type: "union", inputs: [`k${index}`, `k${index}.rest`] },
  ]);
  expect(
    await sourcesOf(
      [column("integer", [1, 2]), ...chain, ...forks.flat(), { id: "end", type: "limit", count: 1 }],
      "end",
      1,
      "x",
    ),
  ).toEqual(["table1.x 2"]);
});

test("a cell that is not there is named", async () => {
  expect(await faultOf(ask("step", report, "a", 9, "s"))).toBe("a has 3 rows, so there is no row 9.");
  expect(await faultOf(ask("sources", report, "g", 1, "amuont"))).toMatch(/^g has no column "amuont".*"amount"/);
  expect(await faultOf(ask("sources", report, "k.other", 1, "cur"))).toBe('The project has no output "k.other".');
});
