import { expect, test } from "vitest";
import { mullion } from "../support/cli.ts";
import { folderWith, namesIn, textOf } from "../support/folders.ts";
import { column, projectText, read, write } from "../support/projects.ts";

const window = { type: "window", aggregations: [{ name: "total", function: "sum", column: "amount" }] };
const PROJECT = projectText([read("${file}"), window, write("out/secret.csv")], {
  parameters: [{ name: "file", default: "sales.csv" }],
});
const sales = () =>
  folderWith({
    "sub/p.json": PROJECT,
    "sub/sales.csv": "name,amount\n日本,1.50\n,10\n",
    "sub/a=b.csv": "amount\n7\n",
  });
const given = (text, ...args) => mullion(folderWith({ "p.json": text }), args);

test("run writes beside the project, and logs nothing that the user typed", () => {
  const folder = sales();
  expect(mullion(folder, ["run", "sub/p.json"])).toEqual({
    status: 0,
    stdout: "Wrote 2 rows to out/secret.csv\n",
    stderr:
      "read1: Read a file (CSV)\nwindow1: Window of sum; 0 partition columns, 0 sort keys\nwrite1: Write a file (CSV)\n",
  });
  expect(textOf(folder, "sub/out/secret.csv")).toBe("name,amount,total\n日本,1.50,11.50\n,10.00,11.50\n");
});

test.each([
  [[], "name  amount  total\n----  ------  -----\n日本    1.50  11.50\nnull   10.00  11.50\n"],
  [["--format", "jsonl", "--limit", "1"], '{"name":"日本","amount":1.50,"total":11.50}\n'],
  [["--format", "csv", "--limit", "0"], "name,amount,total\n"],
  [["--format", "csv", "--param", "file=a=b.csv"], "amount,total\n7,7\n"],
])("run --node with %j prints rows and writes nothing", (args, stdout) => {
  const folder = sales();
  const before = namesIn(folder);
  expect(mullion(folder, ["run", "sub/p.json", "--node", "write1", ...args])).toEqual({
    status: 0,
    stdout,
    stderr: "",
  });
  expect(namesIn(folder)).toEqual(before);
});

test("warnings go to standard error, and a table shows control characters as escapes", () => {
  expect(
    given(projectText([{ ...column("text", ["\x1b[2J"]), typo: 1 }]), "run", "p.json", "--node", "table1"),
  ).toEqual({
    status: 0,
    stdout: "x\n---------\n\\u001b[2J\n",
    stderr: 'warning: table1 typo: "typo" is not a setting here; it is kept, but has no effect.\n',
  });
});

test("a reader that leaves early is no error", () => {
  const folder = folderWith({ "p.json": projectText([read("in.csv")]), "in.csv": `x\n${"1\n".repeat(200_000)}` });
  const shell = 'set -o pipefail; "$@" | head -n 1';
  expect(mullion(folder, ["run", "p.json", "--node", "read1", "--format", "csv"], { shell })).toEqual({
    status: 0,
    stdout: "x\n",
    stderr: "",
  });
});

const empty = column("text", []);

test.each([
  [projectText([empty]), 0, []],
  [projectText([{ ...empty, typo: 1 }]), 0, [["table1", "typo", "warning"]]],
  [projectText([empty, { type: "sort" }]), 1, [["sort1", "", "warning"]]],
  [projectText([empty, window]), 1, [["window1", "aggregations.0.column", "error"]]],
  ["{", 1, [[null, "", "error"]]],
])("check --json: case %#", (text, status, problems) => {
  const result = given(text, "check", "p.json", "--json");
  expect([result.status, JSON.parse(result.stdout)]).toEqual([
    status,
    problems.map(([node, path, severity]) => ({ node, path, severity, message: expect.any(String) })),
  ]);
});

test("check prints a line for each problem", () => {
  expect(given(projectText([read("gone.csv"), window]), "check", "p.json")).toMatchObject({
    status: 1,
    stdout: 'error: read1 path: Cannot read "gone.csv": there is no such file.\n',
  });
});

test("format prints the project as it would be saved, and leaves the file alone", () => {
  const text = '{"version":1,"format":"mullion","nodes":[],"x":1.50}';
  const folder = folderWith({ "p.json": text });
  expect(mullion(folder, ["format", "p.json"])).toMatchObject({
    status: 0,
    stdout: '{\n  "version": 1,\n  "format": "mullion",\n  "nodes": [],\n  "x": 1.50\n}\n',
  });
  expect(textOf(folder, "p.json")).toBe(text);
});

test("a run names the disabled nodes", () => {
  const off = (node) => ({ ...node, disabled: true });
  const text = projectText([read("sales.csv"), off(window), write("out.csv"), off(write("draft.csv"))]);
  const folder = folderWith({ "p.json": text, "sales.csv": "amount\n7\n" });
  expect(mullion(folder, ["run", "p.json"])).toMatchObject({
    status: 0,
    stdout: "Wrote 1 row to out.csv\n",
    stderr: expect.stringContaining("window1: disabled, so it is skipped\nwrite2: disabled, so it is skipped\n"),
  });
  expect(mullion(folder, ["run", "p.json", "--node", "write1", "--format", "csv"])).toEqual({
    status: 0,
    stdout: "amount\n7\n",
    stderr: "window1: disabled, so it is skipped\n",
  });
});
