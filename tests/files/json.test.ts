import { expect, test } from "vitest";
import { problemsIn, reading, reasonAgainst } from "./reading.ts";

test.each([
  ["integer", ["9007199254740993", "null"], ["9007199254740993", null]],
  ["decimal(2)", ["1.50", "12345678901234567890.1"], ["1.50", "12345678901234567890.10"]],
  ["number", ["1e3", "-0.1234567"], ["1000", "-0.1234567"]],
  ["text", ["123456789012345678901234567890"], ["123456789012345678901234567890"]],
  ["text", ['"1"', '"true"', '""'], ["1", "true", ""]],
  ["text", ["1.50", '"a \\"2\\" \\\\"', "false"], ["1.50", 'a "2" \\', "false"]],
  ["boolean", ["true", "false"], ["true", "false"]],
  ["date", ['"2024-02-29"'], ["2024-02-29"]],
  ["timestamp", ['"2024-01-01T00:30:00+01:00"'], ["2023-12-31T23:30:00"]],
  ["decimal(1)[]", ["[1,2.5,null]", "[]", "null"], ["[1.0,2.5,null]", "[]", null]],
  ["text[]", ['["a","1"]'], ['["a","1"]']],
  ["text", ['{"a":[1]}', "[[2]]"], ['{"a":[1]}', "[[2]]"]],
])("a column is %s when it holds %j", async (type, values, cells) => {
  const objects = values.map((value) => `{"x": ${value}}`);
  const expected = { columns: [`x ${type}`], rows: cells.map((cell) => [cell]) };
  expect(await reading("in.json", `[\n${objects.join(",\n")}\n]`)).toEqual(expected);
  expect(await reading("in.jsonl", objects.join("\n"))).toEqual(expected);
});

test("the last of many rows still adds a column and decides a type", async () => {
  const { columns, rows } = await reading("in.jsonl", `${'{"b":1}\n'.repeat(25_000)}{"a":true,"b":0.5}\n`);
  expect(columns).toEqual(["b decimal(1)", "a boolean"]);
  expect([rows.length, rows[0], rows.at(-1)]).toEqual([25_001, ["1.0", null], ["0.5", "true"]]);
});

test("any key is a column of its own", async () => {
  const text = '[{"rowid":1,"json":2,"a/b~":3,"a.b":4,"k":5,"K":6,"":7,"0":8,"*":9}]';
  expect(await reading("year=2024/a [1].json", text)).toEqual({
    columns: ["rowid", "json", "a/b~", "a.b", "k", "K_2", "column7", "0", "*"].map((name) => `${name} integer`),
    rows: [[..."123456789"]],
  });
});

test.each([
  ["in.json", '{\n  "a": 1\n}\n'],
  ["in.jsonl", '\r\n{"a":1}\r\n\r\n'],
])("%s may hold %j", async (path, text) => {
  expect(await reading(path, text)).toEqual({ columns: ["a integer"], rows: [["1"]] });
});

test.each([
  ["", "it has no rows, so it does not say what the columns are."],
  ["[]", "it has no rows, so it does not say what the columns are."],
  ['[{"a":1}, 2]', "each row must be a JSON object, and row 2 is not."],
])("%j is not a table", async (text, reason) => {
  expect(await reasonAgainst("in.json", text)).toBe(reason);
});

test.each([
  ["in.json", '[\n{"a":1},\n{\n"a":oops\n}\n]', 4],
  ["in.json", '[\n{"a":1},\n{"a":\n', 3],
  ["in.json", '[\n{"a":1}\n{"a":2}\n]', 3],
  ["in.json", '{"a":1}\n{"a":2}\n{a:3}\n', 3],
  ["in.json", "a,b\n1,2\n", 1],
  ["in.jsonl", '{"a":1}\r\n\r\n{"a":}\r\n{"a":3}\r\n', 3],
  ["in.jsonl", '{"a":1\n{"a":2}\n', 1],
])("%s holding %j is broken at line %d", async (path, text, line) => {
  expect(await reasonAgainst(path, text)).toMatch(new RegExp(`^line ${line} is not valid JSON \\([\\w ]+\\)\\.$`));
});

test("rows that are wrapped in one object give a warning", async () => {
  expect(await problemsIn("in.json", '{"tags": [1], "data": [ {"x": 1}, {"x": 2}]}')).toEqual([
    'warning path: "in.json" is one object, so it is read as one row; to get a row for each object in "data", save that array as a file of its own.',
  ]);
  for (const text of ['{"tags": [1], "x": "[{"}', '[{"data": [{"x": 1}]}]'])
    expect(await problemsIn("in.json", text)).toEqual([]);
});
