import { expect, test } from "vitest";
import { run } from "../support/engine.ts";
import { folderWith, textOf } from "../support/folders.ts";
import { fields, grid, named } from "./hop-files.ts";
import { fromHop, linesAt, stepsOf } from "./pipelines.ts";

const SCRIPT = { type: "ScriptValueMod" };
const WORDS = grid({ k: "String", n: "Integer" }, [
  ["A", 1],
  ["a", 2],
  ["b", 4],
]);
const sort = (name, more) => ({
  type: "SortRows",
  fields: fields({ name, ascending: "Y", case_sensitive: "N", ...more }),
});
const group = (key, ...functions) => ({
  type: "GroupBy",
  group: named(key),
  fields: fields(...functions.map(([aggregate, type, subject = "n"]) => ({ aggregate, type, subject }))),
});
const filter = (leftvalue, name, value) => ({
  type: "FilterRows",
  compare: { condition: { leftvalue, function: name, value } },
});
const meta = (settings) => ({ type: "SelectValues", fields: { meta: settings } });
const output = { type: "TextFileOutput", separator: ";", header: "Y", file: { name: "out" } };
const merge = (left, right) => ({
  type: "MergeJoin",
  after: [left, right],
  join_type: "INNER",
  transform1: left,
  transform2: right,
  keys_1: { key: "n" },
  keys_2: { key: "n" },
});
const lines = async (steps, files = {}) => linesAt(await fromHop(steps), undefined, { folder: folderWith(files) });

test.each([
  [[group("k", ["sum", "SUM"])], ["k sum", "a 3", "b 4"]],
  [
    [meta({ name: "k", rename: "j" }), group("j", ["sum", "SUM"])],
    ["j sum", "a 3", "b 4"],
  ],
  [[filter("k", "=", { type: "String", text: "A" })], ["k n", "A 1", "a 2"]],
  [
    [sort("n"), filter("n", "<", { type: "Integer", text: 10 })],
    ["k n", "A 1", "a 2", "b 4"],
  ],
])("after a placeholder, a sort that ignores case still marks its field: %#", async (steps, expected) => {
  const project = await fromHop([WORDS, SCRIPT, { ...sort("k"), name: "first" }, ...steps]);
  const nodes = project.nodes.with(1, { ...project.nodes[1], type: "limit", count: 9 });
  expect(await linesAt({ ...project, nodes })).toEqual(expected);
});

const DIVIDE = {
  type: "Calculator",
  calculation: { field_name: "r", calc_type: "DIVIDE", field_a: "n", field_b: "n" },
};
const dateBy = (conversion_mask) => meta({ name: "k", type: "Date", conversion_mask });

test.each([
  ["drops its average's fraction", [SCRIPT, group("k", ["mean", "AVERAGE"])]],
  ["Dividing keeps the fraction", [SCRIPT, DIVIDE]],
  ["a date already", [SCRIPT, dateBy("yyyyMMdd")]],
  ["without Hop's masks", [SCRIPT, meta({ name: "n", type: "String", conversion_mask: "000" })]],
  ["renames come first", [SCRIPT, meta({ name: "n", rename: "m" })]],
  ["without masks", [SCRIPT, output]],
  ["matched by name", [SCRIPT, { type: "Dummy", after: ["DataGrid", "ScriptValueMod"] }]],
  ["compared as text", [SCRIPT, merge("DataGrid", "ScriptValueMod")]],
  ['"_right"', [SCRIPT, merge("DataGrid", "ScriptValueMod")]],
  ["sorted as text", [SCRIPT, { type: "SortRows", fields: fields({ name: "k" }, { name: "n", case_sensitive: "Y" }) }]],
  ["not sorted by its keys", [{ ...sort("n"), name: "up" }, sort("n", { ascending: "N" }), merge("up", "SortRows")]],
  ["may reverse it", [sort("n", { ascending: "N" }), { ...group("k", ["least", "MIN"]), type: "MemoryGroupBy" }]],
  ["With no input", [{ ...group("k", ["sum", "SUM"]), all_rows: "Y", give_back_row: "Y" }]],
  ["00 to 68", [dateBy("dd/MM/yy")]],
  ["1970", [dateBy("HH:mm")]],
  ["12 is noon", [dateBy("yyyy-MM-dd hh:mm")]],
  ["milliseconds", [dateBy("yyyy-MM-dd HH:mm:ss.S")]],
  ["Hop puts nothing", [{ ...output, separator: null }]],
  ["both its sides", [{ ...filter("n", "IS NULL"), send_true_to: "a", send_false_to: "a" }]],
])("the report says: %s", async (words, steps) => {
  expect(stepsOf(await fromHop([WORDS, ...steps])).at(-1).notes).toContainEqual(expect.stringContaining(words));
});

test("hh without AM or PM reads the afternoon too", async () => {
  expect(await lines([grid({ at: ["Date", "yyyy-MM-dd hh:mm"] }, [["2025-03-01 13:30"]])])).toEqual([
    "at",
    "2025-03-01T13:30:00",
  ]);
});

test("a filter's text tests pass over masks, and its date may be saved without its own", async () => {
  expect(
    await lines([WORDS, group("k", ["c", "COUNT_ALL", "k"]), filter("c", "IN LIST", { text: "1;5" })]),
  ).toHaveLength(4);
  const days = grid({ day: ["Date", "d.M.yyyy"] }, [["1.1.2025"], ["1.6.2025"]]);
  const march = { type: "Date", text: "2025/03/01 00:00:00.000", mask: "d.M.yyyy" };
  expect(await lines([days, filter("day", ">", march)])).toEqual(["day", "2025-06-01"]);
});

test("repeated names get suffixes, and a field without a name keeps its place", async () => {
  const input = { type: "CSVInput", filename: "in.csv", fields: named("a", "", "A", "b") };
  expect(await lines([input], { "in.csv": "p,q,r,s\n" })).toEqual(["a column2 A_1 b", "p q r s"]);
  expect((await lines([WORDS, group("k", ["K", "SUM"], ["n", "MIN"], ["n", "MAX"])]))[0]).toBe("k K_1 n n_1");
});

test("in a text file spaces alone are empty, and a filler leaves a null marker null", async () => {
  const columns = fields({ name: "a", nullif: "?" }, { name: "b", nullif: "?", ifnull: "none" });
  const input = { type: "TextFileInput", file: { name: "in.csv" }, fields: columns };
  expect(await lines([input], { "in.csv": "x,?\n  ,y\nz,\n" })).toEqual(["a b", "x -", "- y", "z none"]);
});

test("a path may go up from a parameter", async () => {
  const input = { type: "CSVInput", filename: "${DIR}/../in.csv", fields: named("a") };
  const project = await fromHop([input], {
    info: { parameters: { parameter: { name: "DIR", default_value: "x/y" } } },
  });
  const folder = folderWith({ "in.csv": "wrong\n", "x/in.csv": "right\n", "x/y/other": "" });
  expect(await linesAt(project, undefined, { folder })).toEqual(["a", "right"]);
});

test("joined text is not cut to its subject's length", async () => {
  const folder = folderWith();
  const joining = { ...group("k", ["all", "CONCAT_COMMA", "k"]), group: null };
  await run(await fromHop([WORDS, meta({ name: "k", length: 1 }), joining, output]), { folder });
  expect(textOf(folder, "out")).toContain("A, a, b");
});

test("a lookup converts its Number key to the Integer that it looks for, and a Merge Join does not", async () => {
  const numbers = grid({ n: "Number" }, [[1.4]], { name: "numbers" });
  const lookup = {
    type: "StreamLookup",
    after: ["DataGrid", "numbers"],
    from: "DataGrid",
    lookup: { key: { name: "n", field: "n" }, value: { name: "k" } },
  };
  expect(await lines([WORDS, numbers, lookup])).toEqual(["n k", "1.4 A"]);
  expect(await lines([WORDS, numbers, merge("DataGrid", "numbers")])).toEqual(["k n n_1"]);
});
