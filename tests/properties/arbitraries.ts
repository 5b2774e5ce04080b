// Few distinct values, so that ties are common. Floats are quarters, which add exactly; decimals are cents, which as floats would not.
import fc from "fast-check";
import { CONDITIONS } from "../reference/conditions.ts";
import { WEEKDAYS } from "../reference/frames.ts";
import { LOGICAL } from "../reference/functions.ts";

export const oneOf = (...values) => fc.constantFrom(...values);
export const between = (min, max) => fc.integer({ min, max });
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const quarters = (most) => between(-4 * most, 4 * most).map((count) => count / 4);

const mostly = (usual, ...rare) => fc.oneof({ weight: 3, arbitrary: usual }, { weight: 1, arbitrary: oneOf(...rare) });

const STEPS = { second: 500, minute: 30e3, hour: 1800e3, day: 43_200e3 };
const DAYS = { week: 3, month: 15, quarter: 46, year: 183 };
/** Turns of the year on both sides of 1970, a leap day, and a Monday. */
const ORIGINS = ["1970-01-01", "1900-01-01", "1968-02-29", "2024-01-01", "2021-01-01"].map(Date.parse);

/** Moments about half a period apart, on and beside the periods' edges. */
function moments(origin, period) {
  const step = STEPS[period] ?? DAYS[period] * 86_400e3;
  return fc
    .tuple(between(-6, 6), oneOf(0, 0, -1, 1))
    .map(([steps, nudge]) => new Date(origin + steps * step + nudge).toISOString().slice(0, -1));
}

const TYPES = {
  text: "text",
  flag: "boolean",
  whole: "integer",
  exact: "decimal",
  float: "number",
  day: "date",
  moment: "timestamp",
};
export const COLUMNS = Object.keys(TYPES);
export const NUMERIC = ["whole", "exact", "float"];
export const TEMPORAL = ["day", "moment"];

/** A value that fits each column. */
export const DEFAULTS = {
  text: "none",
  flag: true,
  whole: 99,
  exact: -7,
  float: 0.5,
  day: "2000-01-01",
  moment: "2000-01-01T12:00:00",
};

/** Tables whose dates are spread over a few of these periods. */
export const tables = (period = "day", maxLength = 16) =>
  oneOf(...ORIGINS).chain((origin) => {
    const values = {
      // The last two sort one way by code point and the other way in UTF-16.
      text: mostly(oneOf("a", "A", "B", "", "\uFF5E", "😀"), "Σ", "ς", "É", "e\u0301"),
      flag: fc.boolean(),
      whole: mostly(between(-3, 3), 4_000_000_000_001, -3_000_000_000_002),
      exact: mostly(oneOf(0, 0.1, 0.2, 0.3, -0.1, -0.3, 1.1, 2.2, 3.3, -3.3), 0.07, 19.99, -1234567.89),
      float: quarters(2),
      day: moments(origin, period).map((moment) => moment.slice(0, 10)),
      moment: moments(origin, period),
    };
    const row = fc.record(Object.fromEntries(COLUMNS.map((name) => [name, fc.option(values[name], { freq: 5 })])));
    return fc.array(row, { maxLength, size: "max" }).map((rows) => ({
      types: { id: "integer", ...TYPES },
      rows: rows.map((each, id) => ({ id, ...each })),
    }));
  });

const sortKey = (columns) =>
  fc.record({
    column: oneOf(...columns),
    direction: maybe(oneOf("asc", "desc")),
    nulls: maybe(oneOf("first", "last")),
  });

export const sorts = (minLength = 0) =>
  fc.uniqueArray(sortKey(COLUMNS), { minLength, maxLength: 2, selector: ({ column }) => column });
export const sortOnOne = (columns) => fc.tuple(sortKey(columns));
export const keys = fc.oneof(fc.constant([]), fc.shuffledSubarray(["flag", "text", "whole"], { maxLength: 2 }));

export const ignoreCase = maybe(fc.boolean());
const conditions = oneOf(...Object.keys(CONDITIONS));
export const calendars = fc.record({ weekStart: maybe(oneOf(...WEEKDAYS)), yearStart: maybe(between(1, 12)) });

export const windowing = (sortBy) => ({
  ignoreCase,
  resetWhen: fc.oneof(fc.constant(undefined), maybe(conditions)),
  partitionBy: keys,
  sortBy,
  rowOrder: maybe(oneOf("input", "window")),
  place: maybe(oneOf("end", "beside")),
});

export function frames(unit) {
  const offset = unit === "values" ? mostly(quarters(3), 0.1, -0.2, 2.2) : between(-3, 3);
  const isOpen = oneOf(false, false, true);
  return fc.tuple(offset, offset, isOpen, isOpen, maybe(fc.boolean())).map(([a, b, start, end, excludeCurrent]) => ({
    unit,
    from: start ? "start" : Math.min(a, b),
    to: end ? "end" : Math.max(a, b),
    excludeCurrent,
  }));
}

/** Settings that have a `column`, with or without a `default` that fits it. */
export const withDefault = (settings) =>
  fc.tuple(settings, fc.boolean()).map(([each, has]) => (has ? { ...each, default: DEFAULTS[each.column] } : each));

/** One of each, named apart. */
export const named = (arbitraries) =>
  fc.tuple(...arbitraries).map((items) => items.map((item, index) => ({ name: `new${index}`, ...item })));

const ARITHMETIC = ["sum", "avg", "median", "stddev", "variance", "percentile", "share"];
export const ignoreNulls = maybe(fc.boolean());
export const anyColumn = oneOf(...COLUMNS);

const OWN_SETTINGS = {
  count: { column: maybe(anyColumn) },
  percentile: { p: oneOf(0, 0.1, 0.25, 0.9, 1) },
  first: { ignoreNulls },
  last: { ignoreNulls },
  nth: { ignoreNulls, n: between(1, 3) },
};

export const framed = (name, frame) =>
  fc.record({
    function: fc.constant(name),
    ...(name in LOGICAL
      ? { condition: conditions }
      : { column: ARITHMETIC.includes(name) ? oneOf(...NUMERIC) : anyColumn }),
    where: maybe(conditions),
    frame,
    minValues: oneOf(undefined, undefined, undefined, 0, 1, 2, 3),
    ...OWN_SETTINGS[name],
  });
