import { describe, expect, test } from "vitest";
import { columnsOf, explanationOf, linesOf, preview, probeOf, problemsOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, projectOf, table } from "../../tests/support/projects.ts";
import { percentage } from "./counts.ts";
import { likelyActor, likelyEvent, stepsFor } from "./starting-points.ts";

const eventsOf = (...lines) =>
  table(
    { who: "text", day: "date", what: "text" },
    lines.map((line) => {
      const [who, day, what] = line.split(" ").map((word) => (word === "-" ? null : word));
      return [who, day && `2025-03-${day}`, what];
    }),
  );
const events = eventsOf(
  "bob 01 help",
  "ann 01 view",
  "ann 10 view",
  "ann 12 cart",
  "ann 12 pay",
  "Bob 02 view",
  "Bob 04 pay",
  "Bob 04 cart",
  "cy 05 cart",
  "- 06 view",
  "- 14 cart",
);
const stepsOf = (...names) => names.map((name) => ({ name, condition: `what = '${name}'` }));
const funnel = (settings) => ({
  type: "funnel",
  partitionBy: ["who"],
  time: "day",
  steps: stepsOf("view", "cart", "pay"),
  within: { amount: 1, unit: "week" },
  ...settings,
});
const anyRows = (count) => Array.from({ length: count }, (_, index) => ({ name: `s${index}`, condition: "true" }));
const overX = (settings) => funnel({ partitionBy: [], time: "x", steps: anyRows(2), ...settings });
const shortLines = async (...nodes) => (await linesOf(nodes)).map((line) => line.replaceAll("2025-03-", ""));

describe("rows", () => {
  test.each([
    ["the furthest attempt", {}, ["ann 10 12 12 3", "Bob 02 04 - 2", "- 06 - - 1"]],
    ["the first attempt", { attempt: "first" }, ["ann 01 - - 1", "Bob 02 04 - 2", "- 06 - - 1"]],
    ["no time limit", { within: undefined }, ["ann 01 12 12 3", "Bob 02 04 - 2", "- 06 14 - 2"]],
    [
      "a place and a spelling from a row of no step",
      { ignoreCase: true },
      ["bob 02 04 - 2", "ann 10 12 12 3", "- 06 - - 1"],
    ],
  ])("%s", async (_, settings, expected) => {
    expect(await shortLines(events, funnel(settings))).toEqual(["who view cart pay reached", ...expected]);
  });

  test("one step", async () => {
    expect(await shortLines(events, funnel({ steps: stepsOf("cart") }))).toEqual([
      "who cart reached",
      "ann 12 1",
      "Bob 04 1",
      "cy 05 1",
      "- 14 1",
    ]);
  });

  test("ten steps with one condition take ten rows", async () => {
    const times = [20, 7, 1, 8, 8, 9, 10, 11, 12, 13, 14, 15];
    expect(await linesOf([column("integer", times), overX({ steps: anyRows(10), within: { amount: 8 } })])).toContain(
      "7 8 8 9 10 11 12 13 14 15 10",
    );
  });

  test.each([
    ["timestamp", ["2025-03-01T09:00:00", "2025-03-01T09:06:00", "2025-03-01T09:06:00.000001"], 0.1, "hour"],
    ["duration", ["-00:10:00", "00:20:00", "00:20:01"], 30, "minute"],
    ["decimal", ["0.1", "0.4", "0.5"], 0.3, undefined],
  ])("the limit is included, and exact, for a %s", async (type, times, amount, unit) => {
    expect(await rowsOf([column(type, times), overX({ steps: anyRows(3), within: { amount, unit } })])).toEqual([
      [times[0], times[1], null, "2"],
    ]);
  });

  test("the longest of limits does not overflow", async () => {
    const days = ["0001-01-01", "9999-12-31"];
    expect(await rowsOf([column("date", days), overX({ within: { amount: 1e30, unit: "week" } })])).toEqual([
      [...days, "2"],
    ]);
  });

  test("there are none without a first step, even with no partition", async () => {
    expect(await rowsOf([emptied(events), funnel({ partitionBy: [] })])).toEqual([]);
    expect(await rowsOf([events, funnel({ partitionBy: [], steps: stepsOf("refund", "view") })])).toEqual([]);
  });

  test("a row without a time is in no attempt, with a warning", async () => {
    const { rows, warnings } = await preview([eventsOf("a 01 view", "a - help", "a - cart", "b - view"), funnel()]);
    expect(rows).toEqual([["a", "2025-03-01", null, null, "1"]]);
    expect(warnings.map(({ message }) => message)).toEqual([
      '"day" is null in rows 3 and 4, so the step that is met there is in no attempt.',
    ]);
  });

  test("rows without a key make one partition, with a warning", async () => {
    const { rows, warnings } = await preview([eventsOf("- 01 view", "- 02 help", "- 03 cart"), funnel()]);
    expect(rows).toEqual([[null, "2025-03-01", "2025-03-03", null, "2"]]);
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('"who" is null in rows 1 and 3.')]);
  });

  test("a step may have any name that no key has, and the count gives way", async () => {
    const steps = ["day", "Reached", "row"].map((name) => ({ name, condition: "true" }));
    expect(await columnsOf([events, funnel({ steps })])).toEqual([
      "who text",
      "day date",
      "Reached date",
      "row date",
      "reached_2 integer",
    ]);
  });

  test("a condition may hold a parameter", async () => {
    const project = projectOf([events, funnel({ steps: [{ name: "goal", condition: "what = $goal" }] })], {
      parameters: [{ name: "goal", type: "text", default: "help" }],
    });
    expect(await rowsOf(project)).toEqual([["bob", "2025-03-01", "1"]]);
  });

  test("a total row is no event, unless the user says so", async () => {
    const totalled = {
      type: "aggregate",
      groupBy: ["what"],
      aggregations: [{ name: "x", function: "max", column: "day" }],
      totals: "grand",
    };
    const nodes = (totalRows) => [eventsOf("a 01 view"), totalled, overX({ totalRows })];
    expect((await preview(nodes())).warnings.map(({ path }) => path)).toEqual(["totalRows"]);
    expect([await rowsOf(nodes("drop")), await rowsOf(nodes("keep"))].map(([row]) => row.at(-1))).toEqual(["1", "2"]);
  });
});

describe("explanations", () => {
  test.each([
    [
      {},
      1,
      "view",
      'The attempt began with "view" on 2025-03-10. It is attempt 2 of 2, and got further than any other.',
      "3",
    ],
    [{}, 1, "pay", 'The first "pay" after "cart" came on 2025-03-12 too, and is later in the input.', "3 4 5"],
    [
      { ignoreCase: true },
      1,
      "cart",
      'The first "cart" after "view" came on 2025-03-04, 2 days after the attempt began.',
      "6 8",
    ],
    [{}, 2, "pay", 'Null, because no row after "cart" on 2025-03-04 meets "pay".', "6 8"],
    [
      {},
      3,
      "pay",
      'Null, because the attempt stopped before "cart": the next "cart" came too late, on 2025-03-14, 8 days after the attempt began, and the limit is 1 week.',
      "10 11",
    ],
    [
      { within: undefined },
      1,
      "reached",
      "Reached every step, the last on 2025-03-12, 11 days after the attempt began. It is attempt 1 of 2, the earliest of the 2 that got furthest.",
      "2 4 5",
    ],
    [
      { attempt: "first" },
      1,
      "reached",
      'Reached 1 of 3 steps: the next "cart" came too late, on 2025-03-12, 11 days after the attempt began, and the limit is 1 week. It is the first of 2 attempts; a later one reached "pay".',
      "2 4",
    ],
  ])("%j, row %d, %s", async (settings, row, name, sentence, rows) => {
    expect(await explanationOf([events, funnel(settings)], "funnel1", row, name)).toEqual([sentence, `Input ${rows}`]);
  });

  test.each([
    [
      "timestamp",
      ["2025-03-01T09:00:00", "2025-03-01T10:00:00.5"],
      { amount: 1, unit: "hour" },
      "at 2025-03-01 10:00:00.5, over 1 hour after the attempt began, and the limit is 1 hour",
    ],
    ["integer", [3, 9], { amount: 5 }, "at 9, when the attempt had begun at 3, and the limit is 5"],
  ])("a %s that is just too late", async (type, times, within, expected) => {
    const [sentence] = await explanationOf([column(type, times), overX({ within })], "funnel1", 1, "s1");
    expect(sentence).toBe(`Null, because the next "s1" came too late, ${expected}.`);
  });
});

test.each([
  [{ time: undefined, steps: [] }, ["time: Choose a column.", "steps: Add at least one step."]],
  [{ time: "what" }, ['time: "what" is text, but this needs numbers, dates, timestamps or durations.']],
  [
    { within: { amount: -1 } },
    [
      "within.amount: The time limit must be 0 or more, not -1.",
      "within.unit: Choose what the time limit is counted in.",
    ],
  ],
  [
    { within: { amount: 2, unit: "month" } },
    [
      "within.unit: A month has no one length, so some attempts would get longer than others; count in weeks or less, such as 61 days.",
    ],
  ],
  [
    { steps: [...stepsOf("WHO", "view", "View"), {}] },
    [
      'steps.0.name: "WHO" clashes with the input column "who"; choose another name.',
      'steps.2.name: "View" clashes with another column here, "view"; choose another name.',
      "steps.3.name: Name the column.",
      "steps.3.condition: Give a condition.",
    ],
  ],
])("problems: %j", async (settings, expected) => {
  expect(await problemsOf([events, funnel(settings)])).toEqual(expected);
});

test("numbers have no unit", async () => {
  expect(await problemsOf([column("integer", [1]), overX()])).toEqual([
    'within.unit: "x" holds numbers, not times, so `within` must be an amount without a unit.',
  ]);
});

describe("the form", () => {
  test("counts the steps before the first unfinished one, named or not", async () => {
    const steps = [{ condition: "what = 'view'" }, ...stepsOf("cart"), { condition: "what = []" }, ...stepsOf("pay")];
    expect(await probeOf([events, funnel({ steps })], "funnel1")).toEqual([["3", "2"]]);
  });

  test("rounds no share to none or all", () => {
    expect([0, 1, 3333, 9999, 10_000].map((part) => percentage(part, 10_000))).toEqual([
      "0%",
      "<0.1%",
      "33.3%",
      ">99.9%",
      "100%",
    ]);
  });

  const columns = ["event_id", "user_agent", "userId", "event name"].map((name) => ({ name, type: { kind: "text" } }));

  test("finds who did what", () => {
    expect([likelyActor(columns).name, likelyEvent(columns).name]).toEqual(["userId", "event name"]);
  });

  test("makes a step of any value", () => {
    expect(stepsFor(["it's", "$5", "userid", ""], columns[3], columns, ["userId"])).toEqual([
      { name: "it's", condition: "[event name] = 'it''s'" },
      { name: "$5", condition: "[event name] = '$5'" },
      { name: "userid_2", condition: "[event name] = 'userid'" },
      { name: "step", condition: "[event name] = ''" },
    ]);
  });
});

test("descriptions", () => {
  expect(descriptionsOf(funnel())).toEqual([
    "view → cart → pay within 1 week for each who",
    "Funnel of 3 steps; 1 partition column",
  ]);
  expect(descriptionsOf(overX({ steps: anyRows(10), within: undefined, attempt: "first" }))[0]).toBe(
    "s0 → 8 steps → s9 at the first attempt",
  );
});
