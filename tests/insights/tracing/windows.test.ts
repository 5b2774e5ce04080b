// Values that come from other rows of their partition.
import { expect, test } from "vitest";
import { sourcesOf } from "../../support/engine.ts";
import { table } from "../../support/projects.ts";

const days = {
  id: "t",
  ...table({ shop: "text", day: "integer", v: "integer", w: "integer" }, [
    ["a", 3, 30, 1],
    ["b", 1, 7, 1],
    ["a", 1, 10, 1],
    ["a", 2, null, 0],
    ["a", 5, 50, 1],
    ["a", 3, 31, 0],
    ["b", 2, 8, 1],
  ]),
};
const windowing = { id: "w", partitionBy: ["shop"], sortBy: [{ column: "day" }] };
const rows = (from, to, more) => ({ unit: "rows", from, to, ...more });
const windowed = (item) => ({ ...windowing, type: "window", aggregations: [{ name: "r", ...item }] });
const total = (condition) => [
  { type: "filter", condition },
  { id: "a", type: "aggregate", aggregations: [{ name: "s", function: "sum", column: "r" }] },
];

test.each([
  [{ function: "sum", column: "v", frame: rows(-2, 0) }, ["t.v 1 3 4"]],
  [{ function: "sum", column: "v", frame: rows(-1, 1, { excludeCurrent: true }) }, ["t.v 4 6"]],
  [{ function: "sum", column: "v", frame: rows("start", "end"), where: "w = 0" }, ["t.v 4 6"]],
  [{ function: "share", column: "v", frame: rows(1, "end") }, ["t.v 1 5 6"]],
  [{ function: "slope", column: "v", with: "w", frame: rows(0, 1) }, ["t.v 1 6", "t.w 1 6"]],
  [{ function: "lag", column: "v", ignoreNulls: true }, ["t.v 3"]],
  [{ function: "first", column: "v", frame: rows("start", 0), minValues: 3 }, []],
  [{ function: "ema", column: "v", n: 2 }, ["t.v 1 3 4"]],
  [{ function: "rank" }, ["t.day 1 3 4 6"]],
  [{ function: "count", frame: rows("start", 0) }, []],
])("%j", async (item, sources) => {
  expect(await sourcesOf([days, windowed(item)], "w", 1, "r")).toEqual(sources);
});

test("the frames of several rows are followed together, each in its partition", async () => {
  const nodes = [
    days,
    windowed({ function: "sum", column: "v", frame: rows(-1, 0, { excludeCurrent: true }) }),
    ...total("day in (2, 5)"),
  ];
  expect(await sourcesOf(nodes, "a", 1, "s")).toEqual(["t.v 2 3 6"]);
});

test("a difference takes this row too, and a filled value only the one that it copies", async () => {
  const shift = {
    ...windowing,
    type: "shift",
    shifts: [{ name: "r", column: "v", direction: "down", result: "difference" }],
  };
  expect(await sourcesOf([days, shift], "w", 5, "r")).toEqual(["t.v 5 6"]);
  const fill = (direction) => [days, { ...windowing, type: "fill", columns: ["v"], direction }];
  expect(await sourcesOf(fill("down"), "w", 4, "v")).toEqual(["t.v 3"]);
  expect(await sourcesOf(fill("linear"), "w", 4, "v")).toEqual(["t.v 1 3"]);
  expect(await sourcesOf(fill("linear"), "w", 1, "v")).toEqual(["t.v 1"]);
});

test("a row that was added comes from nowhere, and a generated one from its bounds", async () => {
  const months = table({ k: "text", month: "date" }, [
    ["a", "2025-03-01"],
    ["a", "2025-01-01"],
  ]);
  const filled = [months, { id: "f", type: "fill-periods", partitionBy: ["k"], column: "month", period: "month" }];
  expect(await sourcesOf(filled, "f", 2, "month")).toEqual([]);
  expect(await sourcesOf(filled, "f", 2, "k")).toEqual([]);
  expect(await sourcesOf(filled, "f", 3, "month")).toEqual(["table1.month 1"]);
  const generated = [days, { id: "g", type: "generate-rows", name: "n", from: "w", to: "day" }];
  expect(await sourcesOf(generated, "g", 4, "n")).toEqual(["t.day 2", "t.w 2"]);
});

const running = (columns) => ({
  id: "w",
  type: "running-formula",
  columns: columns.map((each) => ({ type: "integer", ...each })),
});
const eight = {
  id: "t",
  ...table(
    { x: "integer", y: "integer" },
    Array.from({ length: 8 }, (_, index) => [index, 1]),
  ),
};

test.each([
  [[{ name: "r", start: "y", expression: "previous(r) + x" }], ["t.x 1 2 3 4 5 6 7", "t.y 1"]],
  [[{ name: "r", start: "0", expression: "previous(r, 3) + x" }], ["t.x 1 4 7"]],
  [[{ name: "r", start: "0", expression: "previous(r, 3) + previous(r, 4) + next(x)" }], ["t.x 2 4 5 8"]],
  [
    [
      { name: "q", expression: "x" },
      { name: "r", expression: "previous(q, 2) + y" },
    ],
    ["t.x 5", "t.y 7"],
  ],
  [
    [
      { name: "q", start: "0", expression: "previous(r) + x" },
      { name: "r", start: "0", expression: "previous(q) + y" },
    ],
    ["t.x 2 4 6", "t.y 1 3 5 7"],
  ],
])("a running formula goes back by the cells that it names: %j", async (columns, sources) => {
  expect(await sourcesOf([eight, running(columns)], "w", 7, "r")).toEqual(sources);
});

test("a running formula stops at its partition's start, for each of several rows", async () => {
  const stock = { ...running([{ name: "r", start: "0", expression: "previous(r) + coalesce(v, 0)" }]), ...windowing };
  expect(await sourcesOf([days, stock, ...total("day = 2")], "a", 1, "s")).toEqual(["t.v 2 3 4 7"]);
});
