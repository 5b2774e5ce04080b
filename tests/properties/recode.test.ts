import fc from "fast-check";
import { expect, test } from "vitest";
import { LONGEST_CASE } from "../../nodes/recode/value-map.ts";
import { compare } from "../reference/order.ts";
import { recode } from "../reference/recode.ts";
import { preview } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { plain, SCALE, seed } from "./agreement.ts";
import { COLUMNS, maybe, NUMERIC, oneOf, tables, TEMPORAL } from "./arbitraries.ts";

const labels = oneOf("x", "y", "", "it's", "É", null);

/** Values that no table has, to make a map long enough to be joined. */
const STRANGERS = {
  text: (index) => `far ${index}`,
  whole: (index) => 1000 + index,
  exact: (index) => 1000 + index,
  float: (index) => 1000.5 + index,
  day: (index) => `${2100 + index}-01-01`,
  moment: (index) => `${2100 + index}-01-01T00:00:00`,
};

/** A table, and a node whose `settings` are drawn from the distinct values of its column, in ascending order. */
const cases = (column, settings) =>
  tables().chain((input) => {
    const values = [...new Set(input.rows.map((row) => row[column]))].filter((value) => value !== null).sort(compare);
    const node = fc.record({
      name: maybe(oneOf("new", column)),
      // Trino refuses to write a float as text.
      otherwise: column === "float" ? labels : maybe(labels),
      ...settings(values),
    });
    return node.map((drawn) => [input, { type: "recode", column, ...drawn }]);
  });

const labelled = (key, values) =>
  values.chain((chosen) => fc.tuple(...chosen.map((value) => labels.map((to) => ({ [key]: value, to })))));

async function agrees([input, node]) {
  const { columns, rows } = await preview([table(input.types, input.rows.map(Object.values)), node]);
  const expected = recode(input, node);
  expect(columns.map(({ name, type }) => [name, type.kind])).toEqual(Object.entries(expected.types));
  expect(rows.map((row) => row.map((cell, index) => plain(cell, columns[index].type)))).toEqual(
    expected.rows.map((row) => columns.map(({ name, type }) => plain(row[name], type))),
  );
}

const check = (arbitrary) =>
  fc.assert(fc.asyncProperty(arbitrary, agrees), { seed: seed(), numRuns: Math.ceil(6 * SCALE) });

test.each(COLUMNS)("a map of %s", (column) => {
  const far = Array.from({ length: column in STRANGERS ? LONGEST_CASE + 1 : 0 }, (_, index) =>
    STRANGERS[column](index),
  );
  const froms = (values) => fc.tuple(fc.shuffledSubarray(values), oneOf([], far)).map((parts) => parts.flat());
  return check(cases(column, (values) => ({ map: labelled("from", froms(values)) })));
});

test.each([...NUMERIC, ...TEMPORAL])("bands of %s", (column) => {
  // On the values themselves, and just beside them.
  const beside = (value) => (NUMERIC.includes(column) ? Number((value - 0.005).toFixed(3)) : value.slice(0, 10));
  function bounds(values) {
    const all = [...values, STRANGERS[column](0)];
    return oneOf(all, [...new Set(all.map(beside))]).chain((chosen) => fc.subarray(chosen, { minLength: 1 }));
  }
  return check(cases(column, (values) => ({ bands: labelled("upTo", bounds(values)) })));
});
