import fc from "fast-check";
import { test } from "vitest";
import { FRAMED_FUNCTIONS } from "../reference/functions.ts";
import { agree } from "./agreement.ts";
import { DEFAULTS, framed, ignoreCase, maybe, named, oneOf, tables, TEMPORAL } from "./arbitraries.ts";

const nodes = (type, settings) => fc.record({ type: fc.constant(type), ignoreCase, ...settings });
const functions = (names) => named(names.map((name) => framed(name, fc.constant(undefined))));
const keys = (minLength) => fc.shuffledSubarray(["flag", "text", "whole"], { minLength });

test.each(["grand", "subtotals"])("Aggregate with %s: every function", (totals) => {
  const aggregations = functions(FRAMED_FUNCTIONS.filter((name) => name !== "share"));
  const groupBy = fc.shuffledSubarray(["flag", "text"], { minLength: 1 });
  return agree(tables(), nodes("aggregate", { groupBy, aggregations, totals: fc.constant(totals) }), 3);
});

test("Aggregate: totals follow their groups, under up to four keys", () => {
  const byPeriod = maybe(fc.record({ column: oneOf(...TEMPORAL), period: oneOf("quarter", "year") }));
  const aggregations = fc.constant([{ name: "ids", function: "sum", column: "id" }]);
  const totals = oneOf("subtotals", "subtotals", "grand");
  return agree(tables("month", 30), nodes("aggregate", { groupBy: keys(0), byPeriod, aggregations, totals }), 20);
});

test("Pivot: totals and empty cells", () => {
  const cells = fc.oneof(
    fc.record({
      function: oneOf("sum", "avg", "median", "count", "count_distinct"),
      valuesFrom: oneOf("whole", "exact"),
      empty: oneOf(undefined, 0, -7, null),
    }),
    oneOf("text", "day", "flag").chain((valuesFrom) =>
      fc.record({
        function: oneOf("first", "last", "max"),
        valuesFrom: fc.constant(valuesFrom),
        empty: maybe(fc.constant(DEFAULTS[valuesFrom])),
      }),
    ),
    fc.record({ function: fc.constant("collect"), valuesFrom: fc.constant("id") }),
  );
  const rows = fc.oneof(
    fc.record({ groupBy: oneOf([], ["flag"]) }),
    fc.record({ groupBy: oneOf(["text"], ["text", "flag"]), totalRow: oneOf("Total", "a") }),
  );
  const columns = nodes("pivot", {
    namesFrom: fc.constant("whole"),
    names: fc.shuffledSubarray([-1, 0, 1, 2, null], { minLength: 1 }),
    prefix: fc.constant("is "),
    newNames: oneOf("drop", "other"),
    totalColumn: maybe(fc.constant("All")),
  });
  const settings = fc.tuple(columns, rows, cells).map((parts) => Object.assign({}, ...parts));
  return agree(tables("day", 24), settings, 20);
});
