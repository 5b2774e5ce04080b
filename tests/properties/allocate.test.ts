import fc from "fast-check";
import { expect, test } from "vitest";
import { allocate } from "../reference/allocate.ts";
import { totalCents } from "../reference/cents.ts";
import { join, candidates } from "../reference/join.ts";
import { explanationOf, preview } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { plain, SCALE, seed } from "./agreement.ts";
import { between, ignoreCase, oneOf, sorts, tables } from "./arbitraries.ts";

/** Cents as floats too, where they would not add up. */
const QUANTITIES = {
  integer: oneOf(1, 2, 3, 1, 2, 5, 9, 0, null, 4_000_000_000_001),
  decimal: oneOf(0.1, 0.2, 0.3, 1, 1.1, 2.2, 3.3, 0, null, 1234567.89),
};
const inputs = fc.tuple(tables("day", 12), oneOf("integer", "decimal", "number")).chain(([{ types, rows }, type]) =>
  fc.tuple(...rows.map(() => QUANTITIES[type] ?? QUANTITIES.decimal)).map((quantities) => ({
    types: { ...types, q: type },
    rows: rows.map((row, index) => ({ ...row, q: quantities[index] })),
  })),
);

const same = (name) => ({ left: name, right: name });
const side = fc.record({ quantity: fc.constant("q"), sortBy: sorts() });
const settings = fc.record({
  on: oneOf([], [], [same("flag")], [same("flag")], [same("text")], [same("flag"), { left: "whole", right: "float" }]),
  demand: side,
  supply: side,
  ignoreCase,
});

const nodesOf = (demand, supply, settings) => [
  ...[demand, supply].map(({ types, rows }) => table(types, rows.map(Object.values))),
  { type: "allocate", inputs: ["table1", "table2"], ...settings },
];

const amountOf = (cents) => Number(cents) / 100;

/** Checks a port against its rows, each with an amount, and gives what it has. */
async function expectPort(nodes, node, names, expected) {
  const { columns, rows } = await preview(nodes, { node });
  expect(columns.map(({ name }) => name)).toEqual(names);
  const plainly = (cells) => [
    ...cells.slice(0, -1).map((cell, index) => plain(cell, columns[index].type)),
    Number(cells.at(-1)),
  ];
  const wanted = expected.map(({ row, cents }) => [...names.slice(0, -1).map((name) => row[name]), amountOf(cents)]);
  expect(rows.map(plainly), node).toEqual(wanted.map(plainly));
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

test("the rows are a plain loop's, and allocated plus remaining is each row's quantity", async () => {
  const property = fc.asyncProperty(inputs, inputs, settings, async (demand, supply, settings) => {
    const nodes = nodesOf(demand, supply, settings);
    const expected = allocate(demand, supply, settings);
    const joined = (left, right) =>
      join({ ...demand, rows: left }, { ...settings, kind: "inner" }, { ...supply, rows: right });
    const pairs = await expectPort(
      nodes,
      "allocate1",
      [...Object.keys(joined([], []).types), "allocated"],
      expected.pairs.map((pair) => ({ ...pair, row: joined([pair.demand], [pair.supply]).rows[0] })),
    );
    for (const [port, input, id] of [
      ["unmet", demand, "id"],
      ["unused", supply, "id_right"],
    ]) {
      const left = await expectPort(
        nodes,
        `allocate1.${port}`,
        [...Object.keys(input.types), "remaining"],
        expected[port],
      );
      const partsOf = (row) => [
        ...pairs.filter((pair) => Number(pair[id]) === row.id).map(({ allocated }) => Number(allocated)),
        ...left.filter((each) => Number(each.id) === row.id).map(({ remaining }) => Number(remaining)),
      ];
      expect(input.rows.map((row) => totalCents(partsOf(row)))).toEqual(
        input.rows.map(({ q }) => totalCents([q ?? 0])),
      );
    }
  });
  await fc.assert(property, { seed: seed(), numRuns: Math.ceil(40 * SCALE) });
});

/** An input's line in `explanationOf`. */
const line = (label, rows) => (rows.length ? [[label, ...new Set(rows.map(({ id }) => id + 1))].join(" ")] : []);
const lines = ({ demand = [], supply = [] }) => [...line("Demand", demand), ...line("Supply", supply)];

test("an explanation has the rows that were paired, and those that came just before", async () => {
  const property = fc.asyncProperty(
    inputs,
    inputs,
    settings,
    between(0, 99),
    async (demand, supply, settings, pick) => {
      const nodes = nodesOf(demand, supply, settings);
      const { taken, pairs, unmet, unused } = allocate(demand, supply, settings);
      const matches = (need, lot) => candidates(need, [lot], settings).length > 0;

      if (pairs.length) {
        const pair = pairs[pick % pairs.length];
        const before = taken.slice(0, taken.indexOf(pair)).findLast((each) => matches(pair.demand, each.supply));
        const [sentence, ...rows] = await explanationOf(nodes, "allocate1", (pick % pairs.length) + 1, "allocated");
        const isShared = before?.supply === pair.supply;
        expect(sentence.match(/\d+(\.\d+)?/g).map(Number)).toEqual([
          amountOf(pair.cents),
          pair.supply.id,
          ...(isShared ? [amountOf(pair.available), before.demand.id] : before ? [before.supply.id] : []),
        ]);
        expect(rows).toEqual(
          lines({
            demand: [pair.demand, ...(isShared ? [before.demand] : [])],
            supply: [pair.supply, ...(before ? [before.supply] : [])],
          }),
        );
      }

      const [port, left, own, other] =
        pick % 2 ? ["unmet", unmet, "demand", "supply"] : ["unused", unused, "supply", "demand"];
      if (left.length === 0) return;
      const { row } = left[pick % left.length];
      const inKey = taken.filter((each) => (own === "demand" ? matches(row, each.supply) : matches(each.demand, row)));
      const itsOwn = inKey.filter((each) => each[own] === row);
      const told = itsOwn.length ? itsOwn : inKey.slice(-1);
      const [, ...rows] = await explanationOf(nodes, `allocate1.${port}`, (pick % left.length) + 1, "remaining");
      expect(rows).toEqual(
        lines({ [own]: [row, ...told.map((each) => each[own])], [other]: told.map((each) => each[other]) }),
      );
    },
  );
  await fc.assert(property, { seed: seed(), numRuns: Math.ceil(20 * SCALE) });
});
