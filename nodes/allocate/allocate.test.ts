import { describe, expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { changing, offerAfter, swapping } from "../../tests/graph/editing.ts";
import { adviceOn } from "../../tests/support/advice.ts";
import { allocate, byDay, FIFO, lots, plainly, sales, UNMET, UNUSED } from "../../tests/support/allocating.ts";
import { columnsOf, faultOf, lastColumnOf, linesOf, preview, probeOf, problemsOf } from "../../tests/support/engine.ts";
import { folderWith } from "../../tests/support/folders.ts";
import { folderWithParquet } from "../../tests/support/parquet.ts";
import { column, descriptionsOf, emptied, projectOf, read, table } from "../../tests/support/projects.ts";
import { orderInWords } from "./order-words.ts";
import { suggestedSettings } from "./suggestions.ts";
import { readTotals } from "./totals.ts";

const floats = (demand, supply) => plainly(column("number", demand), column("number", supply));

/** The amounts of each port. */
const amountsOf = async (nodes) => [
  await lastColumnOf(nodes),
  await lastColumnOf(nodes, UNMET),
  await lastColumnOf(nodes, UNUSED),
];

test("first in, first out, and a null key matches nothing", async () => {
  expect(await linesOf(FIFO)).toEqual([
    "sale sku day q lot_id day_right q_right allocated",
    "1 a 2025-03-05 6 7 2025-03-02 4 2",
    "2 a 2025-03-04 5 3 2025-03-01 3 3",
    "2 a 2025-03-04 5 7 2025-03-02 4 2",
    "7 b 2025-03-01 1 9 2025-03-01 5 1",
  ]);
  expect(await linesOf(FIFO, UNMET)).toEqual([
    "sale sku day q remaining",
    "1 a 2025-03-05 6 4",
    "3 - 2025-03-04 2 2",
    "4 A 2025-03-04 1 1",
    "5 a 2025-03-06 1 1",
  ]);
  expect(await linesOf(FIFO, UNUSED)).toEqual([
    "lot_id item day q remaining",
    "8 - 2025-03-01 9 9",
    "9 b 2025-03-01 5 4",
    "10 b 2025-03-01 2 2",
  ]);
});

test("last in, first out, ignoring case", async () => {
  expect(await linesOf([sales, lots, allocate({ supply: byDay("desc"), ignoreCase: true, name: "took" })])).toEqual([
    "sale sku day q lot_id day_right q_right took",
    "1 a 2025-03-05 6 3 2025-03-01 3 1",
    "2 a 2025-03-04 5 7 2025-03-02 4 4",
    "2 a 2025-03-04 5 3 2025-03-01 3 1",
    "4 A 2025-03-04 1 3 2025-03-01 3 1",
    "7 b 2025-03-01 1 9 2025-03-01 5 1",
  ]);
});

test("disabled, it passes the demand on", async () => {
  const nodes = [sales, lots, allocate({ disabled: true })];
  expect(await linesOf(nodes)).toEqual(await linesOf([sales]));
  expect(await linesOf(nodes, UNUSED)).toEqual(["lot_id item day q remaining"]);
});

test("without supply, all is unmet", async () => {
  expect(await amountsOf([sales, emptied(lots), allocate()])).toEqual([[], ["6", "5", "2", "1", "1", "1"], []]);
});

test("the usual names take a suffix, and no name is mistaken for a working one", async () => {
  const awkward = table({ x: "integer", Allocated: "text", remaining: "text", demand_end: "text", _work: "text" }, [
    [2, "a", "b", "c", "d"],
  ]);
  const nodes = plainly(awkward, column("integer", [1]));
  expect(await linesOf(nodes)).toEqual(["x Allocated remaining demand_end _work x_right allocated_2", "2 a b c d 1 1"]);
  expect(await linesOf(nodes, UNMET)).toEqual(["x Allocated remaining demand_end _work remaining_2", "2 a b c d 1"]);
});

describe("amounts", () => {
  test("integers and decimals give the longer scale", async () => {
    const nodes = plainly(column("integer", [1, 2]), column("decimal", ["0.125", "1.5"]));
    expect((await columnsOf(nodes)).at(-1)).toBe("allocated decimal(3)");
    expect(await amountsOf(nodes)).toEqual([["0.125", "0.875", "0.625"], ["1.375"], []]);
  });

  test("totals may pass the largest integer", async () => {
    const most = "9223372036854775807";
    const nodes = plainly(column("integer", [most, most, 2]), column("integer", [1, most, most]));
    expect(await lastColumnOf(nodes)).toEqual(["1", "9223372036854775806", "1", "9223372036854775806", "1"]);
  });

  test("durations", async () => {
    const nodes = plainly(column("duration", ["1:30:00", "2:00:00"]), column("duration", ["2:00:00"]));
    expect(await amountsOf(nodes)).toEqual([["01:30:00", "00:30:00"], ["01:30:00"], []]);
  });

  test.each([
    ["count as they are written", [0.1, 0.2, 0.4], [0.3, 1], [[0.1, 0.2, 0.4], [], [0.6]]],
    ["leave no sliver", [1 / 3, 1 / 3, 1 / 3, 0.1 + 0.2], [1, 0.3], [[1 / 3, 1 / 3, 1 / 3, 0.1 + 0.2], [], []]],
    ["keep a small amount after a large one", [1e15, 1e-3, 2e-12], [1e15, 4e-4], [[1e15, 4e-4], [6e-4, 2e-12], []]],
    ["keep a small remainder of a large one", [1e15 - 1], [1e15], [[1e15 - 1], [], [1]]],
  ])("floats %s", async (_, demand, supply, expected) => {
    expect((await amountsOf(floats(demand, supply))).map((amounts) => amounts.map(Number))).toEqual(expected);
  });
});

describe("bad quantities", () => {
  test("a negative one names its side and row", async () => {
    expect(await faultOf(preview(plainly(column("integer", [1]), column("decimal", [1, null, -2.5, -1]))))).toContain(
      'Supply row 3 has -2.5 in "x", which is negative. In all, 2 supply rows cannot be allocated.',
    );
  });

  test.each([
    [1e-30, "which is too small to allocate"],
    [1e300, '"x" adds up to 1e20 or more'],
  ])("the float %s", async (value, message) => {
    expect(await faultOf(preview(floats([0, value], [1]), UNUSED))).toContain(message);
  });

  test.each(["NaN", "Infinity", "-Infinity"])("%s is no amount", async (value) => {
    const folder = await folderWithParquet(`SELECT CAST(unnest(['1', '${value}']) AS DOUBLE) AS x`);
    const nodes = plainly({ ...read("in.parquet"), id: "file" }, column("integer", [1]));
    expect(await faultOf(preview(nodes.with(2, { ...nodes[2], inputs: ["file", "table1"] }), { folder }))).toContain(
      `Demand row 2 has ${value} in "x", which is not an amount.`,
    );
  });

  test("decimals whose total has too many digits", async () => {
    const large = `6${"0".repeat(35)}.01`;
    expect(await faultOf(preview(plainly(column("decimal", [large, large]), column("integer", [1]))))).toContain(
      '"x" adds up to 1e36 or more, which is too large to allocate exactly with 2 decimal places.',
    );
  });
});

test("each problem is at its setting", async () => {
  const wrong = {
    on: [{ left: "sku", right: "lot_id" }],
    demand: { quantity: "sku", sortBy: [{ column: "dya" }] },
    supply: {},
    name: "Q_right",
  };
  expect(await problemsOf([sales, lots, allocate(wrong)])).toEqual([
    'on.0.right: "sku" is text and "lot_id" is an integer, so they cannot match; convert one with a Select first.',
    'demand.quantity: "sku" is text, but this needs numbers or durations.',
    'demand.sortBy.0.column: There is no column "dya"; did you mean "day"?',
    "supply.quantity: Choose a column.",
    'name: "Q_right" clashes with the input column "q_right"; choose another name.',
  ]);
  expect(await problemsOf(plainly(column("duration", ["1:00:00"]), column("integer", [1])))).toEqual([
    expect.stringMatching(/^supply.quantity: "x" is a duration and "x" is an integer, so one cannot be taken/),
  ]);
});

test("a file's column without values is a quantity or a key of any type", async () => {
  const folder = folderWith({ "in.csv": "id,k,q\n1,,\n" });
  const hours = table({ k: "date", q: "duration" }, [["2025-03-01", "2:00:00"]]);
  const settings = { on: [{ left: "k", right: "k" }], demand: { quantity: "q" }, supply: { quantity: "q" } };
  const nodes = [read("in.csv"), hours, { type: "allocate", inputs: ["read1", "table1"], ...settings }];
  expect(await linesOf(nodes, { folder })).toEqual(["id k q q_right allocated"]);
  expect(await linesOf(nodes, { folder, ...UNUSED })).toEqual(["k q remaining", "2025-03-01 02:00:00 02:00:00"]);
});

describe("edits", () => {
  const later = (input, condition) => ({ type: "filter", inputs: [input], condition });

  test("a rename is followed on its own side, and in the names that come out", () => {
    const project = projectOf([...FIFO, later("allocate1", "q_right > allocated")]);
    const offer = offerAfter(project, changing("table2", set(["columns", 3, "name"], "stock")));
    expect(offer.project.nodes.slice(2)).toMatchObject([
      { demand: { quantity: "q" }, supply: { quantity: "stock" } },
      { condition: "stock > allocated" },
    ]);
  });

  test("so is a new name for the amount", () => {
    const project = projectOf([...FIFO, later("allocate1", "allocated > 1")]);
    const offer = offerAfter(project, changing("allocate1", set(["name"], "took")));
    expect(offer.project.nodes[3].condition).toBe("took > 1");
  });

  test("swapping the inputs swaps the settings, and what is unmet with what is unused", async () => {
    const swapped = swapping("allocate1")(projectOf([sales, lots, allocate({ supply: byDay("desc") })]));
    expect(swapped.nodes[2]).toMatchObject({ on: [{ left: "item", right: "sku" }], demand: byDay("desc") });
    expect(await lastColumnOf(swapped, UNMET)).toEqual(["9", "4", "2"]);
  });
});

test("the form starts from a count rather than a price or an id, and never matches on a date", () => {
  const input = (types) => ({ columns: Object.entries(types).map(([name, kind]) => ({ name, type: { kind } })) });
  const demand = input({
    id: "integer",
    day: "date",
    sku: "text",
    unit_price: "decimal",
    total: "decimal",
    qty: "integer",
  });
  const supply = input({ id: "integer", day: "date", lot: "integer", sku: "text", cost: "decimal", bought: "integer" });
  const suggested = suggestedSettings({ demand, supply }, "desc");
  expect(suggested).toEqual({
    on: [{ left: "sku", right: "sku" }],
    demand: { quantity: "qty", sortBy: [{ column: "day", direction: "asc" }] },
    supply: { quantity: "bought", sortBy: [{ column: "day", direction: "desc" }] },
  });
  expect([suggested.supply.sortBy, [{ column: "cost" }], []].map((keys) => orderInWords(keys, supply.columns))).toEqual(
    ["newest first, by day", "lowest first, by cost", "in input order"],
  );
});

test("the form's totals", async () => {
  expect(readTotals((await probeOf(FIFO, "allocate1"))[0])).toEqual({
    allocated: "8",
    unmet: { amount: "8", rowCount: 4 },
    unused: { amount: "15", rowCount: 3 },
  });
});

test("a row without a quantity is named in a warning", async () => {
  expect((await preview(FIFO)).warnings.map(({ message }) => message)).toEqual([
    '"q" is null in demand row 6, and a row without a quantity is in none of the outputs.',
  ]);
});

test("the form shows no totals while a quantity is negative", async () => {
  expect(await probeOf(plainly(column("integer", [2]), column("integer", [3, -1])), "allocate1")).toEqual([]);
});

test("keys with unlike names are suggested, and hinted at when their values agree", async () => {
  const side = (key) => ({
    columns: [
      { name: key, type: { kind: "text" } },
      { name: "amount", type: { kind: "integer" } },
    ],
  });
  expect(suggestedSettings({ demand: side("customer"), supply: side("payer") }, "asc").on).toEqual([
    { left: "customer", right: "payer" },
  ]);
  expect(await adviceOn([sales, lots, allocate({ on: undefined })])).toMatchObject([
    { message: expect.stringContaining("sku and the supply's item share 2 values") },
  ]);
  expect(await adviceOn(FIFO)).toEqual([]);
});

test("descriptions", () => {
  expect(descriptionsOf(allocate({ supply: byDay("desc") }))).toEqual([
    "Take q for each sku = item, by day descending",
    "Allocate supply to demand on 1 key",
  ]);
});
