// Values that come from rows that were paired, stepped through or compared.
import { expect, test } from "vitest";
import { sourcesOf } from "../../support/engine.ts";
import { table } from "../../support/projects.ts";

test("an allocation comes from its pair, and what is left from the row and its partners", async () => {
  const nodes = [
    { id: "d", ...table({ need: "integer" }, [[4], [9], [2]]) },
    {
      id: "s",
      ...table({ lot: "text", has: "integer" }, [
        ["a", 3],
        ["b", 3],
        ["c", 3],
      ]),
    },
    { id: "x", type: "allocate", inputs: ["d", "s"], demand: { quantity: "need" }, supply: { quantity: "has" } },
  ];
  expect(await sourcesOf(nodes, "x", 3, "allocated")).toEqual(["d.need 2", "s.has 2"]);
  expect(await sourcesOf(nodes, "x", 4, "lot")).toEqual(["s.lot 3"]);
  expect(await sourcesOf(nodes, "x.unmet", 1, "remaining")).toEqual(["d.need 2", "s.has 2 3"]);
  expect(await sourcesOf(nodes, "x.unmet", 2, "remaining")).toEqual(["d.need 3"]);
});

test("a funnel's step comes from the rows that the attempt took up to it", async () => {
  const events = [
    ["bo", 1, "buy"],
    ["al", 1, "see"],
    ["al", 3, "add"],
    ["al", 2, "add"],
    ["bo", 2, "see"],
    ["al", 4, "buy"],
    ["al", 5, "buy"],
  ];
  const nodes = [
    {
      id: "t",
      ...table(
        { who: "text", day: "date", did: "text" },
        events.map(([who, day, did]) => [who, `2025-01-0${day}`, did]),
      ),
    },
    {
      id: "f",
      type: "funnel",
      partitionBy: ["who"],
      time: "day",
      steps: ["see", "add", "buy"].map((name) => ({ name, condition: `did = '${name}'` })),
    },
  ];
  expect(await sourcesOf(nodes, "f", 2, "add")).toEqual(["t.day 2 4"]);
  expect(await sourcesOf(nodes, "f", 2, "reached")).toEqual(["t.day 2 4 6"]);
  expect(await sourcesOf(nodes, "f", 1, "add")).toEqual([]);
  expect(await sourcesOf(nodes, "f", 1, "who")).toEqual(["t.who 1"]);
});

test("a way down a hierarchy comes from the links along it", async () => {
  const links = [
    ["wheel", "bike", 2],
    ["seat", "bike", 1],
    ["spoke", "wheel", 30],
    ["spoke", "wheel", 2],
  ];
  const nodes = [
    { id: "t", ...table({ part: "text", whole: "text", n: "integer" }, links) },
    { id: "h", type: "hierarchy", child: "part", parent: "whole", quantity: "n" },
  ];
  expect(await sourcesOf(nodes, "h", 4, "quantity")).toEqual(["t.n 1 3 4"]);
  expect(await sourcesOf(nodes, "h", 4, "depth")).toEqual(["t.part 1 3", "t.whole 1 3"]);
  expect(await sourcesOf(nodes, "h", 2, "ancestor")).toEqual(["t.whole 2"]);
  expect(await sourcesOf(nodes, "h", 1, "descendant")).toEqual(["t.whole 1"]);
  expect(await sourcesOf(nodes, "h", 5, "path")).toEqual(["t.part 2"]);
  expect(await sourcesOf(nodes, "h", 1, "quantity")).toEqual([]);
});

test("a comparison comes from the cells that it compared", async () => {
  const types = { id: "integer", a: "integer", b: "text" };
  const nodes = [
    {
      id: "before",
      ...table(types, [
        [1, 1, "x"],
        [2, 2, "y"],
      ]),
    },
    {
      id: "after",
      ...table(types, [
        [3, 3, "z"],
        [2, 5, "w"],
        [1, 1, "v"],
      ]),
    },
    { id: "c", type: "compare", inputs: ["before", "after"], keys: ["id"] },
  ];
  expect(await sourcesOf(nodes, "c", 1, "status")).toEqual(["after.a 3", "after.b 3", "before.a 1", "before.b 1"]);
  expect(await sourcesOf(nodes, "c", 3, "status")).toEqual([]);
  expect(await sourcesOf(nodes, "c", 3, "id")).toEqual(["after.id 1"]);
  expect(await sourcesOf(nodes, "c.changes", 1, "new")).toEqual(["after.b 3"]);
  expect(await sourcesOf(nodes, "c.changes", 2, "old")).toEqual(["before.a 2"]);
  expect(await sourcesOf(nodes, "c.changes", 3, "column")).toEqual(["after.b 2", "before.b 2"]);
});

test("a one-to-one join gives the row that it paired", async () => {
  const side = (id, amounts) => ({
    id,
    ...table(
      { amount: "integer", [id]: "integer" },
      amounts.map((amount, index) => [amount, index]),
    ),
  });
  const nodes = [
    side("bank", [5, 5]),
    side("books", [7, 5, 5]),
    {
      id: "j",
      type: "join",
      inputs: ["bank", "books"],
      kind: "inner",
      oneToOne: true,
      on: [{ left: "amount", right: "amount" }],
      asOf: { left: "bank", right: "books", direction: "nearest" },
    },
  ];
  expect(await sourcesOf(nodes, "j", 1, "books")).toEqual(["books.books 3"]);
  expect(await sourcesOf(nodes, "j", 2, "books")).toEqual(["books.books 2"]);
});
