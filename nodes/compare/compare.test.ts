import { expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { changing, offerAfter, swapping } from "../../tests/graph/editing.ts";
import { faultOf, linesOf, preview, probeOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { descriptionsOf, listing, projectOf, table } from "../../tests/support/projects.ts";
import { suggestedKey } from "./key-counts.ts";

const old = table({ id: "integer", name: "text", price: "decimal" }, [
  [3, "c", 1.1],
  [null, null, 2],
  [1, "a", null],
  [2, "b", 4],
]);
const fresh = table({ price: "decimal", id: "decimal", name: "text" }, [
  [9, 5, "e"],
  [1.25, 1, null],
  [2, null, null],
  [0, 4, "d"],
  [1.2, 3, "c"],
]);
const compare = (settings) => ({ type: "compare", inputs: ["table1", "table2"], keys: ["id"], ...settings });
const CHANGES = { node: "compare1.changes" };

test("Old's rows come first, then the added ones, and nulls are equal", async () => {
  expect(await linesOf([old, fresh, compare()])).toEqual([
    "id status changed",
    '3 changed ["price"]',
    "- same []",
    '1 changed ["name","price"]',
    "2 removed []",
    "5 added []",
    "4 added []",
  ]);
});

test("each change is written as its own side has it", async () => {
  expect(await linesOf([old, fresh, compare()], CHANGES)).toEqual([
    "id column old new",
    "3 price 1.1 1.20",
    "1 name a -",
    "1 price - 1.25",
  ]);
});

test.each([
  ["decimal", 0.1, [1.1, 1.2, "same"], [1.1, 1.21, "changed"], [0.3, 0.2, "same"], [null, 0, "changed"]],
  ["number", 0.1, [1, 1.1, "same"], [1, 1.1000001, "changed"], [1e16, 1e16 + 2, "changed"]],
  ["integer", 1.5, [1, 2, "same"], ["9007199254740993", "9007199254740995", "changed"], [9e18, -9e18, "changed"]],
])("a tolerance on %ss of %s", async (type, tolerance, ...pairs) => {
  const sides = [0, 1].map((side) =>
    table(
      { id: "integer", x: type },
      pairs.map((pair, id) => [id, pair[side]]),
    ),
  );
  const rows = await rowsOf([...sides, compare({ tolerance })]);
  expect(rows.map((row) => row[1])).toEqual(pairs.map((pair) => pair[2]));
});

test("a key that has a fixed name keeps it", async () => {
  const sides = [1, 2].map((x) => table({ Status: "text", old: "text", x: "integer" }, [["a", "b", x]]));
  const nodes = [...sides, compare({ keys: ["Status", "old"], ignore: ["x"] })];
  expect(await linesOf(nodes)).toEqual(["Status old status_2 changed", "a b same []"]);
  expect(await linesOf(nodes, CHANGES)).toEqual(["Status old column old_2 new"]);
});

test("lists differ by their items and their order", async () => {
  const sideOf = (...xs) =>
    table(
      { id: "integer", x: "integer" },
      xs.map((x, id) => [id, x]),
    );
  const node = compare({ inputs: ["window1", "window2"], ignore: ["x"], tolerance: 5 });
  expect(await linesOf([sideOf(1, 2), listing("x"), sideOf(2, 1), listing("x"), node], CHANGES)).toEqual([
    "id column old new",
    "0 all [1,2] [2,1]",
    "1 all [1,2] [2,1]",
  ]);
});

test("a repeated key stops it, with its side and its value, and the form counts nothing", async () => {
  const twice = { ...fresh, rows: [...fresh.rows, [1, null, "x"]] };
  expect(await faultOf(preview([old, twice, compare()]))).toContain(
    "New has 2 rows where id is null; add a key that tells them apart, or remove the repeats first.",
  );
  expect(await probeOf([old, twice, compare()], "compare1")).toEqual([]);
});

test("the form gets the counts, or else a key to suggest", async () => {
  expect(await probeOf([old, fresh, compare()], "compare1")).toEqual([["2", "1", "2", "1"]]);
  const side = table({ shop_id: "integer", sku: "text" }, [
    [1, "a"],
    [1, "b"],
  ]);
  const columns = side.columns.map(({ name, type }) => ({ name, type: { kind: type } }));
  const counts = await probeOf([side, side, compare({ keys: undefined })], "compare1");
  expect(suggestedKey([columns, columns], counts)).toBe("sku");
});

test.each(["table1", "table2"])("a key that is renamed in %s is renamed on the other side too", async (id) => {
  const project = projectOf([old, fresh, compare(), { type: "sort", sortBy: [{ column: "id" }] }]);
  const offer = offerAfter(project, changing(id, set(["columns", id === "table1" ? 0 : 1, "name"], "code")));
  expect(offer.losses).toEqual([]);
  expect((await linesOf(offer.project, { node: "sort1" })).slice(0, 3)).toEqual([
    "code status changed",
    '1 changed ["name","price"]',
    "2 removed []",
  ]);
});

test("a renamed column stays ignored, and a swap exchanges the inputs", () => {
  const project = projectOf([old, fresh, compare({ ignore: ["name"] })]);
  const offer = offerAfter(project, changing("table2", set(["columns", 2, "name"], "title")));
  expect([offer.losses, offer.project.nodes[2].ignore]).toEqual([[], ["title"]]);
  expect(swapping("compare1")(project).nodes[2].inputs).toEqual(["table2", "table1"]);
});

const other = table({ id: "integer", Name: "text", price: "text", since: "date" }, [[1, "a", "b", null]]);

test.each([
  [fresh, { keys: [] }, ["keys: Choose the columns that tell which row is which."]],
  [fresh, { keys: ["id", "id"] }, ['keys.1: "id" is listed twice.']],
  [fresh, { keys: ["idd"] }, ['keys.0: There is no column "idd"; did you mean "id"?']],
  [fresh, { ignore: ["prize"] }, ['ignore.0: There is no column "prize"; did you mean "price"?']],
  [fresh, { ignore: ["id"] }, ['ignore.0: "id" is a key, so it cannot be ignored.']],
  [fresh, { tolerance: -1 }, ["tolerance: The tolerance must be 0 or more, such as 0.01, not -1."]],
  [other, { ignore: ["name", "Name", "price", "since"] }, []],
  [
    other,
    { keys: ["name", "price"], ignore: ["Name", "since"] },
    [
      'keys.0: New has no column "name"; did you mean "Name"?',
      'keys.1: "price" is a decimal in Old and text in New; convert one with a Select first.',
    ],
  ],
  [
    other,
    {},
    [
      'warning inputs: Only Old has "name", so it is not compared. To compare with "Name", which differs in case, rename one with a Select first.',
      'warning inputs: Only New has "Name" and "since", so they are not compared.',
      'inputs: "price" is a decimal in Old and text in New; convert one with a Select first, or list it in `ignore`.',
    ],
  ],
])("problems: %#", async (second, settings, problems) => {
  expect(await problemsOf([old, second, compare(settings)])).toEqual(problems);
});

test("descriptions", () => {
  expect(descriptionsOf(compare({ ignore: ["name"], tolerance: 0.01 }))).toEqual([
    "Changes by id, ignoring name, within 0.01",
    "Compare two inputs by 1 key",
  ]);
});
