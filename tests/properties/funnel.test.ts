// Funnel's rows, its form's counts and its explanations' rows, against the reference.
import fc from "fast-check";
import { expect, test } from "vitest";
import { funnel } from "../reference/funnel.ts";
import { explanationOf, preview, probeOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { plain, SCALE, seed } from "./agreement.ts";
import { between, ignoreCase, maybe, oneOf } from "./arbitraries.ts";

const CONDITIONS = {
  "kind = 0": ({ kind }) => kind === 0,
  "kind = 1": ({ kind }) => kind === 1,
  "kind = 2": ({ kind }) => kind === 2,
  "kind <> 1": ({ kind }) => kind !== null && kind !== 1,
  true: () => true,
};

const afterEpoch = (milliseconds) => new Date(milliseconds).toISOString().slice(0, -1);
const limits = (unit, ...amounts) => fc.record({ amount: oneOf(...amounts), unit: fc.constant(unit) });

/** For each type, the time so many ticks from zero, and limits of a few ticks. */
const TIMES = {
  date: [
    (ticks) => afterEpoch(ticks * 86_400e3).slice(0, 10),
    fc.oneof(limits("day", 0, 1, 2.5, 4), limits("hour", 47, 48), limits("week", 1)),
  ],
  timestamp: [
    (ticks) => afterEpoch(ticks * 7500),
    fc.oneof(limits("second", 0, 7.5, 14.999, 30), limits("minute", 0.25, 1)),
  ],
  integer: [(ticks) => ticks, limits(undefined, 0, 1, 2.5, 4)],
  decimal: [(ticks) => ticks / 10, limits(undefined, 0.1, 0.25, 0.3)],
  number: [(ticks) => ticks / 4, limits(undefined, 0.25, 0.6, 1)],
};

function cases(type) {
  const [timeAt, within] = TIMES[type];
  const row = fc.record({
    who: oneOf("a", "a", "A", null),
    flag: oneOf(true, true, true, null),
    at: fc.option(between(-5, 5).map(timeAt), { freq: 10 }),
    kind: fc.option(between(0, 2), { freq: 10 }),
  });
  const conditions = fc.array(oneOf(...Object.keys(CONDITIONS)), { minLength: 1, maxLength: 10, size: "max" });
  const node = fc.record({
    type: fc.constant("funnel"),
    partitionBy: fc.subarray(["who", "flag"]),
    ignoreCase,
    time: fc.constant("at"),
    steps: conditions.map((all) => all.map((condition, index) => ({ name: `step${index}`, condition }))),
    within: fc.option(within, { nil: undefined }),
    attempt: maybe(oneOf("first", "furthest")),
  });
  return fc.tuple(fc.array(row, { maxLength: 40, size: "max" }), node, fc.nat(), fc.nat());
}

async function compare(type, [rows, node, rowChoice, columnChoice]) {
  const { partitionBy, steps } = node;
  const cells = rows.map(({ who, flag, at, kind }) => [who, flag, at, kind]);
  const nodes = [table({ who: "text", flag: "boolean", at: type, kind: "integer" }, cells), node];
  const expected = funnel(rows, node, (condition, row) => CONDITIONS[condition](row));
  const { columns, rows: got } = await preview(nodes);
  const inOneForm = (row) => row.map((value, index) => plain(value, columns[index].type));
  const wanted = expected.map(({ first, taken }) => [
    ...partitionBy.map((name) => first[name]),
    ...steps.map((_, step) => taken[step]?.at ?? null),
    taken.length,
  ]);
  expect(got.map(inOneForm)).toEqual(wanted.map(inOneForm));

  const counts = steps.map((_, step) => String(expected.filter(({ taken }) => taken.length > step).length));
  expect(await probeOf(nodes, "funnel1")).toEqual([counts]);
  if (expected.length === 0) return;

  const [place, step] = [rowChoice % expected.length, columnChoice % (steps.length + 1)];
  const { taken, late } = expected[place];
  const behind = step < Math.min(taken.length, steps.length) ? taken.slice(0, step + 1) : taken.concat(late ?? []);
  const [sentence, listed] = await explanationOf(nodes, "funnel1", place + 1, steps[step]?.name ?? "reached");
  expect(listed).toBe(["Input", ...behind.map((row) => rows.indexOf(row) + 1)].join(" "));
  expect(sentence.includes("too late")).toBe(behind.includes(late));
}

test.each(Object.keys(TIMES))("Funnel: with a time that is of type %s", (type) =>
  fc.assert(
    fc.asyncProperty(cases(type), (each) => compare(type, each)),
    { seed: seed(), numRuns: Math.ceil(12 * SCALE) },
  ),
);
