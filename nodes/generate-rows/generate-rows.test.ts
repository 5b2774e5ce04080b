import { expect, test } from "vitest";
import { engine, faultOf, jobOf, lastColumnOf, linesOf, preview, problemsOf } from "../../tests/support/engine.ts";
import { descriptionsOf, projectOf, table } from "../../tests/support/projects.ts";

const generate = (settings) => ({ type: "generate-rows", name: "n", from: "a", to: "b", ...settings });
const ranges = (type, ...rows) => table({ a: type, b: type }, rows);

test("an empty range, or one that lacks an end, keeps its row", async () => {
  const input = ranges("integer", [-1, 4], [3, 2], [5, 5], [null, 1], [1, null]);
  expect(await linesOf([input, generate({ step: 2 })])).toEqual([
    "a b n",
    ...["-1 4 -1", "-1 4 1", "-1 4 3", "3 2 -", "5 5 5", "- 1 -", "1 - -"],
  ]);
});

test("the ends of months do not drift, in either direction", async () => {
  const input = ranges("date", ["2024-01-31", "2024-04-29"]);
  const [forwards, backwards] = [{}, { from: "b + 32", to: "a", step: -2 }];
  expect(await lastColumnOf([input, generate({ period: "month", ...forwards })])).toEqual([
    "2024-01-31",
    "2024-02-29",
    "2024-03-31",
  ]);
  expect(await lastColumnOf([input, generate({ period: "month", ...backwards })])).toEqual([
    "2024-05-31",
    "2024-03-31",
    "2024-01-31",
  ]);
});

test("long integers keep every digit", async () => {
  const input = ranges("integer", ["9223372036854775805", "9223372036854775807"]);
  expect(await lastColumnOf([input, generate({ step: 2 })])).toEqual(["9223372036854775805", "9223372036854775807"]);
});

test.each([
  [{ from: "3", to: "1", step: -1 }, "3", "2", "1"],
  [{ from: "2", to: "1" }, "-"],
  [{ from: "null", to: "1" }, "-"],
  [{ from: "1", to: "floor(5 / 2)" }, "1", "2"],
  [{ from: "'2025-03-05'", to: "date '2025-03-19'", period: "week" }, "2025-03-05", "2025-03-12", "2025-03-19"],
  [{ from: "'2024-02-29'", to: "'2028-02-29'", period: "year", step: 2 }, "2024-02-29", "2026-02-28", "2028-02-29"],
  [
    { from: "'2025-03-01'", to: "'2025-03-02'", period: "hour", step: 20 },
    "2025-03-01T00:00:00",
    "2025-03-01T20:00:00",
  ],
  [{ from: "'2025-03-01'", to: "'2025-03-02T08:00:00'", period: "day" }, "2025-03-01", "2025-03-02"],
  [{ from: "duration '09:00'", to: "'10:10'", period: "minute", step: 30 }, "09:00:00", "09:30:00", "10:00:00"],
  [{ from: "'2025-03-01'", to: "'2026-03-01'", period: "year", step: 2 ** 52 }, "2025-03-01"],
])("without an input: %j", async (settings, ...cells) => {
  expect(await linesOf([generate(settings)])).toEqual(["n", ...cells]);
});

test("a range may be wider than any integer", async () => {
  const node = generate({ from: "-9000000000000000000", to: "9000000000000000000", step: 9e15 });
  const cells = await lastColumnOf([node]);
  expect([cells.length, cells.at(-1)]).toEqual([2001, "9000000000000000000"]);
});

test("a bound may be a parameter, and the calendar does not move the dates", async () => {
  const project = projectOf([generate({ from: "$start", to: "$start + 100", period: "quarter" })], {
    parameters: [{ name: "start", type: "date", default: "2025-01-15" }],
    calendar: { yearStart: 3 },
  });
  expect(await lastColumnOf(project)).toEqual(["2025-01-15", "2025-04-15"]);
});

test("a range that is too long is named before any rows are made", async () => {
  const input = ranges("date", ["2025-01-01", "2025-01-02"], ["2025-01-01", "9999-12-31"]);
  expect(await faultOf(preview([input, generate({ period: "second" })]))).toContain(
    "The range from 2025-01-01 to 9999-12-31 in row 2 would make 251,666,524,801 rows, and the limit is 10,000,000; correct the range, or choose a longer period.",
  );
});

test("so are ranges that are too long together, and they are not counted either", async () => {
  const nodes = [generate({ name: "a", from: "1", to: "20" }), generate({ to: "9000000 + 2 * a" })];
  expect(await faultOf(preview(nodes))).toContain(
    "The ranges would make 180,000,230 rows, and the limit for all together is 100,000,000. The longest is from 20 to 9000040 in row 20;",
  );
  expect(await engine.insights.counts(jobOf(nodes), [{ node: "generate-rows2" }])).toEqual([null]);
});

test.each([
  [{ step: 0 }, "step: A step of 0 would never reach the end; use one such as 1, or -1 to count down."],
  [{ step: 0.5 }, "step: The step must be a whole number, such as 1, not 0.5."],
  [{ name: "A" }, 'name: "A" clashes with the input column "a"; choose another name.'],
  [{ to: undefined }, "to: Write a formula."],
  [
    { to: "b / 2" },
    'to: "b / 2" is a number, but this needs a whole number, a date or a time; make it whole with floor(…) or ceil(…).',
  ],
  [{ to: "today()" }, 'to: "today()" is a date and "a" is an integer, so no range lies between them.'],
  [{ period: "day" }, 'period: "a" is an integer, which has no days; give dates, or count without a period.'],
  [{ from: "today()", to: "today()" }, 'period: "today()" is a date, so choose a period to count in, such as `day`.'],
  [
    { from: "'08:00'", to: "'09:00'", period: "day" },
    `period: "'08:00'" is a duration, which is counted in seconds, minutes or hours.`,
  ],
])("problems: %j", async (settings, problem) => {
  expect(await problemsOf([ranges("integer", [1, 2]), generate(settings)])).toEqual([problem]);
});

test.each([
  [{}, "n from a to b", "Generate a row for each integer in a range"],
  [{ step: -2 }, "n from a to b, in steps of -2", "Generate a row for each integer in a range"],
  [
    { from: "date '2025-01-01'", period: "week", step: 2 },
    "n from 2025-01-01 to b, every 2 weeks",
    "Generate a row for each week in a range",
  ],
])("descriptions: %j", (settings, ...lines) => {
  expect(descriptionsOf(generate(settings))).toEqual(lines);
});
