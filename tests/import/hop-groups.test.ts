import { expect, test } from "vitest";
import { fields, grid, named } from "./hop-files.ts";
import { fromHop, linesAt, stepOf } from "./pipelines.ts";

const RUNS = grid({ Key: "String", n: "Integer" }, [
  ["A", 1],
  ["A", 2],
  ["B", null],
  ["A", 4],
  [null, 5],
  [null, 6],
  ["a", 7],
]);
const sort = (name, more) => ({
  type: "SortRows",
  fields: fields({ name, ascending: "Y", case_sensitive: "Y", ...more }),
});
const group = (functions, more) => ({
  type: "GroupBy",
  group: named("KEY"),
  fields: fields(
    ...functions.map(([type, valuefield], index) => ({ aggregate: `r${index}`, subject: "N", type, valuefield })),
  ),
  ...more,
});
const lines = async (...steps) => (await linesAt(await fromHop(steps))).slice(1);

test("a group is a run of consecutive rows, and names match in any case", async () => {
  expect(
    await linesAt(await fromHop([RUNS, group([["SUM"], ["COUNT_ANY"], ["COUNT_DISTINCT"], ["AVERAGE"]])])),
  ).toEqual(["Key r0 r1 r2 r3", "A 3 2 2 1", "B - 1 - -", "A 4 1 1 4", "- 11 2 2 5", "a 7 1 1 7"]);
});

test("after a sort by its keys, it is one Aggregate", async () => {
  const project = await fromHop([RUNS, sort("key"), group([["SUM"]])]);
  expect(project.nodes.map(({ type }) => type)).toEqual(["table", "sort", "aggregate"]);
  expect(await linesAt(project)).toEqual(["Key r0", "- 11", "A 7", "B -", "a 7"]);
});

test("a sort that ignores case marks the field for later steps, and a group shows its last spelling", async () => {
  const blind = sort("key", { case_sensitive: "N", ascending: "N" });
  expect(await lines(RUNS, blind, group([["SUM"]]))).toEqual(["B -", "a 14", "- 11"]);
  const lag = {
    type: "AnalyticQuery",
    group: named("key"),
    fields: fields({ aggregate: "n", subject: "n", type: "lag", valuefield: 1 }),
  };
  expect(await linesAt(await fromHop([RUNS, blind, lag]))).toEqual([
    "Key n n_1",
    "B - -",
    "A 1 -",
    "A 2 1",
    "A 4 2",
    "a 7 4",
    "- 5 -",
    "- 6 5",
  ]);
});

test("a sort settles case for each key", async () => {
  const rows = grid({ a: "String", b: "String" }, [
    ["X", "b"],
    ["x", "a"],
    ["x", "B"],
    ["X", "a"],
  ]);
  const keys = fields(
    { name: "a", ascending: "Y", case_sensitive: "N" },
    { name: "b", ascending: "Y", case_sensitive: "Y" },
  );
  expect(await lines(rows, { type: "SortRows", fields: keys, unique_rows: "Y" })).toEqual(["x B", "x a", "X b"]);
});

const VALUES = grid(
  { key: "String", n: "Integer" },
  [null, 40, 10, null, 10, 30, null].map((n) => ["A", n]),
);

test.each([
  ["FIRST", "", "40"],
  ["LAST", "", "30"],
  ["FIRST_INCL_NULL", "", "-"],
  ["COUNT_ALL", "", "4"],
  ["MEDIAN", "", "20"],
  ["PERCENTILE", 70, "35"],
  ["PERCENTILE", 5, "10"],
  ["PERCENTILE", 99, "40"],
  ["PERCENTILE_NEAREST_RANK", 70, "30"],
  ["STD_DEV_SAMPLE", "", "15"],
  ["STD_DEV", "", String(Math.sqrt(168.75))],
  ["CONCAT_COMMA", "", "40, 10, 10, 30"],
  ["CONCAT_DISTINCT", "'", "10'30'40"],
  ["CUM_SUM", "", "-"],
])("%s %s", async (type, argument, value) => {
  expect(await lines(VALUES, group([[type, argument]]))).toEqual([`A ${value}`]);
});

test("with all rows: running and moving functions pass over nulls, and lines are numbered", async () => {
  const all = group([["CUM_SUM"], ["CUM_AVG"], ["MOVING_AVG", 2], ["MAX"]], {
    all_rows: "Y",
    add_linenr: "Y",
    linenr_fieldname: "line",
  });
  expect(await lines(VALUES, all)).toEqual([
    "A - - - - 40 1",
    "A 40 40 40 - 40 2",
    "A 10 50 25 25 40 3",
    "A - 50 25 - 40 4",
    "A 10 60 20 10 40 5",
    "A 30 90 22.5 20 40 6",
    "A - 90 22.5 - 40 7",
  ]);
});

test("no input gives no row, unless one is asked for", async () => {
  const [none, whole] = [grid({ n: "Integer" }, []), { group: null }];
  expect(await lines(none, group([["COUNT_ANY"]], whole))).toEqual([]);
  expect(await lines(none, group([["COUNT_ANY"]], { ...whole, give_back_row: "Y" }))).toEqual(["0"]);
});

test("Memory Group By groups unsorted rows, and says that their order differs", async () => {
  const project = await fromHop([RUNS, group([["COUNT_DISTINCT"]], { type: "MemoryGroupBy" })]);
  expect(await linesAt(project)).toEqual(["Key r0", "A 3", "B 0", "- 2", "a 1"]);
  expect(stepOf(project, "MemoryGroupBy").outcome).toBe("converted with a difference");
});

test("sequences restart on a change, and wrap at their limit", async () => {
  const changing = {
    type: "FieldsChangeSequence",
    resultfieldName: "c",
    start: 10,
    increment: -5,
    fields: named("key"),
  };
  const wrapping = { type: "Sequence", valuename: "s", start_at: 2, increment_by: 2, max_value: 7 };
  expect(await lines(RUNS, changing, wrapping)).toEqual([
    "A 1 10 2",
    "A 2 5 4",
    "B - 10 6",
    "A 4 10 2",
    "- 5 10 4",
    "- 6 5 6",
    "a 7 10 2",
  ]);
});

test("Unique keeps the first of each run, and its duplicates go down the error hop", async () => {
  const unique = {
    type: "Unique",
    fields: named("key"),
    count_rows: "Y",
    count_field: "count",
    reject_duplicate_row: "Y",
    error_description: "Again",
  };
  const error = {
    source_transform: "Unique",
    target_transform: "Bad",
    is_enabled: "Y",
    descriptions_valuename: "why",
    codes_valuename: "code",
  };
  const project = await fromHop([RUNS, unique, { type: "Dummy", name: "Bad" }], {
    transform_error_handling: { error },
  });
  expect(await linesAt(project, "Unique")).toEqual(["Key n count", "A 1 2", "B - 1", "A 4 1", "- 5 2", "a 7 1"]);
  expect(await linesAt(project, "Bad")).toEqual(["Key n why code", "A 2 Again UNR001", "- 6 Again UNR001"]);
  expect(await lines(RUNS, { type: "UniqueRowsByHashSet", fields: named("key") })).toEqual([
    "A 1",
    "B -",
    "- 5",
    "a 7",
  ]);
});
