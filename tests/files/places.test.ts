// The file, sheet and line of a Read's rows. tests/properties/places.test.ts covers messy text and workbooks.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { faultOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { folderWithParquet } from "../support/parquet.ts";
import { book, placing } from "./reading.ts";

async function linesOf(path, content, settings?) {
  const { node, placesOf } = await placing(folderWith({ [path]: content }), path, settings);
  const rows = Array.from({ length: node.description.loaded.rowCount }, (_, index) => index + 1);
  return (await placesOf(rows)).map(({ line }) => line);
}

test.each([
  ["a title and a total", "Sales\n\nk,v\na,1\n\nb,2\nc,4\nTotal,7\n", {}, [4, 6, 7]],
  ["a range", "x\nx,k,v\nx,a,1\nx,,\nx,b,2\nx,c,3\n", { range: "B2:C5" }, [3, 5]],
  ["spaces around quoted lines", 'k,v\n "a\nb",1\nc,"d\n" \ne,2\n', {}, [2, 4, 6]],
  ["a space after each separator", 'k, v\na, "b\nc"\n\nd, 1\n', {}, [2, 5]],
  ["mixed line ends", "k,v\r\na,1\n\rb,2\rc,3\r\n", {}, [2, 4, 5]],
  ["one column", 'k\na\n\n""\n""""\nb', {}, [2, 5, 6]],
  ["a mark before a quoted line", '\uFEFF"a\nb",1\nc,2\n', { headerRow: 0 }, [1, 3]],
  ["a row of many pieces", `k,v\n"${"x\r\n".repeat(400_000)}",1\nb,2\n`, {}, [2, 400_003]],
])("text with %s", async (_, text, settings, lines) => {
  expect(await linesOf("in.csv", text, settings)).toEqual(lines);
});

test("a large file that is typed as it is read, in pages that go back and forth", async () => {
  const rows = Array.from({ length: 200_000 }, (_, index) => `${index},"a"\r\n${index % 1000 === 999 ? "\r\n" : ""}`);
  const { placesOf } = await placing(folderWith({ "in.csv": `n,k\r\n${rows.join("")}` }), "in.csv");
  for (const wanted of [[1], [90_001, 1001], [1000], rows.map((_, index) => index + 1)]) {
    const lines = (await placesOf(wanted)).map(({ line }) => line);
    expect(lines.join()).toBe(wanted.map((row) => row + 1 + Math.floor((row - 1) / 1000)).join());
  }
});

test.each([
  ["in.json", '[\n\n{"v":1},\n{\n"v":2}]', {}, [1, 2]],
  ["in.jsonl", '{"v":1}\n\n{"v":2}\n', {}, [1, 2]],
  ["in.jsonl", '\n{"v":1}\n\n{"v":\n{"v":2}\n', { badRows: "reject" }, [1, 3]],
  ["in.jsonl", '{"a":[{"v":1},{"v":2}]}\n{"a":[]}\n{"a":[{"v":3}]}\n', { rowsAt: "a" }, [1, 2, 3]],
  ["in.json", '{"a":[1,2],"b":[3,4]}', {}, [1, 2]],
  ["in.json", '[["a"],[1],[],[2]]', {}, [2, 4]],
])("%s counts the records of %j", async (path, text, settings, lines) => {
  expect(await linesOf(path, text, settings)).toEqual(lines);
});

test("Parquet counts records, on both ports", async () => {
  const folder = await folderWithParquet("SELECT unnest(['1', 'x', '3']) AS v");
  const { placesOf } = await placing(folder, "in.parquet", {
    badRows: "reject",
    columns: [{ name: "v", type: "integer" }],
  });
  expect((await placesOf([1, 2])).map(({ line }) => line)).toEqual([1, 3]);
  expect(await placesOf([1], 1)).toEqual([{ file: "in.parquet", line: 2 }]);
});

test("a folder of several formats, with an empty file and a broken one", async () => {
  const files = {
    "in/1.csv": "v\n",
    "in/2.csv": 'v\n1\n"2\n3\n',
    "in/3.xlsx": await book({ March: [[null], ["v"], [1]] }),
    "in/deep/4.json": '[{"v":1}]',
  };
  const { placesOf } = await placing(folderWith(files), "in/**/*.*", { badRows: "reject" });
  expect(await placesOf([1, 2])).toEqual([
    { file: "in/3.xlsx", sheet: "March", line: 3 },
    { file: "in/deep/4.json", line: 1 },
  ]);
  expect(await placesOf([1], 1)).toEqual([{ file: "in/2.csv", line: 3 }]);
});

test("a file is named from the project's folder, however its path is written", async () => {
  const folder = folderWith({ "data/in.csv": "v\n1\n", "project/x": "" });
  for (const path of ["../data/in.csv", "./../data/*.csv", join(folder, "data", "in.csv")]) {
    const { placesOf } = await placing(join(folder, "project"), path);
    expect(await placesOf([1])).toEqual([{ file: "../data/in.csv", line: 2 }]);
  }
});

test("a file that has changed since it was loaded gives no line", async () => {
  const folder = folderWith({ "in.csv": "v\n1\n" });
  const { placesOf } = await placing(folder, "in.csv");
  appendFileSync(join(folder, "in.csv"), "2\n");
  expect(await faultOf(placesOf([1]))).toMatch(/^"in.csv" has changed/);
});

test("a scan can be stopped, and made again", async () => {
  const { placesOf } = await placing(folderWith({ "in.csv": "v\n\n1\n" }), "in.csv");
  await expect(placesOf([1], 0, AbortSignal.abort())).rejects.toThrow(/abort/);
  expect(await placesOf([1])).toEqual([{ file: "in.csv", line: 3 }]);
});
