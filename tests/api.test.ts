import { join } from "node:path";
import { expect, test } from "vitest";
import { MullionError, Project } from "../app/api/index.ts";
import { folderWith, namesIn, textOf } from "./support/folders.ts";
import { projectText, read, write } from "./support/projects.ts";

const TEXT = projectText(
  [read("in.csv"), { type: "filter", condition: "n >= $least", "x-mine": { long: "?" } }, write("out.csv")],
  {
    parameters: [{ name: "least", type: "integer", default: 2 }],
  },
).replace('"?"', "9007199254740993");

async function loaded() {
  const folder = folderWith({ "in.csv": "n\n1\n2\n9007199254740993\n", "p.mullion.json": TEXT });
  return { folder, project: await Project.load(join(folder, "p.mullion.json")) };
}

test("rows are text with every digit, and write nothing", async () => {
  const { folder, project } = await loaded();
  expect(await project.rows("filter1", { offset: 1, limit: 5 })).toEqual({
    columns: [{ name: "n", type: "integer" }],
    rows: [["9007199254740993"]],
    rowCount: 2,
    warnings: [],
  });
  expect((await project.rows("filter1.rest", { parameters: { least: "3" } })).rows).toEqual([["1"], ["2"]]);
  expect(namesIn(folder)).toEqual(["in.csv", "p.mullion.json"]);
});

test("a value is traced to its line, with every digit", async () => {
  const { project } = await loaded();
  expect(await project.trace("filter1", 1, "n", { parameters: { least: "3" } })).toEqual({
    value: "9007199254740993",
    type: "integer",
    sources: [{ node: "read1", column: "n", rows: [3], rowCount: 1, places: [{ file: "in.csv", line: 4 }] }],
  });
  expect((await project.trace("filter1.rest", 1, "n", { limit: 0 })).sources).toMatchObject([
    { rows: [], rowCount: 1 },
  ]);
});

test.each([
  [["filter2", 1, "n"], 'no node "filter2"'],
  [["filter1", 0, "n"], '"row" must be'],
  [["filter1", 3, "n"], "no row 3"],
  [["filter1", 1, "m"], 'no column "m"'],
  [["filter1", 1, "n", { limit: 0.5 }], '"limit" must be'],
])("a trace of %j is refused", async (cell, words) => {
  const { project } = await loaded();
  await expect(project.trace(...cell)).rejects.toMatchObject({
    name: "MullionError",
    message: expect.stringContaining(words),
  });
});

test("an edit gives a new project, and keeps all that it does not name", async () => {
  const { project } = await loaded();
  const inputs = ["read1"];
  const edited = project
    .set("filter1", "condition", "n < 2")
    .add({ id: "top", type: "limit", inputs, count: 1 })
    .set(null, "parameters.0.default", 5);
  expect([String(project), edited.ids, Object.isFrozen(inputs)]).toEqual([
    TEXT,
    ["read1", "filter1", "write1", "top"],
    false,
  ]);
  expect(
    String(edited.remove("top").set("filter1", "condition", "n >= $least").set(null, "parameters.0.default", 2)),
  ).toBe(TEXT.replace('"version": 1', '"version": 2'));
});

test("a project that is saved elsewhere runs on the same files", async () => {
  const { folder, project } = await loaded();
  await project.save(join(folder, "copies/q.mullion.json"));
  const { written } = await (await Project.load(join(folder, "copies/q.mullion.json"))).run();
  expect([written, textOf(folder, "out.csv")]).toEqual([
    [{ node: "write1", path: "../out.csv", rowCount: 2 }],
    "n\n2\n9007199254740993\n",
  ]);
});

test("problems are listed by check, and thrown by run", async () => {
  const broken = (await loaded()).project.set("filter1", "condition", "m > 1");
  const problems = [
    { node: "filter1", path: "condition", severity: "error", message: expect.stringContaining('did you mean "n"?') },
  ];
  expect(await broken.check()).toEqual(problems);
  await expect(broken.run()).rejects.toMatchObject({ name: "MullionError", problems });
});

test.each([
  [(project) => project.set("filtr1", "label", "x"), 'did you mean "filter1"?'],
  [(project) => project.add({ id: "read1", type: "read" }), 'Two nodes have the id "read1"'],
  [(project) => project.set(null, "version", 3), "needs a newer Mullion"],
  [(project) => project.run({ parameters: { most: "1" } }), 'has no parameter "most"'],
  [(project) => project.run({ memory: "lots" }), "such as 500MB"],
  [(project) => project.rows("read1", { limit: -1 }), "whole numbers"],
  [(project) => project.rows("read1.rest"), 'no output "read1.rest"'],
  [() => Project.load("missing.json"), "there is no such file"],
])("a mistake is a MullionError: case %#", async (act, message) => {
  const failure = await loaded()
    .then(({ project }) => act(project))
    .catch((error) => error);
  expect([failure instanceof MullionError, failure.message]).toEqual([true, expect.stringContaining(message)]);
});

test("a signal stops a run before it writes", async () => {
  const { folder, project } = await loaded();
  await expect(project.run({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
  expect(namesIn(folder)).not.toContain("out.csv");
});

test("a question names its setting and its answers, and setting one lets the run through", async () => {
  const folder = folderWith();
  const project = Project.create(folder)
    .add({ id: "rows", type: "table", columns: [{ name: "x", type: "text" }], rows: [["=1+1"], [null]] })
    .add({ id: "filled", type: "check", inputs: ["rows"], rules: [{ condition: "x is not null" }] })
    .add({ id: "out", type: "write", inputs: ["filled"], path: "out.csv" });
  const asked = {
    node: "out",
    path: "forSpreadsheet",
    message: expect.stringContaining('"=1+1"'),
    answers: [true, false],
  };
  expect((await project.run().catch((error) => error)).problems).toEqual([{ ...asked, severity: "error" }]);
  expect((await project.rows("out")).warnings).toEqual([{ ...asked, severity: "warning" }]);
  expect(await project.set("out", "forSpreadsheet", false).run()).toEqual({
    written: [{ node: "out", path: "out.csv", rowCount: 1 }],
    rejected: [{ node: "filled", rowCount: 1 }],
    disabled: [],
    warnings: [],
  });
});
