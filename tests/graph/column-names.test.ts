import { expect, test } from "vitest";
import { probeOf, rowsOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";

const NAMES = [
  "it",
  "item",
  "place",
  "_work",
  "__row",
  "l",
  "r",
  "step1",
  "row_no",
  "c0",
  "_rows",
  "_key0",
  "count",
  `a "b" 'c'.d`,
];

/** A job that takes one column through every kind of step, as a key and as a value. */
function job(name) {
  const [key, sortBy, field] = [[name], [{ column: name }], `[${name}]`];
  const self = (id) => ({ type: "join", inputs: [id, id] });
  const pair = { left: name, right: name };
  const of = (...functions) =>
    functions.map((each) => ({ name: `new_${each}`, function: each, column: name, where: `${field} > 0` }));
  const source = table({ [name]: "integer", day: "date" }, [
    [2, "2025-03-01"],
    [null, "2025-03-02"],
    [1, "2025-03-05"],
    [2, "2025-03-03"],
  ]);
  return [
    [
      {
        type: "window",
        sortBy,
        aggregations: of("distinct", "first").map((each) => ({ ...each, frame: { unit: "rows", from: -1, to: 0 } })),
      },
    ],
    [{ type: "aggregate", groupBy: key, aggregations: of("distinct", "last") }],
    [
      { type: "fill", columns: key },
      { type: "distinct", columns: key },
    ],
    [{ type: "fill-periods", partitionBy: key, column: "day", period: "day" }],
    [{ type: "sessionize", partitionBy: key, column: "day", gap: { amount: 1, unit: "day" }, name: "visit" }],
    [
      {
        type: "check",
        rules: [{ condition: `${field} > 1`, message: "low" }],
        correlationKey: key,
        withdrawFrom: "table1",
        failRun: true,
      },
    ],
    [
      { type: "unpivot", columns: key },
      { type: "select", columns: [{ column: "value" }] },
    ],
    [{ type: "recode", column: name, map: Array.from({ length: 50 }, (_, from) => ({ from, to: `v${from}` })) }],
    [{ type: "pivot", groupBy: key, namesFrom: name, valuesFrom: name, function: "sum", names: [1, 2] }],
    [{ ...self("table1"), kind: "full", on: [pair] }],
    [{ ...self("table1"), kind: "left", asOf: pair }],
  ].map((nodes) => [source, ...nodes]);
}

async function resultsOf(name) {
  const jobs = job(name);
  return Promise.all([
    ...jobs.map((nodes) => rowsOf(nodes)),
    probeOf(jobs.at(-2), "join1"),
    probeOf(jobs.at(-1), "join1"),
  ]);
}

const expected = await resultsOf("plain");

test.each(NAMES)("a column named %s is like any other", async (name) => {
  expect(await resultsOf(name)).toEqual(expected);
});
