import { expect, test } from "vitest";
import { columnsOf, faultOf, linesOf, problemsOf, run, statesOf } from "../support/engine.ts";
import { folderWith, namesIn, textOf } from "../support/folders.ts";

const table = (id, columns, rows) => ({
  id,
  type: "table",
  columns: columns.map((name) => ({ name, type: "integer" })),
  rows,
});
const T = table(
  "t",
  ["k", "v"],
  [
    [1, 10],
    [2, 20],
  ],
);
const ALL = ["k v", "1 10", "2 20"];
const off = (type, settings = {}) => ({ id: "off", type, inputs: ["t"], disabled: true, ...settings });
const write = (id, input, more = {}) => ({ id, type: "write", inputs: [input], path: `${id}.csv`, ...more });

test("passes its input on, and its other ports are empty", async () => {
  const nodes = [T, off("filter", { condition: "v > 10" })];
  expect(await linesOf(nodes)).toEqual(ALL);
  expect(await linesOf(nodes, { node: "off.rest" })).toEqual(["k v"]);
  expect(await linesOf([T, { ...nodes[1], disabled: false }])).toEqual(["k v", "2 20"]);
});

test("an empty port keeps its columns, so the nodes after it stay valid", async () => {
  const check = off("check", { rules: [{ condition: "v > 10", message: "small" }], failRun: true });
  const options = { node: "off.rejected" };
  const columns = await columnsOf([T, { ...check, disabled: false }], options);
  expect(columns.length).toBeGreaterThan(2);
  expect(await columnsOf([T, check], options)).toEqual(columns);
});

test.each([
  ["has an error", off("filter", { condition: "nothing >" })],
  ["is not set", off("window")],
  ["has a misspelt setting", off("limit", { cont: 1 })],
  ["cannot be read", off("sort", { sortBy: 5 })],
  ["is of an unknown type", off("from-the-future")],
  ["lacks its second input", off("join")],
])("one that %s stops nothing", async (_, node) => {
  const nodes = [T, node, { id: "after", type: "limit", inputs: ["off"], count: 5 }];
  expect(await problemsOf(nodes)).toEqual([]);
  expect(await linesOf(nodes)).toEqual(ALL);
});

test("a run does not need the rows of its other inputs", async () => {
  const folder = folderWith();
  const lookup = { id: "lookup", type: "read", path: "missing.csv" };
  const join = off("join", { inputs: ["t", "lookup"], on: [{ left: "k", right: "k" }] });
  expect(await run([T, lookup, join, write("out", "off")], { folder })).toMatchObject({ disabled: ["off"] });
  expect(textOf(folder, "out.csv")).toContain("2,20");
});

test("a Write writes nothing, and leaves its file to another", async () => {
  const folder = folderWith({ "kept.csv": "mine" });
  const broken = { id: "broken", type: "filter", inputs: ["t"], condition: "nothing" };
  const nodes = [
    T,
    broken,
    write("kept", "broken", { disabled: true }),
    write("twin", "t", { disabled: true, path: "out.csv" }),
  ];
  expect(await run(nodes, { folder })).toMatchObject({ written: [], disabled: ["kept", "twin"] });
  expect(namesIn(folder)).toEqual(["kept.csv"]);
  expect((await run([...nodes, write("out", "t")], { folder })).written).toMatchObject([{ node: "out" }]);
  expect(textOf(folder, "kept.csv")).toBe("mine");
});

test("a Check no longer stops the run", async () => {
  const check = off("check", { rules: [{ condition: "v > 10", message: "small" }], failRun: true });
  const folder = folderWith();
  await faultOf(run([T, { ...check, disabled: false }, write("out", "t")], { folder }));
  expect((await run([T, check, write("out", "t")], { folder })).written).toHaveLength(1);
});

test("it waits for its first input like any other", async () => {
  const nodes = [{ id: "t", type: "table", columns: 5 }, off("limit")];
  expect(await statesOf(nodes)).toEqual({ t: "invalid", off: "blocked" });
});

test("mistakes are errors at their setting", async () => {
  expect(await problemsOf([{ ...T, disabled: true }])).toEqual([expect.stringMatching(/^disabled: .*no input/)]);
  expect(await problemsOf([T, write("out", "t", { disabled: "yes" })])).toEqual([expect.stringMatching(/^disabled: /)]);
  expect(await problemsOf([T, write("out", "t", { disable: true })])).toEqual([
    expect.stringMatching(/^disable: .*did you mean "disabled"/),
  ]);
  expect(await problemsOf([T, off("limit", { inputs: ["t.rest"] })])).toEqual([expect.stringMatching(/^inputs.0: /)]);
});
