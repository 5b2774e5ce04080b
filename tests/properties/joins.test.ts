import fc from "fast-check";
import { expect, test } from "vitest";
import { JOIN_CONDITIONS } from "../reference/join-conditions.ts";
import { join, partners, unmatched } from "../reference/join.ts";
import { faultOf, preview, probeOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { plain, SCALE, seed } from "./agreement.ts";
import { between, ignoreCase, maybe, NUMERIC, oneOf, tables, TEMPORAL } from "./arbitraries.ts";

/** Two tables cut from one, so that their dates are near each other. */
const twoTables = (period) =>
  tables(period, 30).map(({ types, rows }) =>
    [0, 1].map((side) => ({ types, rows: rows.filter(({ id }) => id % 2 === side) })),
  );

const pair = (name) => ({ left: name, right: name });
const keys = oneOf([], [], ["flag"], ["text"]).map((names) => names.map(pair));
const direction = oneOf(undefined, "forward", "nearest", "nearest");
const asOf = (columns, within) =>
  fc.record({ left: oneOf(...columns), right: oneOf(...columns), direction, within: maybe(within) });
const periods = (...units) => fc.record({ amount: between(0, 2), unit: oneOf(...units) });
const anyAsOf = fc.oneof(
  asOf(NUMERIC.slice(0, 2), oneOf(0, 0.1, 1, 2.25)),
  asOf(["float"], oneOf(0, 0.25, 1)),
  asOf(TEMPORAL, periods("hour", "day")),
);
const condition = oneOf(...Object.keys(JOIN_CONDITIONS));

async function expectRows(nodes, node, rows) {
  const got = await preview(nodes, { node });
  const plainly = (cells) => cells.map((cell, index) => plain(cell, got.columns[index].type));
  expect(got.rows.map(plainly), node).toEqual(rows.map((row) => plainly(got.columns.map(({ name }) => row[name]))));
}

const CHECKS = {
  output: (nodes, left, settings, right) => expectRows(nodes, "join1", join(left, settings, right).rows),
  async ports(nodes, left, settings, right) {
    for (const [port, rows] of Object.entries(unmatched(left, settings, right)))
      await expectRows(nodes, `join1.${port}`, rows);
  },
  async counts(nodes, left, settings, right) {
    const { unmatchedLeft, unmatchedRight } = unmatched(left, settings, right);
    const [once, never, , used, unused] = (await probeOf(nodes, "join1"))[0].map(Number);
    expect([once, never, used, unused]).toEqual([
      partners(left.rows, right.rows, settings).filter((found) => found.length === 1).length,
      unmatchedLeft.length,
      right.rows.length - unmatchedRight.length,
      unmatchedRight.length,
    ]);
  },
  async expectation(nodes, left, settings, right) {
    const counts = partners(left.rows, right.rows, settings).map((found) => found.length);
    for (const [name, least] of Object.entries({ atMostOne: 0, exactlyOne: 1 })) {
      const place = counts.findIndex((count) => count < least || count > 1);
      const expecting = nodes.with(2, { ...nodes[2], expect: name });
      if (place < 0) await CHECKS.output(expecting, left, settings, right);
      else
        expect(await faultOf(preview(expecting))).toMatch(
          RegExp(`Left row ${place + 1}\\b.* matches ${counts[place] || "no"} right`),
        );
    }
  },
};

function agree(checks, settings, runs, period = "day") {
  const kind = oneOf("inner", "left", "right", "full", "semi", "anti");
  const nodes = fc.record({
    type: fc.constant("join"),
    inputs: fc.constant(["table1", "table2"]),
    kind,
    on: keys,
    ignoreCase,
    ...settings,
  });
  const property = fc.asyncProperty(twoTables(period), nodes, async ([left, right], node) => {
    const sources = [left, right].map(({ types, rows }) => table(types, rows.map(Object.values)));
    for (const check of checks) await CHECKS[check]([...sources, node], left, node, right);
  });
  return fc.assert(property, { seed: seed(), numRuns: Math.ceil(runs * SCALE), endOnFailure: true });
}

test.each(Object.keys(JOIN_CONDITIONS))("Join where %s", (text) =>
  agree(["output", "ports"], { condition: fc.constant(text) }, 2),
);

test("Join with a condition", () => agree(["output"], { condition }, 15));

test("as-of Join within a distance", () => agree(["output", "ports"], { asOf: anyAsOf }, 6));

test("as-of Join within months", () =>
  agree(["output"], { asOf: asOf(TEMPORAL, periods("month", "quarter")), condition: maybe(condition) }, 6, "month"));

test("as-of Join with a condition", () => agree(["output", "ports"], { asOf: anyAsOf, condition }, 6));

test("one-to-one Join", async () => {
  const oneToOne = fc.constant(true);
  await agree(["output", "ports"], { oneToOne, on: fc.constant([pair("flag")]), condition: maybe(condition) }, 3);
  await agree(["output"], { oneToOne, asOf: anyAsOf, condition: maybe(condition) }, 12);
  await agree(["output"], { oneToOne, asOf: asOf(TEMPORAL, periods("month", "quarter")) }, 4, "month");
  await agree(["counts", "expectation"], { oneToOne, on: fc.constant([pair("text")]), asOf: maybe(anyAsOf) }, 2);
});

test("a Join's counts and expectations", async () => {
  await agree(["counts", "expectation"], { on: fc.constant([pair("text")]), asOf: maybe(anyAsOf) }, 3);
  await agree(["counts", "expectation"], { condition, asOf: maybe(anyAsOf) }, 3);
});
