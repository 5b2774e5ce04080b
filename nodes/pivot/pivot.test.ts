import { expect, test } from "vitest";
import { linesOf, preview, probeOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { descriptionsOf, emptied, table } from "../../tests/support/projects.ts";
import { inOrder } from "./headings.ts";

const sales = table({ k: "text", q: "text", x: "integer" }, [
  ["b", "q2", 1],
  ["a", "q1", 2],
  ["b", "q2", 3],
  ["B", "Q1", 4],
  [null, null, 5],
]);
const pivot = (settings) => ({
  type: "pivot",
  groupBy: ["k"],
  namesFrom: "q",
  valuesFrom: "x",
  function: "sum",
  names: ["q1", "q2"],
  ...settings,
});

test.each([
  [pivot(), "k q1 q2", "b - 4", "a 2 -", "B - -", "- - -"],
  [pivot({ ignoreCase: true, names: ["Q2", "q1", null] }), "k Q2 q1 null", "b 4 4 -", "a - 2 -", "- - - 5"],
  [pivot({ ignoreCase: true, groupBy: [], names: ["Q1", "q1", "q2"] }), "Q1 q2", "6 4"],
  [pivot({ function: "count", valuesFrom: undefined }), "k q1 q2", "b 0 2", "a 1 0", "B 0 0", "- 0 0"],
  [pivot({ function: "distinct", groupBy: [], names: ["q2", "q3"] }), "q2 q3", "[1,3] []"],
  [pivot({ newNames: "other", groupBy: [] }), "q1 q2 Other", "2 4 9"],
  [pivot({ newNames: "other", groupBy: [], names: ["Other", "q2"] }), "Other q2 Other_2", "- 4 11"],
  [pivot({ prefix: "in_", groupBy: [] }), "in_q1 in_q2", "2 4"],
  [pivot({ function: "nth", n: 2, groupBy: [] }), "q1 q2", "- 3"],
  [pivot({ function: "first", valuesFrom: "k", names: ["q1"] }), "k q1", "b -", "a a", "B -", "- -"],
  [pivot({ function: "max", groupBy: [], namesFrom: "x", valuesFrom: "q", names: [4, "1"] }), "4 1", "Q1 q2"],
  [
    pivot({ totalColumn: "All", totalRow: "Sum", newNames: "drop" }),
    "k q1 q2 All",
    "b - 4 4",
    "a 2 - 2",
    "B - - 4",
    "- - - 5",
    "Sum 2 4 15",
  ],
  [
    pivot({ function: "avg", groupBy: [], totalColumn: "Other", newNames: "other" }),
    "q1 q2 Other_2 Other",
    "2 2 4.5 3",
  ],
  [
    pivot({ function: "count_distinct", valuesFrom: "q", groupBy: ["k", "x"], names: ["q2"], totalRow: "All" }),
    "k x q2",
    "b 1 1",
    "a 2 0",
    "b 3 1",
    "B 4 0",
    "- 5 0",
    "All - 1",
  ],
  [pivot({ function: "max", valuesFrom: "k", groupBy: [], names: [null, "q3"], empty: "none" }), "null q3", "- none"],
  [pivot({ function: "count", groupBy: [], names: ["q2", "_rows0"], empty: null }), "q2 _rows0", "2 -"],
])("rows: %j", async (node, ...lines) => {
  expect(await linesOf([sales, node])).toEqual(lines);
});

test.each([
  [
    [null, "null", "", " ", "null_2"],
    ["null null_3 (empty) (empty)_2 null_2", "1 2 3 4 -"],
  ],
  [
    [" ", "", "null", null],
    ["(empty)_2 (empty) null_2 null", "4 3 2 1"],
  ],
  [
    ["null", " "],
    ["null (empty)", "2 4"],
  ],
])("blanks, null and the text null have a column each, in any order: %j", async (names, lines) => {
  const rows = [null, "null", "", " "].map((value, index) => [value, index + 1]);
  expect(await linesOf([table({ q: "text", x: "integer" }, rows), pivot({ groupBy: [], names })])).toEqual(lines);
});

test.each([
  [["Jan", "Feb", "März", "December", null]],
  [["Mon", "Tuesday", "Fri", "Sun"]],
  [["april", "May", "week 2", "week 10"]],
  [[-10, -2, 1.25, 1.5, 10]],
])("names are sorted as %j", (names) => {
  expect(inOrder(names.toReversed())).toEqual(names);
});

test("no rows give the same columns", async () => {
  expect(await linesOf([emptied(sales), pivot()])).toEqual(["k q1 q2"]);
  const totals = pivot({ totalColumn: "All", totalRow: "Total", empty: 0 });
  expect(await linesOf([emptied(sales), totals])).toEqual(["k q1 q2 All", "Total 0 0 0"]);
});

test("as many names as the form lists", async () => {
  const names = Array.from({ length: 1000 }, (_, index) => index);
  const [row] = await rowsOf([sales, pivot({ groupBy: [], namesFrom: "x", names })]);
  expect(row.filter(Boolean)).toEqual(["1", "2", "3", "4", "5"]);
});

test.each([
  [pivot(), ['"q" has "Q1" and null, which are not among the names.']],
  [pivot({ ignoreCase: true }), ['"q" has null, which is not among the names.']],
  [pivot({ ignoreCase: true, names: ["q1", "q2", null] }), []],
  [pivot({ newNames: "drop" }), []],
  [pivot({ newNames: "other" }), []],
])("questions: %j", async (node, causes) => {
  expect((await preview([sales, node])).warnings).toMatchObject(
    causes.map((cause) => ({ path: "newNames", question: { cause } })),
  );
});

test.each([
  [{ namesFrom: "q" }, ["Q1", "q1", "q2", null]],
  [{ namesFrom: "q", ignoreCase: true }, ["q1", "q2", null]],
  [{ namesFrom: "gone" }, []],
])("the form is offered the names in the data: %j", async (settings, names) => {
  expect((await probeOf([sales, { type: "pivot", ...settings }], "pivot1")).flat()).toEqual(names);
});

test.each([
  [
    { type: "pivot", groupBy: ["k"] },
    ["namesFrom: Choose a column.", "function: Choose a function.", "names: Add at least one name."],
  ],
  [pivot({ valuesFrom: "q" }), ['valuesFrom: "q" is text, but this needs numbers or durations.']],
  [
    pivot({ function: "any", valuesFrom: undefined }),
    ["function: `any` needs a condition, which a Pivot does not take; use an Aggregate node."],
  ],
  [
    pivot({ names: ["k", "q1", "Q1", "q1"] }),
    [
      'names.0: "k" clashes with the column "k"; set `prefix`.',
      'names.2: "q1" and "Q1" cannot both name a column; turn on `ignoreCase` to put them in one column.',
      'names.3: "q1" is listed twice.',
    ],
  ],
  [pivot({ namesFrom: "x", names: ["q1"] }), ['names.0: "q1" cannot be a value of "x", which holds an integer.']],
  [
    pivot({ groupBy: ["x"], totalColumn: "Q1", totalRow: "Total", empty: 0.5 }),
    [
      'totalColumn: "Q1" clashes with another column here, "q1"; choose another name.',
      'totalRow: "x" is an integer, so it cannot hold the label "Total"; group by a text column first, or make it text in a Select.',
      "empty: 0.5 does not fit the cells, each of which holds an integer.",
    ],
  ],
  [
    pivot({ groupBy: [], totalRow: "Total" }),
    ["totalRow: A total row is labelled in the first column of `groupBy`, so choose one."],
  ],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([sales, node])).toEqual(problems);
});

test.each([[pivot(), "Sum of x by q for each k", "Pivot of sum into 2 columns"]])(
  "descriptions: %j",
  (node, ...lines) => {
    expect(descriptionsOf(node)).toEqual(lines);
  },
);
