import { expect, test } from "vitest";
import { problemsOf, rowsOf, statesOf } from "../../tests/support/engine.ts";
import { folderWith } from "../../tests/support/folders.ts";
import { descriptionsOf, projectOf, read } from "../../tests/support/projects.ts";

test.each([
  [read("in.csv"), "a,b\n1,x\n"],
  [read("in.TSV"), "a\tb\n1\tx\n"],
  [read("in.dat"), "a,b\n1,x\n"],
  [read("in.csv", { delimiter: "|" }), "a|b\n1|x\n"],
  [read("in.csv", { delimiter: "§" }), "a§b\n1§x\n"],
  [read("in.json"), '[{"a":1,"b":"x"}]'],
  [read("in.txt", { format: "jsonl" }), '{"a":1,"b":"x"}\n'],
])("rows: %j", async (node, text) => {
  expect(await rowsOf([node], { folder: folderWith({ [node.path]: text }) })).toEqual([["1", "x"]]);
});

test("a parameter in the path is a value, never syntax", async () => {
  const folder = folderWith({ "a.csv": "x\n1\n", "${name}$&.csv": "x\n2\n" });
  const project = projectOf([read("${name}.csv")], { parameters: [{ name: "name", default: "a" }] });
  expect(await rowsOf(project, { folder })).toEqual([["1"]]);
  expect(await rowsOf(project, { folder, parameters: { name: "${name}$&" } })).toEqual([["2"]]);
});

test.each([
  [read(""), "path: Choose a file."],
  [read("gone.csv"), 'path: Cannot read "gone.csv": there is no such file.'],
  [read("sub"), 'path: Cannot read "sub": it is a folder.'],
  [read("sub/a.csv/b"), 'path: Cannot read "sub/a.csv/b": part of its path is a file, not a folder.'],
  [read("${file}"), 'path: There is no parameter "file".'],
  [
    read("sub/a.csv", { delimiter: ",," }),
    'delimiter: The separator must be one character other than a quote, not ",,".',
  ],
])("problems: %j", async (node, problem) => {
  expect(await problemsOf([node], { folder: folderWith({ "sub/a.csv": "x\n" }) })).toEqual([problem]);
});

test("without settings it is not set", async () => {
  expect(await statesOf([read()])).toEqual({ read1: "unset" });
});

test("descriptions", () => {
  expect(descriptionsOf(read("pay/2024.parquet"))).toEqual(["pay/2024.parquet", "Read a file (Parquet)"]);
});
