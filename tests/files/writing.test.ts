import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mullion } from "../support/cli.ts";
import { columnsOf, faultOf, rowsOf, run } from "../support/engine.ts";
import { folderWith, namesIn, textOf } from "../support/folders.ts";
import { column, projectText, read, table, write } from "../support/projects.ts";
import { contentsOf } from "./reading.ts";

const everyType = table(
  { 'a "b"': "text", i: "integer", d: "decimal", n: "number", b: "boolean", day: "date", at: "timestamp" },
  [
    ['é,\t"x"\r\n\\', "9223372036854775807", "0.10", 1e-7, true, "0001-01-01", "1969-12-31T23:59:59.000001"],
    [],
    [" y ", -1, -20, 0.1, false, "2024-02-29", "2024-01-01T00:00:00"],
  ],
);
const one = column("text", ["new"]);

test.each(["csv", "tsv", "parquet", "json", "jsonl"])("every type reads back from %s", async (format) => {
  const [folder, path] = [folderWith(), `it's [1]/out.${format}`];
  await run([everyType, write(path)], { folder });
  expect(await contentsOf(folder, path)).toEqual({
    columns: await columnsOf([everyType]),
    rows: await rowsOf([everyType]),
  });
});

test.each(["csv", "parquet", "jsonl"])("a null in the only column reads back from %s", async (format) => {
  const folder = folderWith();
  await run([column("integer", [1, null, 2]), write(`out.${format}`)], { folder });
  expect((await contentsOf(folder, `out.${format}`)).rows).toEqual([["1"], [null], ["2"]]);
});

test("no rows still make a whole file", async () => {
  const folder = folderWith();
  await run([column("text", []), write("out.csv"), write("out.json"), write("out.jsonl")], { folder });
  expect([textOf(folder, "out.csv"), JSON.parse(textOf(folder, "out.json")), textOf(folder, "out.jsonl")]).toEqual([
    "x\n",
    [],
    "",
  ]);
});

test("a replaced file keeps its permissions, and a link to it stays a link", async () => {
  const folder = folderWith({ "real.csv": "old" });
  chmodSync(join(folder, "real.csv"), 0o600);
  symlinkSync("real.csv", join(folder, "link.csv"));
  await run([one, write("link.csv")], { folder });
  expect(textOf(folder, "real.csv")).toBe("x\nnew\n");
  expect(statSync(join(folder, "real.csv")).mode & 0o777).toBe(0o600);
  expect(lstatSync(join(folder, "link.csv")).isSymbolicLink()).toBe(true);
});

const failing = { type: "select", columns: [{ column: "x", type: "integer" }] };

test.each([
  [[failing, write("second.csv")], 'select1: Column "x", row 1: "new" is not an integer.'],
  [[write("in")], 'write2 path: Cannot write "in": it is a folder.'],
  [[write("in/a.csv/b")], 'write2 path: Cannot write "in/a.csv/b": part of its path is a file, not a folder.'],
  [[read("in/a.csv"), write("link.csv")], 'write2 path: Cannot write "link.csv": read1 reads it.'],
  [[read("linked/a.csv"), write("in/a.csv")], 'write2 path: Cannot write "in/a.csv": read1 reads it.'],
  [[write("in/b.csv"), write("linked/b.csv")], 'write3 path: Cannot write "linked/b.csv": write2 writes it too.'],
  [[{ type: "write" }], "write2: This Write node is not set up yet."],
])("a failed run changes no file: case %#", async (nodes, message) => {
  const folder = folderWith({ "first.csv": "old", "in/a.csv": "x\n1\n" });
  symlinkSync("in/a.csv", join(folder, "link.csv"));
  symlinkSync("in", join(folder, "linked"));
  const before = namesIn(folder);
  expect(await faultOf(run([one, write("first.csv"), ...nodes], { folder }))).toBe(message);
  expect([textOf(folder, "first.csv"), textOf(folder, "in/a.csv")]).toEqual(["old", "x\n1\n"]);
  expect(namesIn(folder)).toEqual(before);
});

test.each(["csv", "parquet"])("a write of %s that fails part-way gives one sentence", (format) => {
  const path = `out.${format}`;
  const folder = folderWith({
    "in.csv": `x\n${Array.from({ length: 20_000 }, (_, index) => index * 7919).join("\n")}`,
    "p.json": projectText([read("in.csv"), write(path)]),
    [path]: "old",
  });
  const { status, stderr } = mullion(folder, ["run", "p.json"], { shell: 'ulimit -f 16; exec "$@"' });
  expect([status, stderr.split("\n").at(-2)]).toEqual([
    1,
    `error: write1 path: Cannot write "${path}": the file is larger than the system allows.`,
  ]);
  expect([textOf(folder, path), namesIn(folder)]).toEqual(["old", ["in.csv", path, "p.json"]]);
});
