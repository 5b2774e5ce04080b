import { expect, test } from "vitest";
import { columnsOf, lastColumnOf, linesOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, listing, table } from "../../tests/support/projects.ts";
import { cut, suggestedNames, suggestedSeparator } from "./suggestions.ts";

const tagged = table({ tags: "text", id: "integer" }, [
  ["red, green ,blå", 1],
  [null, 2],
  [",😀,, y ,", 3],
  ["", 4],
]);
const split = (settings) => ({ type: "split", column: "tags", into: "rows", ...settings });
const intoColumns = (settings) => split({ into: "columns", names: ["a", "b"], ...settings });

test("into rows, each part takes the column's place", async () => {
  expect(await linesOf([tagged, split({ positionColumn: "n" })])).toEqual([
    "tags id n",
    ...["red 1 1", "green 1 2", "blå 1 3", "- 2 -"],
    ...["- 3 1", "😀 3 2", "- 3 3", "y 3 4", "- 3 5", "- 4 1"],
  ]);
});

test("into columns, the last takes the rest as it is written", async () => {
  expect((await rowsOf([tagged, intoColumns()])).map((row) => row.slice(2))).toEqual([
    ["red", "green ,blå"],
    [null, null],
    [null, "😀,, y ,"],
    [null, null],
  ]);
});

test("a pattern's own matches stay in the rest", async () => {
  const node = intoColumns({
    column: "x",
    separator: String.raw`\s*[;,]+\s*`,
    isPattern: true,
    names: ["a", "b", "c"],
  });
  expect(await linesOf([column("text", ["é ;; 😀,c ; d,e", "a;b"]), node])).toEqual([
    "x a b c",
    "é ;; 😀,c ; d,e é 😀 c ; d,e",
    "a;b a b -",
  ]);
});

test("a pattern may have alternatives", async () => {
  const node = split({ column: "x", separator: "( and |&)", isPattern: true });
  expect(await lastColumnOf([column("text", ["Ana and Bo&Cy"]), node])).toEqual(["Ana", "Bo", "Cy"]);
});

test("a list's items keep their type, and an empty list keeps its row", async () => {
  const lists = { ...listing("x"), partitionBy: ["k"] };
  const input = table({ k: "text", x: "decimal" }, [
    ["a", 1.5],
    ["b", null],
    ["a", 2],
  ]);
  expect(await linesOf([input, lists, split({ column: "all" })])).toEqual([
    "k x all",
    ...["a 1.5 1.5", "a 1.5 2.0", "b - -", "a 2.0 1.5", "a 2.0 2.0"],
  ]);
});

test("a list's last items share the last column", async () => {
  const input = column("text", ["a,b", "c", "d"]);
  const [row] = await rowsOf([input, listing("x"), intoColumns({ column: "all", separator: "+" })]);
  expect(row.slice(2)).toEqual(["a,b", "c+d"]);
});

test("any other value is cut as it is written", async () => {
  const node = intoColumns({ column: "x", separator: "-" });
  expect(await linesOf([column("date", ["2025-03-01"]), node])).toEqual(["x a b", "2025-03-01 2025 03-01"]);
});

test("no rows give the same columns", async () => {
  expect(await columnsOf([emptied(tagged), split({ positionColumn: "n" })])).toEqual([
    "tags text",
    "id integer",
    "n integer",
  ]);
});

test.each([
  [split({ into: undefined }), ["into: Choose whether the parts go into `rows` or `columns`."]],
  [split({ column: "tag" }), ['column: There is no column "tag"; did you mean "tags"?']],
  [split({ separator: "" }), ["separator: Give the text that stands between the parts, such as a comma."]],
  [split({ separator: "(", isPattern: true }), ['separator: The pattern is not valid: missing closing ): "(".']],
  ...["|", " *", String.raw`\b`].map((separator) => [
    split({ separator, isPattern: true }),
    [expect.stringMatching(/^separator: The pattern .* can match without taking a character/)],
  ]),
  [split({ positionColumn: "ID" }), ['positionColumn: "ID" clashes with the input column "id"; choose another name.']],
  [intoColumns({ names: [] }), ["names: Add at least one column name."]],
  [
    intoColumns({ names: ["tags", "a", "A"] }),
    [
      'names.0: "tags" clashes with the input column "tags"; choose another name.',
      'names.2: "A" clashes with another column here, "a"; choose another name.',
    ],
  ],
  [split({ names: ["a"] }), ["warning names: These names are not used, since the parts go into rows."]],
  [
    intoColumns({ positionColumn: "n" }),
    ["warning positionColumn: No position is given, since the parts go into columns."],
  ],
])("problems: %j", async (node, problems) => {
  expect(await problemsOf([tagged, node])).toEqual(problems);
});

test.each([
  [split(), "tags into rows", "Split one column into rows"],
  [intoColumns({ separator: " " }), "tags at spaces into a and b", "Split one column into 2 columns"],
  [split({ separator: "[,;]", isPattern: true }), 'tags at the pattern "[,;]" into rows', "Split one column into rows"],
])("descriptions: %j", (node, ...lines) => {
  expect(descriptionsOf(node)).toEqual(lines);
});

test.each([
  [["Lee, Ana; Roy, Bo", "Kim, Cy; Wu, Di", "Ng, Ed"], ";"],
  [["dark red, green", "light blue", "pale grey"], ","],
  [["Ana Lee", "Bo Smith-Roy", "Cy"], " "],
  [["AB-12", "CD-34"], "-"],
  [["one", "two"], undefined],
  [[], undefined],
])("the form's separator for %j", (values, separator) => {
  expect(suggestedSeparator(values)).toBe(separator);
});

test("the form's sample and names", () => {
  expect(cut(" a. b..c ", { text: ".", isPattern: false })).toEqual(["a", "b", "", "c"]);
  expect(cut("a  b  c", { text: " +", isPattern: true }, 2)).toEqual(["a", "b  c"]);
  expect(suggestedNames("x", [1, 3], [{ name: "X_2" }])).toEqual(["x_1", "x_2_2", "x_3"]);
});
