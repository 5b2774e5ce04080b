import { expect, test } from "vitest";
import { engine, faultOf, jobOf } from "../support/engine.ts";
import { folderWithParquet } from "../support/parquet.ts";
import { column, read, table } from "../support/projects.ts";

const amounts = column("integer", [120, 200, 80, null, 200, 5, 6, 7]);
const sortBy = [{ column: "x" }];
const lastThree = { unit: "rows", from: -2, to: 0 };
const window = (item, settings) => ({ type: "window", ...settings, aggregations: [{ name: "new", ...item }] });
const of = (name, more) => window({ function: name, column: "x", frame: lastThree, ...more });
const ranked = (name, more) => window({ function: name, ...more }, { sortBy });
const shift = (item) => ({ type: "shift", shifts: [{ name: "new", column: "x", direction: "down", ...item }] });
const explain = (input, node, row, more) =>
  engine.insights.explain(jobOf([input, { ...node, id: "node" }]), "node", {
    row,
    column: "new",
    offset: 0,
    limit: 9,
    ...more,
  });
const inputRows = ({ sources }) => sources.map(({ inputRow }) => inputRow);

test.each([
  ["Average of 3 rows: 120, 200 and 80.", of("avg"), 3],
  ["Sum of 3 rows: 200, 80 and null; nulls are skipped.", of("sum"), 4],
  ["Sum of 8 rows: 120, 200, 80, null, 200, 5, 6 and 1 more; nulls are skipped.", of("sum", { frame: undefined }), 1],
  ["Sum of 1 row that meets the condition: 200.", of("sum", { where: "x > 150" }), 3],
  ["No row of the frame meets the condition.", of("sum", { where: "x > 999" }), 3],
  ["The frame holds no rows.", of("sum", { frame: { ...lastThree, excludeCurrent: true } }), 1],
  ["Null, because the frame has 2 values and needs 3.", of("avg", { minValues: 3 }), 4],
  ["Count of 2 rows.", of("count", { column: undefined }), 2],
  ["200 over the sum of 2 rows: 120 and 200.", of("share"), 2],
  ["The condition on 2 rows: false and true.", of("any", { column: undefined, condition: "x > 150" }), 2],
  ["The frame has no such row.", of("nth", { n: 3 }), 2],
  ["One more than the 5 rows ahead of it; 2 rows tie here.", window({ function: "rank" }, { sortBy }), 2],
  ["Row 6 of 8 rows in window order; 2 rows tie here, and keep their input order.", ranked("row_number"), 2],
  ["One more than the 0 different values ahead of it.", ranked("dense_rank"), 6],
  ["5 rows ahead of it, out of 7 other rows; 2 rows tie here.", ranked("percent_rank"), 2],
  ["7 rows up to this one, out of 8 rows; 2 rows tie here, and all count.", ranked("cume_dist"), 2],
  ["Bucket 1 of 2, into which 8 rows are dealt in window order.", ranked("ntile", { n: 2 }), 6],
  ["The value of the previous row: 120, from row 1 of the input.", shift(), 2],
  ["There is no such row, so this is the default.", shift({ default: 0 }), 1],
  ["200 minus 120, over 120; 120 is from row 1 of the input.", shift({ result: "change" }), 2],
  ["120 minus 0; 0 is the default.", shift({ result: "difference", default: 0 }), 1],
  ["There is no row to compare with, so this is null.", shift({ result: "difference" }), 1],
])("%s", async (sentence, node, row) => {
  expect((await explain(amounts, node, row)).sentence).toBe(sentence);
});

test("sources come in pages, and those on screen are lit whatever the page", async () => {
  const node = window({ function: "sum", column: "x" }, { sortBy });
  expect(await explain(amounts, node, 1, { offset: 3, limit: 2, shown: { first: 2, last: 6 } })).toMatchObject({
    count: 5,
    sources: [
      { inputRow: 3, shownRow: 3, value: "80" },
      { inputRow: 1, shownRow: 1, value: "120" },
    ],
    lit: [6, 3],
  });
});

test.each([
  ["'nan'::DOUBLE", "0.1"],
  ["0.1::DOUBLE + 0.2", "0.3"],
  ["9007199254740993", "9007199254740992"],
  ["TIMESTAMP '2025-01-01 00:00:00.000001'", "TIMESTAMP '2025-01-01'"],
])("the partition of %s is found exactly", async (key, other) => {
  const folder = await folderWithParquet(`SELECT unnest([${key}, ${other}, ${key}]) AS x`);
  const job = jobOf([read("in.parquet"), window({ function: "count" }, { partitionBy: ["x"] })], { folder });
  const query = { row: 3, column: "new", offset: 0, limit: 9 };
  expect(inputRows(await engine.insights.explain(job, "window1", query))).toEqual([1, 3]);
});

test("a column may have the name of a working one", async () => {
  const input = table({ _input_row: "integer", _key: "integer", id: "integer", place: "integer" }, [
    [9, 9, 9, 9],
    [8, 8, 8, 8],
  ]);
  const node = window({ function: "sum", column: "place" }, { sortBy: [{ column: "_input_row" }] });
  expect(inputRows(await explain(input, node, 2, { inWindowOrder: true }))).toEqual([2, 1]);
});

test.each([
  ["down", "80", 3],
  ["up", "200", 5],
])("Fill %s names the row that it took from", async (direction, value, row) => {
  expect(await explain(amounts, { type: "fill", columns: ["x"], direction }, 4, { column: "x" })).toMatchObject({
    value,
    sentence: `The nearest value: ${value}, from row ${row} of the input.`,
  });
});

test("Sessionize lists the rows that began a session, and none for a row without a time", async () => {
  const days = column("date", ["2025-01-09", "2025-01-01", "2025-01-02", null]);
  const node = { type: "sessionize", column: "x", gap: { amount: 1, unit: "day" }, name: "new" };
  const [late, timeless] = [await explain(days, node, 1), await explain(days, node, 4)];
  expect([late.sentence, inputRows(late)]).toEqual(["2 rows have begun a session so far.", [2, 1]]);
  expect([timeless.sentence, inputRows(timeless)]).toEqual(["A row without a time is in no session.", []]);
});

test("a run of intervals is explained by the rows that began one", async () => {
  const stays = table({ x: "date", until: "date" }, [
    ["2025-01-01", "2025-01-09"],
    ["2025-01-05", "2025-01-06"],
    ["2025-01-10", "2025-01-11"],
  ]);
  const node = { type: "sessionize", column: "x", endColumn: "until", gap: { amount: 0, unit: "day" }, name: "new" };
  const last = await explain(stays, node, 3);
  expect([last.sentence, inputRows(last)]).toEqual([
    "2 rows have begun a session so far, by starting more than the gap after every earlier until.",
    [1, 3],
  ]);
});

test.each([
  [of("sum"), { row: 9 }, "node has 8 rows, so there is no row 9."],
  [of("sum"), { column: "x" }, 'node computes "new", not "x".'],
  [{ type: "sort", sortBy }, {}, "node is not a window or matching node, so it has no source rows to show."],
])("a cell that cannot be explained: %#", async (node, query, message) => {
  expect(await faultOf(explain(amounts, node, 1, query))).toBe(message);
});
