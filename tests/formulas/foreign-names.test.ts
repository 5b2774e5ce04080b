import { expect, test } from "vitest";
import { FORMULA_FUNCTIONS } from "../../engine/formula/functions/all.ts";
import { EQUIVALENTS } from "../../engine/formula/functions/foreign-names.ts";
import { foreignCompletions } from "../../nodes/shared/formula/foreign-completions.ts";
import { problemsOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { mistakesIn } from "./evaluating.ts";

const WORDS = {
  text: "text part a b",
  integer: "n start y m d h s",
  number: "x low high",
  boolean: "condition",
  date: "date earlier later",
  timestamp: "timestamp",
};

test("every formula that is advised is valid, and no name hides one of Mullion's", async () => {
  const types = Object.entries(WORDS).flatMap(([type, names]) => names.split(" ").map((name) => [name, type]));
  const columns = [...EQUIVALENTS].map(([name, { formula }]) => ({ name: `for ${name}`, expression: formula }));
  expect(await problemsOf([table(Object.fromEntries(types)), { type: "formula", columns }])).toEqual([]);
  expect([...EQUIVALENTS.keys()].filter((name) => FORMULA_FUNCTIONS.has(name))).toEqual([]);
});

test.each([
  ["EOMONTH(day, 0)", '1, there is no function "EOMONTH"; write last_day(date), or last_day(date_add('],
  ["IsNull(gap)", "write x is null, or coalesce(x, 0)"],
  ["len(word)", "write length(text)."],
  ["DateTimeAdd(day, 1, 'days')", "the period comes first, and the date last"],
  ["vlookup(word, n, 2)", "use a Join node"],
  ["max(n, gap)", "write greatest(…)"],
  ["max(n)", "use a Window or an Aggregate node"],
  ["days(n)", "seconds(…) / 86400"],
  ["AND(flag, n > 1)", "between conditions"],
  ["Null()", "without brackets"],
  ["IF flag THEN 1 ELSE 2 ENDIF", "case when"],
])("%s", async (formula, advice) => {
  expect(await mistakesIn(formula)).toEqual([expect.stringContaining(advice)]);
});

test("a formula that does not parse still has its functions named, each once", async () => {
  expect(await mistakesIn(`DATEDIF(day, at, "Y") + datedif(day, at, "len(") + 'mid('`)).toEqual([
    expect.stringContaining("18, put text in 'single quotes'"),
    expect.stringContaining('1, there is no function "DATEDIF"; write years_between('),
  ]);
});

test("completion offers a formula by another tool's name, unless Mullion's own begins alike", () => {
  const offered = (typed) => foreignCompletions(typed).map(({ label, detail }) => `${label} ${detail}`);
  expect(["EOM", "eo", "len"].map(offered)).toEqual([["eomonth → last_day(date)"], [], []]);
});
