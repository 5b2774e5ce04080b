import { expect, test } from "vitest";
import { DEEPEST_FORMULA } from "../../engine/formula/syntax.ts";
import { lastColumnOf } from "../support/engine.ts";
import { column, table } from "../support/projects.ts";
import { computing, mistakesIn, typeOf, valueOf } from "./evaluating.ts";

test.each([
  ["proper('o''NEIL-smith''s 2ND')", "O'Neil-Smith's 2nd"],
  ["proper('ÉMILE d’arcy, İZMIR, we''LL')", "Émile D’Arcy, İzmir, We'll"],
  ["unaccent('Ørsted, Straße, й, Αθήνα')", "Orsted, Straße, й, Αθηνα"],
  ["similarity('ab', 'ba')", "0"],
  ["similarity('abcdefghij', 'a')", "0.1"],
  ["concat(null, gap)", ""],
  ["concat(n, price, day, flag)", "72.502025-03-14true"],
  ["format_number(-0.004, 2)", "0.00"],
  ["format_number(-x * 0, 1)", "0.0"],
  ["format_number(x * 2.01, 2)", "1.01"],
  ["format_number(-9223372036854775807, $least)", "-9,223,372,036,854,775,807.00000"],
  ["format_number(x * 2e22, 20)", "10,000,000,000,000,000,000,000.00000000000000000000"],
  ["format_number(x * 2e40, 2)", "1e+40"],
  ["format_number(exp(1000), 2)", "Infinity"],
  ["sign(exp(1000))", "1"],
  ["sign(exp(1000) - exp(1000))", null],
  ["sign(-duration '00:01')", "-1"],
  ["log10(0)", null],
  ["log10(-x)", null],
  ["log10(0.001)", "-3"],
  ["second(day)", "0"],
  ["second(-duration '01:02:03.9')", "-3"],
  ["last_day(date '9999-12-01')", "9999-12-31"],
  ["years_between(date '2000-02-29', date '2025-02-28')", "24"],
  ["months_between('2025-01-31', '2025-02-28')", "0"],
  ["from_zone(day, 'Asia/Kolkata')", "2025-03-13T18:30:00"],
  ["try_parse_date('14.3.2025 8:30', '%d.%m.%Y %H:%M')", "2025-03-14T08:30:00"],
  ["coalesce(try_parse_date('3/14/2025', '%d/%m/%Y'), try_parse_date('3/14/2025', '%m/%d/%Y'))", "2025-03-14"],
])("%s", async (formula, value) => {
  expect(await valueOf(formula)).toBe(value);
});

test.each([
  ["sign(x)", "integer"],
  ["last_day(at)", "date"],
  ["try_parse_date(word, '%Y')", "date"],
  ["similarity(word, null)", "number"],
])("%s has the type %s", async (formula, type) => {
  expect(await typeOf(formula)).toBe(type);
});

test.each([
  ["format_number(x, n)", "18, format_number needs a fixed number of places"],
  ["format_number(x, 21)", "at most 20"],
  ["make_date(2025, 1.5, 1)", "needs a whole number"],
  ["from_zone(at, 'Mars')", "is not a time zone"],
  ["try_parse_date(word, '%d/%M/%Y')", "write %m for the month"],
])("%s is a mistake", async (formula, message) => {
  expect(await mistakesIn(formula)).toEqual([expect.stringContaining(message)]);
});

test("a column may have a function's name, or be called this", async () => {
  const input = table({ position: "integer", second: "integer", sign: "integer", this: "integer" }, [[1, 20, -3, 400]]);
  expect(await valueOf("position + second + sign * sign(sign) + this", input)).toBe("424");
});

test("similarity takes long texts with many different letters", async () => {
  const long = String.fromCodePoint(...Array.from({ length: 500 }, (_, index) => 0x4e00 + index));
  expect(await lastColumnOf(computing("similarity(x, substring(x, 51))", column("text", [long])))).toEqual(["0.9"]);
});

// Each repeats an argument in its SQL, which must not double the query at every level.
test.each([
  ["unaccent(proper(@))", "word", 2],
  ["sign(@)", "x", 1],
  ["length(format_number(@ / 1, 2))", "n", 3],
  ["similarity(word, left(word, sign(@)))", "x", 3],
  ["months_between(make_date(2025, 1, @), day)", "n", 2],
])("%s runs when it is nested deeply", async (template, core, levels) => {
  const depth = Math.floor(DEEPEST_FORMULA / 3 / levels);
  const formula = Array.from({ length: depth }).reduce((inner) => template.replace("@", inner), core);
  expect(await valueOf(formula)).not.toBeNull();
});
