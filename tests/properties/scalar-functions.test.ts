// Each test is one query on a few hundred rows, since Trino is slow to plan and quick to compute.
import fc from "fast-check";
import { expect, test } from "vitest";
import * as reference from "../reference/scalar-functions.ts";
import { rowsOf } from "../support/engine.ts";
import { projectOf, table } from "../support/projects.ts";
import { SCALE, seed } from "./agreement.ts";

const drawn = (...arbitraries) =>
  fc.sample(fc.tuple(...arbitraries.map((each) => fc.option(each, { freq: 20 }))), {
    seed: seed(),
    numRuns: Math.ceil(400 * SCALE),
  });

/** `formulas` gives each one's reference, which takes as many of a row's values as it has parameters. */
async function expectAgreement(types, rows, formulas, calendar = {}) {
  const columns = Object.keys(formulas).map((expression, index) => ({ name: `new${index}`, expression }));
  const found = await rowsOf(projectOf([table(types, rows), { type: "formula", columns }], { calendar }));
  Object.entries(formulas).forEach(([expression, compute], index) => {
    const wanted = (row) => (row.slice(0, compute.length).includes(null) ? null : compute(...row));
    expect(
      found.map((cells, at) => [...rows[at], cells[rows[at].length + index]]),
      expression,
    ).toEqual(rows.map((row) => [...row, wanted(row)?.toString() ?? null]));
  });
}

const texts = (letters, maxLength) => fc.string({ unit: fc.constantFrom(...letters), maxLength, size: "max" });
const run = (from, length) => String.fromCodePoint(...Array.from({ length }, (_, index) => from + index));

// The columns are named as the SQL's own variables are.
test("similarity and position count characters", () => {
  const words = fc.oneof(texts("abc", 6), texts("abéè😀東\n", 6));
  const long = run(0x4e00, 140);
  const manyLetters = [
    [long, `${long.slice(3, 70)}x${long.slice(71)}yz`],
    [long.slice(0, 125), [...long.slice(0, 125)].reverse().join("")],
    [`a${long.slice(0, 126)}`, `${long.slice(0, 126)}b`],
  ];
  return expectAgreement({ item: "text", place: "text" }, [["", ""], ...manyLetters, ...drawn(words, words)], {
    "similarity(item, place)": reference.similarity,
    "position(item, place)": reference.position,
    "concat(item, null, '-', place)": (...row) => row.join("-"),
  });
});

test("proper and unaccent know words and letters beyond ASCII", () => {
  const words = fc.oneof(texts("aB' ", 9), texts("aBéÖŁøжЙ1'’ -_.–😀東\n\u0301", 9), texts("eÉǿάйがहिं한\u0308 ", 6));
  const alphabets = [run(0xc0, 0x180 - 0xc0), run(0x1cd, 0x53), run(0x1e00, 0x100), run(0x386, 0x49)];
  return Promise.all([
    expectAgreement({ word: "text" }, drawn(words), { "proper(word)": reference.proper }),
    expectAgreement({ word: "text" }, [...alphabets.map((each) => [each]), ...drawn(words)], {
      "unaccent(word)": reference.unaccent,
    }),
  ]);
});

const withPlaces = (whole, places) => {
  const digits = String(whole < 0n ? -whole : whole).padStart(places + 1, "0");
  return `${whole < 0n ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
};
/** Many end in 5, and so lie on a half. */
const amounts = (most) =>
  fc.oneof(
    fc.bigInt(-1200n, 1200n).map((n) => n * 5n),
    fc.bigInt(-most, most),
    fc.bigInt(999_990n, 999_999n),
  );

test.each([
  ["integer", amounts(2n ** 62n).map(String)],
  ["decimal", amounts(10n ** 36n).map((n) => withPlaces(n, 3))],
  ["number", amounts(10n ** 13n).map((n) => withPlaces(n, 3))],
])("format_number and sign of a column of type %s", (type, values) =>
  expectAgreement({ x: type }, drawn(values), {
    ...Object.fromEntries([-2, 0, 2, 7].map((n) => [`format_number(x, ${n})`, (x) => reference.formatNumber(x, n)])),
    "sign(x)": (x) => Math.sign(x) + 0,
  }),
);

test("make_date gives only real dates", () => {
  const years = fc.constantFrom(-1, 0, 1, 1900, 1969, 2000, 2024, 2025, 9999, 10_000, 2 ** 52);
  const days = fc.oneof(fc.integer({ min: 27, max: 32 }), fc.constantFrom(-1, 0, 1, 366, 2 ** 40));
  const months = fc.oneof(fc.integer({ min: 0, max: 13 }), fc.constant(2));
  return expectAgreement({ y: "integer", m: "integer", d: "integer" }, drawn(years, months, days), {
    "make_date(y, m, d)": reference.makeDate,
  });
});

const dates = fc
  .tuple(
    fc.constantFrom(1900, 1968, 1969, 1970, 2000, 2023, 2024, 2025),
    fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constantFrom(1, 2, 3)),
    fc.constantFrom(1, 15, 28, 29, 30, 31),
  )
  .map((parts) => reference.makeDate(...parts))
  .filter(Boolean);
const times = fc.constantFrom("00:00:00", "08:30:15.5", "23:59:59.999999");

test.each([1, 4, 12])("spans and parts of dates, in a year that starts in month %i", (yearStart) =>
  expectAgreement(
    { at: "timestamp", day: "date" },
    drawn(
      fc.tuple(dates, times).map((parts) => parts.join("T")),
      dates,
    ),
    {
      "months_between(at, day)": reference.monthsBetween,
      "years_between(day, at)": (at, day) => reference.yearsBetween(day, at),
      "last_day(at)": reference.lastDay,
      "second(at)": (at) => Number(at.slice(17, 19)),
      "fiscal_year(at)": (at) => reference.fiscal(at, yearStart)[0],
      "fiscal_quarter(at)": (at) => reference.fiscal(at, yearStart)[1],
    },
    { yearStart },
  ),
);

test("from_zone takes a repeated time for the later one, and a skipped time by the clock before the change", () => {
  const changes = [
    ["Europe/Berlin", "2025-03-30T02:00", 60, 120],
    ["Europe/Berlin", "2025-10-26T03:00", 120, 60],
    ["America/New_York", "2025-03-09T02:00", -300, -240],
    ["America/New_York", "2025-11-02T02:00", -240, -300],
    ["Australia/Lord_Howe", "2025-04-06T02:00", 660, 630],
    ["Australia/Lord_Howe", "2025-10-05T02:00", 630, 660],
  ];
  const later = (moment, minutes) => new Date(Date.parse(`${moment}Z`) + minutes * 60_000).toISOString().slice(0, 23);
  const rows = changes.flatMap(([, at], index) =>
    [-1500, -61, -60, -30, -1, 0, 29, 30, 59, 60, 1500].map((n) => [later(`${at}:00.125`, n), index]),
  );
  const zones = changes.map(([zone], index) => `when ${index} then from_zone(at, '${zone}')`);
  return expectAgreement({ at: "timestamp", change: "integer" }, rows, {
    [`case change ${zones.join(" ")} end`]: (local, index) => {
      const [, at, before, after] = changes[index];
      return later(local, local >= later(at, after - before) ? -after : -before);
    },
  });
});
