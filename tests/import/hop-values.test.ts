import { expect, test } from "vitest";
import { run } from "../support/engine.ts";
import { folderWith, textOf } from "../support/folders.ts";
import { fields, grid } from "./hop-files.ts";
import { fromHop, linesAt, stepOf } from "./pipelines.ts";

test.each([
  ["Number", "5", "String", {}, "5.0"],
  ["Number", "-0.125", "String", { conversion_mask: "#.00" }, "-.12"],
  ["Number", "2.5", "String", { conversion_mask: "#" }, "2"],
  ["Number", "-3.5", "String", { conversion_mask: "000;(0)" }, "(004)"],
  ["Number", "100", "String", { conversion_mask: "#.##" }, "100"],
  ["Number", "0.256", "String", { conversion_mask: "0.#%", roundingType: "half_up" }, "25.6%"],
  [
    "BigNumber",
    "1234567.505",
    "String",
    { conversion_mask: "#,##0.00 'EUR'", decimal_symbol: ",", grouping_symbol: "." },
    "1.234.567,50 EUR",
  ],
  ["Integer", "2", "String", { length: 4 }, " 0002"],
  ["Boolean", "yes", "String", {}, "Y"],
  [["Date", "dd/MM/yyyy"], "01/03/2025", "String", {}, "01/03/2025"],
  [
    "Date",
    "2025/03/01 08:30:00.250",
    "String",
    { conversion_mask: "d MMM yy 'at' HH:mm:ss.SSS" },
    "1 Mar 25 at 08:30:00.250",
  ],
  ["String", "-12.9", "Integer", {}, "-12"],
  ["String", "($1,200.50)", "Number", { conversion_mask: "$#,##0.00;($#,##0.00)" }, "-1200.5"],
  ["String", "no", "Boolean", {}, "false"],
  ["String", "20250301", "Date", { conversion_mask: "yyyyMMdd" }, "2025-03-01"],
  ["Number", "-2.5", "Integer", {}, "-2"],
  ["BigNumber", "-2.9", "Integer", {}, "-2"],
])("%s %s to %s with %j", async (from, value, type, format, written) => {
  const select = { type: "SelectValues", fields: { meta: { name: "X", rename: "y", type, ...format } } };
  expect(await linesAt(await fromHop([grid({ x: from }, [[value], [null]]), select]))).toEqual(["y", written, "-"]);
});

test("Select Values picks, sorts the rest by name, removes, and then renames", async () => {
  const source = grid({ z: "Integer", b: "Integer", a: "Integer", c: "Integer" }, [[1, 2, 3, 4]]);
  const stages = {
    field: [{ name: "z" }, { name: "z", rename: "again" }],
    select_unspecified: "Y",
    remove: { name: "b" },
    meta: { name: "a", rename: "A!", type: "-" },
  };
  expect(await linesAt(await fromHop([source, { type: "SelectValues", fields: stages }]))).toEqual([
    "z again A! c",
    "1 1 3 4",
  ]);
});

const OPERANDS = grid(
  {
    i: "Integer",
    two: "Integer",
    x: "Number",
    big: "BigNumber",
    s: "String",
    none: "String",
    from: ["Date", "yyyy-MM-dd HH:mm"],
    to: ["Date", "yyyy-MM-dd"],
  },
  [[-7, 2, "-2.5", "-1.245", "a1", null, "2025-02-28 12:00", "2025-03-02"]],
);

test.each([
  ["DIVIDE", "i two", "Number", "-3"],
  ["DIVIDE", "x two", "Number", "-1.25"],
  ["ADD", "i x", "Number", "-9"],
  ["ADD", "s two", "String", "a12"],
  ["ADD3", "two two two", "Integer", "6"],
  ["REMAINDER", "i two", "Integer", "-1"],
  ["PERCENT_3", "x two", "Number", "-2.55"],
  ["COMBINATION_1", "i two two", "Integer", "-3"],
  ["SQUARE_ROOT", "two", "Number", "1"],
  ["ROUND_1", "x", "Number", "-2"],
  ["ROUND_STD_1", "x", "Number", "-3"],
  ["ROUND_2", "big two", "Number", "-1.24"],
  ["ROUND_STD_2", "big two", "Number", "-1.25"],
  ["NVL", "none s", "String", "a1"],
  ["STRING_LEN", "none", "Integer", "0"],
  ["DATE_DIFF", "from to", "Integer", "-1"],
  ["DATE_DIFF_HR", "to from", "Integer", "36"],
  ["SUBTRACT", "to from", "Integer", "129600000"],
  ["ADD_HOURS", "to i", "Date", "2025-03-01T17:00:00"],
  ["DAY_OF_WEEK", "to", "Integer", "1"],
  ["DAY_OF_YEAR", "to", "Integer", "61"],
])("%s of %s as %s", async (calc_type, operands, value_type, result) => {
  const [field_a, field_b, field_c] = operands.split(" ");
  const calculation = { field_name: "r", calc_type, field_a, field_b, field_c, value_type };
  expect((await linesAt(await fromHop([OPERANDS, { type: "Calculator", calculation }])))[1].split(" ").at(-1)).toBe(
    result,
  );
});

test("a function that Mullion lacks costs its own column alone, which the report names", async () => {
  const calculation = [
    { field_name: "ten", calc_type: "CONSTANT", field_a: 10, value_type: "Integer", remove: "Y" },
    { field_name: "sound", calc_type: "SOUNDEX", field_a: "n", value_type: "String" },
    { field_name: "more", calc_type: "MULTIPLY", field_a: "n", field_b: "TEN", value_type: "Integer" },
  ];
  const project = await fromHop([grid({ n: "Integer" }, [[2]]), { type: "Calculator", calculation }]);
  expect(await linesAt(project)).toEqual(["n sound more", "2 - 20"]);
  expect(stepOf(project, "Calculator").notes).toEqual([
    '"sound" is left null: Mullion has no function like "SOUNDEX".',
  ]);
});

test("a CSV's columns bind by position, whatever its header says", async () => {
  const folder = folderWith({ "in.csv": "b;a;Paid?;When;extra\n 1.200,5; x ;Y;03/04/2025;1/2/2025\n;;no;;\n" });
  const columns = fields(
    { name: "a", type: "Number", format: "#,##0.#", decimal: ",", group: "." },
    { name: "b", type: "String", trim_type: "both" },
    { name: "paid", type: "Boolean" },
    { name: "day", type: "Date", format: "MM/dd/yyyy" },
  );
  const project = await fromHop([
    {
      type: "CsvInput",
      filename: "${PROJECT_HOME}/in.csv",
      separator: ";",
      enclosure: '"',
      header: "Y",
      rownum_field: "row",
      fields: columns,
    },
  ]);
  expect(await linesAt(project, undefined, { folder })).toEqual([
    "a b paid day row",
    "1200.5 x true 2025-03-04 1",
    "- - false - 2",
  ]);
  expect(stepOf(project, "CsvInput").outcome).toBe("converted");
});

test("text files: a mask, a footer, null markers, repeats, a parameter and a limit", async () => {
  const folder = folderWith({
    "data/1.txt": "h\th\nA\t1\n\t?\nend\t\n",
    "data/2.txt": "h\th\nB\t\nC\t9\nend\t\n",
    "data/3.csv": "h\nno\n",
  });
  const columns = fields({ name: "k", type: "String", repeat: "Y" }, { name: "n", type: "Integer", nullif: "?" });
  const input = {
    type: "TextFileInput2",
    files: { file: { name: "%%where%%", filemask: ".*\\.txt" } },
    separator: "$[09]",
    header: "Y",
    footer: "Y",
    limit: 3,
    fields: columns,
  };
  const project = await fromHop([input], {
    info: { parameters: { parameter: { name: "where", default_value: "${PROJECT_HOME}/data" } } },
  });
  expect(await linesAt(project, undefined, { folder })).toEqual(["k n", "A 1", "A -", "B -"]);
});

test("a written file has Hop's masks, and the rows go on as they came", async () => {
  const folder = folderWith();
  const source = grid({ x: "Number", day: ["Date", "dd.MM.yyyy"], s: "String", hidden: "Integer" }, [
    [5, "01.03.2025", "abcdef", 1],
    [null, null, "a", 2],
  ]);
  const columns = fields({ name: "s", length: 3 }, { name: "x", nullif: "NULL" }, { name: "day" });
  const output = {
    type: "TextFileOutput",
    separator: ";",
    enclosure: '"',
    header: "Y",
    format: "DOS",
    file: { name: "out/sales", extention: "txt" },
    fields: columns,
  };
  const project = await fromHop([source, output, { type: "Dummy" }]);
  await run(project, { folder });
  expect(textOf(folder, "out/sales.txt")).toBe("s;x;day\nabc;5.0;01.03.2025\na  ;NULL;\n");
  expect((await linesAt(project))[1]).toBe("5 2025-03-01 abcdef 1");
  expect(stepOf(project, "TextFileOutput").notes).toContain("Lines end in a line feed alone.");
  expect(
    stepOf(await fromHop([source, { ...output, file: { name: "log", append: "Y" } }]), "TextFileOutput").outcome,
  ).toBe("not converted");
});
