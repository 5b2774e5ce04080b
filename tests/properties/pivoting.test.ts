import fc from "fast-check";
import { expect, test } from "vitest";
import { folded } from "../reference/order.ts";
import { pivotAdding, unpivot } from "../reference/pivoting.ts";
import { preview } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { plain, SCALE, seed } from "./agreement.ts";
import { maybe, oneOf, tables } from "./arbitraries.ts";

const NAMES = { whole: [2, -1, 99, null], flag: [true, null], day: ["2024-01-01", null], text: ["b", "É", "σ", null] };

const pivots = oneOf(...Object.keys(NAMES)).chain((namesFrom) =>
  fc.record({
    type: fc.constant("pivot"),
    newNames: fc.constant("add"),
    groupBy: oneOf(["text"], ["text", "flag"]),
    namesFrom: fc.constant(namesFrom),
    names: fc.shuffledSubarray(NAMES[namesFrom]),
    ignoreCase: namesFrom === "text" ? fc.constant(true) : maybe(fc.boolean()),
    prefix: fc.constant("is "),
    function: oneOf("sum", "count", "last"),
    valuesFrom: oneOf("id", "exact"),
    totalColumn: maybe(fc.constant("All")),
    totalRow: maybe(fc.constant("Total")),
    empty: maybe(fc.constant(-7)),
  }),
);

/** A blank's heading is tested beside the node. */
const inputs = tables("day", 20)
  .map(({ types, rows }) => ({ types, rows: rows.filter(({ text }) => text !== "") }))
  .filter(({ rows }) => rows.length > 0);

const previewOf = ({ types, rows }, ...nodes) => preview([table(types, rows.map(Object.values)), ...nodes]);
const check = (runs, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: seed(), numRuns: Math.ceil(runs * SCALE) });

function expectSame({ columns, rows }, expected) {
  expect(columns.map(({ name, type }) => [name, type.kind])).toEqual(Object.entries(expected.types));
  expect(rows.map((row) => columns.map(({ type }, index) => plain(row[index], type)))).toEqual(
    expected.rows.map((row) => columns.map(({ name, type }) => plain(row[name], type))),
  );
}

test("Pivot adds the other names, ascending", () =>
  check(13, inputs, pivots, async (input, node) => expectSame(await previewOf(input, node), pivotAdding(input, node))));

test("Unpivot turns all the columns that it does not keep", () =>
  check(8, inputs, pivots, maybe(fc.boolean()), async (input, wide, dropNulls) => {
    const keep = [...wide.groupBy, wide.totalColumn ?? []].flat().toReversed();
    const long = { type: "unpivot", keep, dropNulls };
    expectSame(await previewOf(input, wide, long), unpivot(pivotAdding(input, wide), long));
  }));

test("a Pivot and an Unpivot give back every cell", () =>
  check(8, inputs, oneOf("text", "whole", "day"), async (input, namesFrom) => {
    const wide = { type: "pivot", groupBy: ["id"], namesFrom, valuesFrom: "id", function: "sum", newNames: "add" };
    const long = { type: "unpivot", keep: ["id"], dropNulls: true };
    const { rows } = await previewOf(input, { ...wide, ignoreCase: true, prefix: "is " }, long);
    expect(rows.map(([id, name, value]) => [Number(id), folded(name, true), Number(value)])).toEqual(
      input.rows.map((row) => [row.id, folded(`is ${row[namesFrom]}`, true), row.id]),
    );
  }));
