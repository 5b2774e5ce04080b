// Few times and many rows, so that ties decide most pairs. `joins.test.ts` has the other types and the conditions.
import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { expect, test } from "vitest";
import { candidates, distance, partners } from "../reference/join.ts";
import { engine, explanationOf, jobOf, rowsOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { SCALE, seed } from "./agreement.ts";
import { between, maybe, oneOf } from "./arbitraries.ts";

/** A month from these ends on the last day of February, so that a later one may reach less far. */
const MONTH_ENDS = ["01-29", "01-30", "01-31", "02-28", "03-29", "03-30", "03-31"].flatMap((day) =>
  ["01", "12", "23"].map((hour) => `2025-${day}T${hour}:00:00.000`),
);
const TYPES = { id: "integer", key: "integer", time: "integer", moment: "timestamp", whole: "integer" };
const rows = fc
  .array(
    fc.record({
      key: oneOf(1, 1, 1, 1, 2, 2, null),
      time: fc.option(between(0, 12), { freq: 12 }),
      moment: oneOf(...MONTH_ENDS),
      whole: between(0, 2),
    }),
    { maxLength: 40, size: "max" },
  )
  .map((records) => records.map((record, index) => ({ id: index + 1, ...record })));

const direction = oneOf("backward", "forward", "nearest", "nearest");
const asOf = (name, within) => fc.record({ left: fc.constant(name), right: fc.constant(name), direction, within });
const settings = fc.record({
  oneToOne: fc.constant(true),
  on: fc.constant([{ left: "key", right: "key" }]),
  asOf: fc.oneof(
    { weight: 1, arbitrary: fc.constant(undefined) },
    { weight: 4, arbitrary: asOf("time", maybe(between(0, 4))) },
    { weight: 2, arbitrary: asOf("moment", fc.constant({ amount: 1, unit: "month" })) },
  ),
  condition: oneOf(undefined, undefined, undefined, "id < id_right", "whole <> whole_right", "whole <> whole_right"),
});

function holds(runs, check) {
  const property = fc.asyncProperty(rows, rows, settings, between(0, 1000), (left, right, settings, pick) => {
    const nodes = [
      ...[left, right].map((side) => table(TYPES, side.map(Object.values))),
      { type: "join", inputs: ["table1", "table2"], kind: "full", ...settings },
      { type: "select", columns: [{ column: "id" }, { column: "id_right" }] },
    ];
    const found = partners(left, right, settings);
    const pairs = [
      ...left.map((row, index) => [row, found[index][0]]),
      ...right.filter((other) => !found.flat().includes(other)).map((other) => [undefined, other]),
    ];
    const ids = pairs.map((pair) => pair.map((row) => (row ? String(row.id) : null)));
    return check({ nodes, left, right, settings, pairs, ids, pick });
  });
  return fc.assert(property, { seed: seed(), numRuns: Math.ceil(runs * SCALE), endOnFailure: true });
}

test("the pairs are those of a plain loop", () =>
  holds(60, async ({ nodes, ids }) => {
    expect(await rowsOf(nodes)).toEqual(ids);
  }));

test("so are those of the exported query", async () => {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  await holds(15, async ({ nodes, ids }) => {
    const { sql } = await engine.query(jobOf(nodes), { node: "select1" }, "duckdb");
    expect((await connection.runAndReadAll(sql)).getRowsJson()).toEqual(ids);
  }).finally(() => [connection.closeSync(), instance.closeSync()]);
});

test("an explanation names the pair, the first choice, and the row that took that", () =>
  holds(15, async ({ nodes, left, right, settings, pairs, pick }) => {
    fc.pre(pairs.length > 0);
    const place = pick % pairs.length;
    const side = pairs[place][0] ? 0 : 1;
    const [own, partner] = side ? pairs[place].toReversed() : pairs[place];
    const both = (other) => (side ? [other, own] : [own, other]);
    const [first] = (side ? left : right)
      .filter((other) => candidates(both(other)[0], [both(other)[1]], settings).length)
      .sort((a, b) => distance(...both(a), settings) - distance(...both(b), settings));

    const [sentence, ...sources] = await explanationOf(nodes, "join1", place + 1, "id");
    const listed = (label, ...found) => [label, ...new Set(found.flatMap((row) => row?.id ?? []))].join(" ");
    const [label, otherLabel] = side ? ["Right", "Left"] : ["Left", "Right"];
    const taker = first && pairs.find((pair) => pair[1 - side] === first)[side];
    expect(sentence).toContain(
      `${label} row ${own.id} ${partner ? `is paired with right row ${partner.id}` : "has no partner"}`,
    );
    expect(sources).toContain(listed(label, own, taker));
    if (first) expect(sources).toContain(listed(otherLabel, partner, first));
    expect(sentence.includes("taken")).toBe(first !== partner);
  }));
