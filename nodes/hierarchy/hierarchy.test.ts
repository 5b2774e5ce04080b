import { expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { changing, offerAfter } from "../../tests/graph/editing.ts";
import {
  columnsOf,
  engine,
  explanationOf,
  faultOf,
  jobOf,
  lastColumnOf,
  linesOf,
  preview,
  probeOf,
  problemsOf,
  rowsOf,
} from "../../tests/support/engine.ts";
import { descriptionsOf, projectOf, table } from "../../tests/support/projects.ts";
import { likelyEnds, likelyLinks } from "./guesses.ts";
import { rollUps } from "./roll-ups.ts";
import { readSummary } from "./summary.ts";

const hierarchy = (settings) => ({ id: "h", type: "hierarchy", child: "c", parent: "p", ...settings });
const tree = (type, rows) => [table({ c: type, p: type }, rows), hierarchy()];
const bill = (type, rows, settings) => [
  table({ c: "text", p: "text", n: type }, rows),
  hierarchy({ quantity: "n", ...settings }),
];
/** Each quantity is one level further down from "a". */
const chain = (type, ...quantities) =>
  bill(
    type,
    quantities.map((quantity, index) => ["abcdefgh"[index + 1], "abcdefgh"[index], quantity]),
  );
const warningsOf = async (nodes) => (await preview(nodes)).warnings.map(({ message }) => message);
const range = (count) => Array.from({ length: count }, (_, index) => index);
const diamonds = (count) =>
  range(count).flatMap((level) =>
    [1, 2].flatMap((side) => [
      [3 * level + side, 3 * level],
      [3 * level + 3, 3 * level + side],
    ]),
  );
const longChain = (length) => [
  { type: "generate-rows", name: "c", from: "1", to: String(length) },
  { type: "formula", columns: [{ name: "p", expression: "c - 1" }] },
  hierarchy(),
];

test("paths are in order item by item, and a parent that is never a child is a member", async () => {
  const rows = [
    [10, 1],
    [9, 1],
    [2, 10],
    [2, 9],
    [9, 1],
    [-5, null],
  ];
  expect((await rowsOf(tree("integer", rows))).map((row) => row[3]).join(" ")).toBe(
    "[-5] [1] [1,9] [1,9,2] [1,10] [1,10,2] [2] [9] [9,2] [10] [10,2]",
  );
});

test("text is in order of code points, and a path comes before those that extend it", async () => {
  const rows = [
    ["é", "a"],
    ["Z", "a"],
    ["a b", null],
  ];
  expect(await lastColumnOf(tree("text", rows))).toEqual([
    '["Z"]',
    '["a"]',
    '["a","Z"]',
    '["a","é"]',
    '["a b"]',
    '["é"]',
  ]);
});

test("members take the type that holds both columns, and no rows give none", async () => {
  const input = table({ c: "decimal", p: "integer" }, [["1.5", 2]]);
  expect((await rowsOf([input, hierarchy()])).map((row) => Number(row[1]))).toEqual([1.5, 2, 1.5]);
  expect(await linesOf(tree("date", []))).toEqual(["ancestor descendant depth path"]);
});

test("problems are at their settings", async () => {
  const input = table({ c: "text", p: "integer", q: "text" });
  expect(await problemsOf([input, hierarchy({ quantity: "q" })])).toEqual([
    'parent: "c" is text and "p" is an integer, so they cannot name the same members; convert one with a Select first.',
    'quantity: "q" is text, but this needs numbers.',
  ]);
  expect(await problemsOf([input, hierarchy({ parent: "c" })])).toEqual([
    'parent: "c" is already the child; choose the column that holds each one\'s parent.',
  ]);
});

test("a null child and a null quantity are told of, with their rows", async () => {
  const nodes = bill("integer", [
    [null, "x", 3],
    ["b", "a", null],
    ["c", "b", 2],
    ["a", null, null],
  ]);
  expect(await lastColumnOf(nodes)).toEqual(["1", null, null, "1", "2", "1", "1"]);
  expect(await warningsOf(nodes)).toEqual([
    '"c" is null in row 1, so there is no link there, though a parent still counts as a member.',
    '"n" is null in row 2, so every product through there is null, and a sum will leave it out.',
  ]);
});

test("the quantities of one link add up, and a row that may be a copy is asked about", async () => {
  const rows = [
    ["b", "a", 2],
    ["b", "a", 3],
    ["b", "a", 2],
  ];
  const asked = await preview(bill("integer", rows));
  expect(asked.rows[1].at(-1)).toBe("7");
  expect(asked.warnings).toMatchObject([
    { path: "repeats", question: { cause: '"b" is under "a" with the same quantity, 2, in rows 1 and 3.' } },
  ]);
  const answered = await preview(bill("integer", rows, { repeats: "once" }));
  expect([answered.rows[1].at(-1), answered.warnings]).toEqual(["5", []]);
});

test("products of decimals are exact to 18 places, and more are told of", async () => {
  const exact = await preview(chain("decimal", "0.5", "0.25", "0.125", "-1000000000000000000.5"));
  expect(exact.rows.slice(3, 5).map((row) => row.at(-1))).toEqual([
    "0.015625000000000000",
    "-15625000000000000.007812500000000000",
  ]);
  expect(exact.warnings).toEqual([]);
  const long = await preview(chain("decimal", "0.111111", "0.111111", "0.111111", "0.5"));
  expect(long.rows[4].at(-1)).toBe("0.000685868998630316");
  expect(long.warnings[0].message).toMatch(/more than 18 decimal places.*from "a" down to "e"/);
});

test.each([
  ["integer", "4000000000"],
  ["decimal", "40000000000.5"],
  ["number", "1e200"],
])("a product of %ss that is too large names its row", async (type, quantity) => {
  expect(await faultOf(preview(chain(type, quantity, quantity)))).toMatch(
    /The product of the quantities from "a" down to "c", in row 2, does not fit in/,
  );
});

test("a cycle that no root reaches shows its members in order, with their rows", async () => {
  const rows = [
    ["Ann", null],
    ["Eve", "Di"],
    ["Bo", "Cyd"],
    ["Di", "Bo"],
    ["Cyd", "Di"],
  ];
  expect(await faultOf(preview(tree("text", rows)))).toContain(
    'a cycle of 3 members: "Bo" is under "Cyd" (row 3), "Cyd" under "Di" (row 5) and "Di" under "Bo" (row 4);',
  );
});

test("a cycle below paths that multiply is found, and nothing that reads it runs for ever", async () => {
  const nodes = tree("integer", [...diamonds(60), [180, 180]]);
  expect(await faultOf(preview(nodes))).toContain("180 is its own parent in row 241, which is a cycle");
  expect(await engine.insights.counts(jobOf(nodes), [{ node: "h" }])).toEqual([null]);
  expect(readSummary((await probeOf(nodes, "h"))[0])).toEqual({ members: 181, roots: 1, shared: 60, depth: undefined });
});

test("a long cycle shows its first links", async () => {
  const ring = range(40).map((member) => [member, (member + 1) % 40]);
  expect(await faultOf(preview(tree("integer", ring)))).toMatch(
    /40 members: 0 is under 1 \(row 1\), .* 11 under 12 \(row 12\) and 28 more links back to 0;/,
  );
});

test("too many paths, or too long ones, are refused with the count and the limit", async () => {
  expect(await faultOf(preview(tree("integer", diamonds(60))))).toMatch(
    /120 levels deep and would make about 18,400,000,000,000,000,000 rows, .* the limit is 50,000,000;/,
  );
  expect(await faultOf(preview(longChain(1999)))).toMatch(
    /at least 1,442 levels deep .* would hold at least 1,081,326,961 members in all, and the limit for that is 500,000,000;/,
  );
});

test("a chain may be 300 deep", async () => {
  const { rows, rowCount } = await preview(longChain(300), { offset: 300, limit: 1 });
  expect([rowCount, ...rows[0]]).toEqual([45_451, "0", "300", "300", JSON.stringify(range(301))]);
});

test("a value is explained by its way down, and a quantity by its factors", async () => {
  const nodes = bill("integer", [
    ["spoke", "wheel", 32],
    ["wheel", "bike", 2],
    ["spoke", "wheel", 4],
  ]);
  const way = '"wheel" is under "bike" (row 2) and "spoke" under "wheel" (rows 1 and 3).';
  expect(await explanationOf(nodes, "h", 3, "depth")).toEqual([
    `"spoke" is 2 levels below "bike": ${way}`,
    "Input 2 1 3",
  ]);
  expect((await explanationOf(nodes, "h", 3, "quantity"))[0]).toBe(
    `The quantity of "spoke" in one "bike" is 2 × (32 + 4) = 72 this way: ${way}`,
  );
  expect(await explanationOf(nodes, "h", 1, "quantity")).toEqual([
    'This is "bike" itself, which counts as 1, so that a roll-up includes its own values.',
    "Input 2",
  ]);
});

function rolled(settings, label, moreRows = []) {
  const input = table({ c: "text", p: "text", n: "integer", cost: "integer" }, [
    ["b", "a", 2, 1],
    ["c", "a", 1, 10],
    ["d", "b", 3, 100],
    ["d", "c", 1, 100],
    ...moreRows,
  ]);
  const columns = input.columns.map(({ name, type }) => ({ name, type: { kind: type } }));
  const nodes = [input, hierarchy(settings)];
  const add = (type, more) => `n${nodes.push({ id: `n${nodes.length + 1}`, type, ...more })}`;
  const step = rollUps(nodes[1], columns).find((each) => each.label === label);
  step.build({ own: "h", input: "table1", add });
  return lastColumnOf(nodes);
}

test("a roll-up adds a member's equal postings, and stops where its parents disagree on its amount", async () => {
  expect(await rolled({}, "Roll up cost", [["c", "a", 1, 10]])).toEqual(["121", "101", "120", "100"]);
  expect(await faultOf(rolled({}, "Roll up cost", [["d", "a", 1, 7]]))).toContain('"d", matches 2 right rows');
});

test("a roll-up counts the amount of a member with two parents once, and a part as often as it is used", async () => {
  expect(await rolled({}, "Roll up cost")).toEqual(["111", "101", "110", "100"]);
  expect(await rolled({}, "Count the members below")).toEqual(["3", "1", "1", "0"]);
  expect(await rolled({ quantity: "n" }, "Roll up quantity × cost")).toEqual(["712", "301", "110", "100"]);
  expect((await rolled({ quantity: "n" }, "Roll up the quantities")).slice(0, 4)).toEqual(["1", "2", "7", "1"]);
});

test("the input's names may be the output's", async () => {
  const input = table({ parent: "text", child: "text", depth: "integer" }, [["b", "a", 2]]);
  expect(await columnsOf([input, hierarchy({ child: "parent", parent: "child", quantity: "depth" })])).toEqual([
    ...["ancestor text", "descendant text", "depth integer", "path text[]", "quantity integer"],
  ]);
});

test.each([
  ["name employee_id manager_name manager_id", "employee_id manager_id"],
  ["title id parent_id", "id parent_id"],
  ["assembly units_per_assembly component", "component assembly"],
  ["region city", " "],
])("among %s, the guess is %s", (names, expected) => {
  const { child = "", parent = "" } = likelyEnds(names.split(" ").map((name) => ({ name, type: { kind: "text" } })));
  expect(`${child} ${parent}`).toBe(expected);
});

test("a renamed column is followed without a loss, and a disabled node passes on even a cycle", async () => {
  const project = projectOf([...chain("integer", 2), { type: "filter", condition: "quantity > 1" }]);
  const offer = offerAfter(project, changing("table1", set(["columns", 1, "name"], "whole")));
  expect([offer.project.nodes[1].parent, offer.losses]).toEqual(["whole", []]);
  const looped = table({ c: "integer", p: "integer" }, [[1, 1]]);
  expect(await linesOf([looped, hierarchy({ disabled: true })])).toEqual(["c p", "1 1"]);
});

test("descriptions", () => {
  expect(descriptionsOf(hierarchy({ quantity: "n" }))).toEqual([
    "c under p, multiplying n",
    "List a hierarchy's paths, with quantities",
  ]);
});

test.each([
  [["assembly", "component"], "qty"],
  [["manager", "employee"], undefined],
])("with %j, the form starts with the quantity %s", (names, quantity) => {
  const ends = names.map((name) => ({ name, type: { kind: "text" } }));
  expect(likelyLinks([...ends, { name: "qty", type: { kind: "integer" } }]).quantity).toBe(quantity);
});
