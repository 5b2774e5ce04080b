import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lastColumnOf, rowsOf } from "../support/engine.ts";
import { folderWithParquet } from "../support/parquet.ts";
import { read } from "../support/projects.ts";
import { contentsOf, reasonAgainst } from "./reading.ts";

const reading = async (query, path = "in.parquet") => contentsOf(await folderWithParquet(query, path), path);

test.each([
  ["(-5)::TINYINT", "integer", "-5"],
  ["5::UBIGINT", "integer", "5"],
  ["18446744073709551615::UBIGINT", "text", "18446744073709551615"],
  ["0.1::FLOAT", "number", "0.1"],
  ["'-inf'::DOUBLE", "number", "-Infinity"],
  ["'nan'::DOUBLE", "number", "NaN"],
  ["0.5::DECIMAL(2, 2)", "decimal(2)", "0.50"],
  ["TIMESTAMPTZ '2024-01-01 00:30:00+01'", "timestamp", "2023-12-31T23:30:00"],
  ["TIMESTAMP_NS '2024-01-01 00:00:00.25'", "timestamp", "2024-01-01T00:00:00.25"],
  ["TIMESTAMP_NS '2024-01-01 00:00:00.123456789'", "text", "2024-01-01 00:00:00.123456789"],
  ["TIME '08:30:00'", "text", "08:30:00"],
  ["[[1, NULL], []]", "integer[][]", "[[1,null],[]]"],
  ["{a: 1, b: 'x'}", "text", '{"a":1,"b":"x"}'],
])("%s is %s", async (value, type, cell) => {
  expect(await reading(`SELECT ${value} AS x`)).toEqual({ columns: [`x ${type}`], rows: [[cell]] });
});

test.each(["rowid", "file_row_number", "FILE_ROW_NUMBER", "__row", "row_no", "c1", "filename"])(
  "a column named %s does not disturb the row order",
  async (name) => {
    expect(await reading(`FROM (VALUES (9), (0), (5)) AS t(${name})`, "a [1].parquet")).toEqual({
      columns: [`${name} integer`],
      rows: [["9"], ["0"], ["5"]],
    });
  },
);

test("a file without rows has its columns", async () => {
  expect(await reading("SELECT 1 AS x WHERE FALSE")).toEqual({ columns: ["x integer"], rows: [] });
});

test("narrow decimals do not overflow at their stored width", async () => {
  const folder = await folderWithParquet("SELECT (unnest([-1, 1]) * 999999999999999999)::DECIMAL(18, 0) AS x");
  const shifts = [{ name: "new", column: "x", direction: "down", result: "difference" }];
  expect(await lastColumnOf([read("in.parquet"), { type: "shift", shifts }], { folder })).toEqual([
    null,
    "1999999999999999998",
  ]);
});

test("rows keep their order across row groups", async () => {
  const folder = await folderWithParquet("SELECT -i AS x FROM range(300000) AS t(i)");
  expect(await rowsOf([read("in.parquet")], { folder, offset: 299_998 })).toEqual([["-299998"], ["-299999"]]);
});

test("rows can be filtered and then limited", async () => {
  const folder = await folderWithParquet("SELECT i AS x, 'a' AS y FROM range(9) AS t(i)");
  const nodes = [read("in.parquet"), { type: "filter", condition: "x > 4" }, { type: "limit", count: 1 }];
  expect(await rowsOf(nodes, { folder })).toEqual([["5", "a"]]);
});

test("a file that is empty, cut short or something else gives one sentence", async () => {
  const whole = readFileSync(join(await folderWithParquet("SELECT 1 AS x"), "in.parquet"));
  for (const content of ["", whole.subarray(0, -10), "a,b\n1,2\n3,4\n5,6\n"])
    expect(await reasonAgainst("in.parquet", content)).toBe("it is not a Parquet file, or it is cut short.");
});

test("damage inside a file is blamed on the file", async () => {
  const whole = readFileSync(join(await folderWithParquet("FROM range(1000)"), "in.parquet"));
  expect(await reasonAgainst("in.parquet", whole.fill(255, 4, 100))).toBe("it is damaged.");
});
