import { expect, test } from "vitest";
import { placeOf, ticksFor } from "../../app/editor/preview/chart/axes.ts";
import { chartSetup } from "../../app/editor/preview/chart/choices.ts";
import { analyse, preview } from "../support/engine.ts";
import { table } from "../support/projects.ts";

test.each([
  ["duration", "08:05:00 09:10:00", "08:00:00|08:15:00|08:30:00|08:45:00|09:00:00|09:15:00"],
  ["duration", "-00:00:00.3 00:00:00.4", "-00:00:00.4|-00:00:00.2|00:00:00|00:00:00.2|00:00:00.4"],
  ["duration", "10:00:00 228:00:00", "00:00:00|50:00:00|100:00:00|150:00:00|200:00:00|250:00:00"],
  [
    "number",
    "1234567.89 1234570.7",
    "1,234,567.5|1,234,568|1,234,568.5|1,234,569|1,234,569.5|1,234,570|1,234,570.5|1,234,571",
  ],
  ["number", "1 1.0004", "1|1.0001|1.0002|1.0003|1.0004"],
  ["number", "0 2400000", "0|500K|1M|1.5M|2M|2.5M"],
  ["number", "1e-9 3e-9", "1E-9|1.5E-9|2E-9|2.5E-9|3E-9"],
  ["number", "0", "0"],
  ["integer", "1999 2001", "1,999|2,000|2,001"],
  ["integer year", "2020 2022", "2020|2021|2022"],
  ["date", "2024-12-30 2025-01-01", "30 Dec 2024|31 Dec 2024|1 Jan 2025"],
  ["date", "2025-01-15 2025-01-31", "15 Jan 2025|22 Jan 2025|29 Jan 2025|5 Feb 2025"],
  ["date", "2024-12-01 2025-01-01 2025-02-01", "Dec 2024|Jan 2025|Feb 2025"],
  ["date", "2021-01-01 2022-01-01 2023-01-01", "2021|2022|2023"],
  [
    "timestamp",
    "2024-12-31T23:59:59 2025-01-01T00:00:00.9",
    "23:59:59.000\n31 Dec 2024|23:59:59.500\n31 Dec 2024|00:00:00.000\n1 Jan 2025|00:00:00.500\n1 Jan 2025|00:00:01.000\n1 Jan 2025",
  ],
])("the ticks for the %s values %s are round, exact and complete", (kindAndName, cells, labels) => {
  const [kind, name = "amount"] = kindAndName.split(" ");
  const { places, label } = ticksFor(
    cells.split(" ").map((cell) => placeOf(cell, { kind })),
    { name, type: { kind } },
  );
  expect(places.map(label).join("|")).toBe(labels);
});

const ORDERS = table(
  {
    id: "integer",
    shop: "text",
    day: "date",
    year: "integer",
    month: "integer",
    amount: "number",
    customer_id: "integer",
  },
  [
    [1, "a", "2025-01-01", 2025, 1, 5, 7],
    [2, "b", "2025-02-01", 2025, 2, 6, 8],
  ],
);
const summed = (settings) => ({
  type: "aggregate",
  aggregations: [{ name: "total", function: "sum", column: "amount" }],
  ...settings,
});
const averaged = (settings) => ({
  type: "window",
  sortBy: [{ column: "day" }],
  aggregations: [{ name: "mean", function: "avg", column: "amount" }],
  ...settings,
});
const ranked = { type: "rank", sortBy: [{ column: "total" }], ranks: [{ name: "rank_total", function: "rank" }] };
const doubled = { type: "formula", columns: [{ name: "twice", expression: "amount * 2" }] };
const pivoted = (names) => ({
  type: "pivot",
  groupBy: ["shop"],
  namesFrom: "customer_id",
  valuesFrom: "amount",
  function: "sum",
  names,
});

async function setupOf(nodes, chosen) {
  const [analysis, page] = [await analyse([ORDERS, ...nodes]), await preview([ORDERS, ...nodes])];
  const node = [...analysis.nodes.values()].at(-1);
  const names = (columns) => columns.map(({ name }) => name);
  const made = names(page.columns).filter((name) => !names(node.inputs[0] ?? page.columns).includes(name));
  const { shape, values, against, splitBy } = chartSetup(page, node, made, chosen);
  return `${shape} of ${names(values)} against ${against?.name ?? "rows"} by ${names(splitBy)}`.trim();
}

test.each([
  ["lines of amount against day by", []],
  [
    "lines of amount against day by shop",
    [{ type: "formula", columns: [{ name: "day", expression: "date '2025-01-01'" }] }],
  ],
  ["bars of total against shop by", [summed({ groupBy: ["shop"] })]],
  ["bars of total against customer_id by", [summed({ groupBy: ["customer_id"] })]],
  ["lines of total against day by shop", [summed({ groupBy: ["shop", "day"] })]],
  ["lines of total against month by year", [summed({ groupBy: ["year", "month"] })]],
  [
    "lines of total against quarter by shop",
    [summed({ groupBy: ["shop"], byPeriod: { column: "day", period: "quarter", name: "quarter" } })],
  ],
  ["bars of total against shop by", [averaged({ partitionBy: ["year"] }), summed({ groupBy: ["shop"] })]],
  ["bars of total against shop by", [summed({ groupBy: ["shop"] }), ranked]],
  [
    "lines of twice against day by",
    [doubled, { ...ranked, sortBy: [{ column: "twice" }], ranks: [{ name: "share", function: "percent_rank" }] }],
  ],
  [
    "lines of twice against day by",
    [doubled, { type: "sort", sortBy: [{ column: "twice" }] }, { type: "limit", count: 2 }],
  ],
  ["bars of 7,8 against shop by", [pivoted([7, 8])]],
  ["bars of 7,8 against shop by", [{ ...pivoted([7, 8]), totalColumn: "All", totalRow: "All" }]],
  ["bars of total against shop by", [summed({ groupBy: ["shop"], totals: "grand" })]],
  ["bars of 1,2,3,4,5,6 against shop by", [pivoted([1, 2, 3, 4, 5, 6, 7, 8])]],
  ["lines of amount,mean against day by", [averaged()]],
  ["lines of mean against day by shop,year", [averaged({ partitionBy: ["shop", "year"] })]],
])("a chart starts as %s", async (expected, nodes) => {
  expect(await setupOf(nodes)).toBe(expected);
});

test("choices hold while their columns are there", async () => {
  const chosen = { values: ["gone", "id"], against: null, splitBy: ["shop", "gone"], shape: "bars" };
  expect(await setupOf([], chosen)).toBe("bars of id against rows by shop");
  expect(await setupOf([], { values: ["gone"], against: "gone" })).toBe("lines of amount against day by");
});
