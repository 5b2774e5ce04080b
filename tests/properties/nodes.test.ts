import fc from "fast-check";
import { test } from "vitest";
import { DATE_PERIODS, PERIODS } from "../../schemas/window.ts";
import { FRAMED_FUNCTIONS } from "../reference/functions.ts";
import { agree } from "./agreement.ts";
import {
  between,
  COLUMNS,
  DEFAULTS,
  framed,
  ignoreCase,
  keys,
  maybe,
  named,
  NUMERIC,
  oneOf,
  sorts,
  tables,
  TEMPORAL,
} from "./arbitraries.ts";

const nodes = (type, settings) => fc.record({ type: fc.constant(type), ignoreCase, ...settings });
const pair = (name) => ({ left: name, right: name });
const pairs = (minLength) =>
  fc.shuffledSubarray(["flag", "text", "whole", "float"], { minLength, maxLength: 2 }).map((names) => names.map(pair));

/** Two tables cut from one, so that their dates are near each other. */
const twoTables = tables("day", 24).map(({ types, rows }) =>
  [0, 1].map((side) => ({ types, rows: rows.filter(({ id }) => id % 2 === side) })),
);

test.each(["inner", "left", "right", "full", "semi", "anti"])("Join: %s", async (name) => {
  const kind = fc.constant(name);
  const asOf = fc
    .tuple(oneOf(...NUMERIC, ...TEMPORAL), maybe(oneOf("backward", "forward")))
    .map(([column, direction]) => ({ ...pair(column), direction }));
  await agree(twoTables, nodes("join", { kind, on: pairs(1) }), 4);
  await agree(twoTables, nodes("join", { kind, on: pairs(0), asOf }), 5);
});

test("Join: cross", () => agree(twoTables, nodes("join", { kind: fc.constant("cross") }), 2));

test("Aggregate: every function", () => {
  const functions = FRAMED_FUNCTIONS.filter((name) => name !== "share").map((name) =>
    framed(name, fc.constant(undefined)),
  );
  return agree(tables(), nodes("aggregate", { groupBy: keys, aggregations: named(functions) }), 15);
});

test("Fill", () => {
  const columns = fc.shuffledSubarray(COLUMNS, { minLength: 1 });
  return agree(
    tables(),
    nodes("fill", { partitionBy: keys, sortBy: sorts(), columns, direction: oneOf("down", "up") }),
    15,
  );
});

test.each(PERIODS)("Fill Periods: by %s", (period) => {
  const column = DATE_PERIODS.includes(period) ? oneOf(...TEMPORAL) : fc.constant("moment");
  const values = fc.subarray(["exact", "float"].map((name) => ({ column: name, value: DEFAULTS[name] })));
  return agree(
    tables(period),
    nodes("fill-periods", { partitionBy: keys, column, period: fc.constant(period), values }),
    3,
  );
});

test.each(PERIODS)("Sessionize: a gap in %ss", (unit) => {
  const gap = fc.record({ amount: between(0, 2), unit: fc.constant(unit) });
  return agree(
    tables(unit),
    nodes("sessionize", { partitionBy: keys, column: oneOf(...TEMPORAL), gap, name: fc.constant("visit") }),
    3,
  );
});
