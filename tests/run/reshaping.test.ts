// Split, Generate Rows and Compare on files, and on large shapes.
import { expect, test } from "vitest";
import { linesOf, preview } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { column, read, table } from "../support/projects.ts";

const compare = (inputs, settings) => ({ type: "compare", inputs, keys: ["id"], ...settings });
const CHANGES = { node: "compare1.changes" };

test("Compare takes a wide table", async () => {
  const names = Array.from({ length: 300 }, (_, index) => `c${index}`);
  const fileOf = (end) => `id,${names}\n1,${end},${names.slice(2).map(() => 0)},${end}\n`;
  const folder = folderWith({ "old.csv": fileOf(1), "new.csv": fileOf(2) });
  const nodes = [read("old.csv"), read("new.csv"), compare(["read1", "read2"])];
  expect(await linesOf(nodes, { folder, ...CHANGES })).toEqual(["id column old new", "1 c0 1 2", "1 c299 1 2"]);
}, 60_000);

test("Split takes a value with very many parts", async () => {
  const text = Array.from({ length: 100_000 }, (_, index) => index + 1).join();
  const nodes = [column("text", [text]), { type: "split", column: "x", into: "rows", positionColumn: "n" }];
  const { rows, rowCount } = await preview(nodes, { offset: 99_999 });
  expect([rowCount, rows]).toEqual([100_000, [["100000", "100000"]]]);
});

const FILES = {
  "old.csv": "id,due,rate\n1,,1.1\n2,,1.10\n",
  "new.csv": "id,due,rate\n1,2025-03-01,1.1\n2,,1.1\n",
};

test("Compare takes a column without values, and asks nothing about a number that is spelled in two ways", async () => {
  const nodes = [read("old.csv"), read("new.csv"), compare(["read1", "read2"])];
  const { rows, warnings } = await preview(nodes, { folder: folderWith(FILES), ...CHANGES });
  expect([rows, warnings]).toEqual([[["1", "due", null, "2025-03-01"]], []]);
});

test.each([
  { type: "split", column: "due", into: "columns", names: ["made"] },
  { type: "generate-rows", name: "made", from: "due", to: "due + 7", period: "day" },
  { type: "generate-rows", name: "made", from: "1", to: "due" },
])("a column without values keeps its rows: %j", async (node) => {
  expect(await linesOf([read("old.csv"), node], { folder: folderWith(FILES) })).toEqual([
    "id due rate made",
    "1 - 1.10 -",
    "2 - 1.10 -",
  ]);
});

test("Compare takes an input without rows", async () => {
  const nodes = [table({ id: "integer" }), table({ id: "integer" }, [[1]]), compare(["table1", "table2"])];
  expect(await linesOf(nodes)).toEqual(["id status changed", "1 added []"]);
});
