// Split, Generate Rows and Compare, against the reference.
import fc from "fast-check";
import { expect, test } from "vitest";
import { PERIODS } from "../../schemas/window.ts";
import { compare } from "../reference/compare.ts";
import { rowsOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { agree, plain, SCALE, seed } from "./agreement.ts";
import { between, COLUMNS, maybe, oneOf, tables, TEMPORAL } from "./arbitraries.ts";

const nodes = (type, settings) => fc.record({ type: fc.constant(type), ...settings });
const tablesOf = (types, values) =>
  fc.array(fc.record(values), { maxLength: 16, size: "max" }).map((rows) => ({ types, rows }));

const texts = tablesOf(
  { text: "text", id: "integer" },
  {
    text: fc.option(fc.string({ unit: oneOf(",", ",", ";", " ", "\n", ".", "a", "b", "é", "😀", "'"), maxLength: 12 })),
    id: between(0, 3),
  },
);
const separators = oneOf(
  ...[undefined, " ", ",,", ".", "😀", "'"].map((separator) => ({ separator })),
  ...["[,;]", String.raw`\s+`, " *, *", "^a", "a.?", ",$"].map((separator) => ({ separator, isPattern: true })),
);

test.each([
  ["rows", { positionColumn: maybe(fc.constant("place")) }],
  ["columns", { names: fc.subarray(["a", "b", "c", "d"], { minLength: 1 }) }],
])("Split: into %s", (into, settings) => {
  const node = nodes("split", { column: fc.constant("text"), into: fc.constant(into), ...settings });
  return agree(
    texts,
    fc.tuple(node, separators).map(([own, separator]) => ({ ...own, ...separator })),
    9,
  );
});

const generating = (settings) =>
  nodes("generate-rows", { name: fc.constant("made"), step: maybe(oneOf(1, 2, 5, -1, -3)), ...settings });

test("Generate Rows: integers", () => {
  const bound = fc.option(between(-9, 9));
  const node = generating({ from: fc.constant("a"), to: fc.constant("b") });
  return agree(tablesOf({ a: "integer", b: "integer" }, { a: bound, b: bound }), node, 5);
});

/** A short run takes one period that has a fixed length, and one that has none. */
test.each(SCALE < 1 ? ["hour", "month"] : PERIODS)("Generate Rows: by %s", (period) => {
  // Each row ends where the next begins.
  const ranges = tables(period).map(({ rows }) => ({
    types: { day: "date", moment: "timestamp", end_day: "date", end_moment: "timestamp" },
    rows: rows.slice(1).map(({ day, moment }, index) => ({
      day,
      moment,
      end_day: rows[index].day,
      end_moment: rows[index].moment,
    })),
  }));
  // A day has too many seconds.
  const columns = period === "second" || period === "minute" ? ["moment"] : TEMPORAL;
  const [from, to] = [oneOf(...columns), oneOf(...columns.map((name) => `end_${name}`))];
  return agree(ranges, generating({ from, to, period: fc.constant(period) }), 2);
});

/** New has some of Old's rows and some of its own, in another order, with some values taken from other rows. */
const versions = (names) =>
  tables("day", 10).chain(({ types, rows }) => {
    const only = (values) => Object.fromEntries(["id", ...names].map((name) => [name, values[name]]));
    const borrowed = (row, other, taken) => ({
      ...row,
      ...Object.fromEntries(taken.map((name) => [name, other[name]])),
    });
    const edited = rows.map((row) =>
      fc.tuple(oneOf(...rows), fc.subarray(names, { maxLength: 2 })).map((edit) => borrowed(row, ...edit)),
    );
    return fc
      .tuple(...edited)
      .chain((all) => fc.tuple(fc.subarray(rows), fc.shuffledSubarray(all)))
      .map((sides) => sides.map((side) => ({ types: only(types), rows: side.map(only) })));
  });

/** Trino does not write floats as text. Their tolerance is tested beside the node. */
const WRITABLE = COLUMNS.filter((name) => name !== "float");
const comparing = (keys) =>
  nodes("compare", {
    keys,
    ignore: maybe(fc.subarray(["whole", "day"])),
    tolerance: maybe(oneOf(0, 0.1, 0.2, 1.1, 3)),
  });
const withId = fc.subarray(["text", "flag", "moment"], { maxLength: 2 }).map((names) => [...names, "id"]);

test("Compare: the rows", async () => {
  await agree(versions(WRITABLE), comparing(withId), 6);
  await agree(versions(WRITABLE), comparing(oneOf(["text"], ["moment", "flag"])), 3);
});

test("Compare: the changes", () =>
  fc.assert(
    fc.asyncProperty(versions(WRITABLE), comparing(fc.constant(["id"])), async ([old, fresh], node) => {
      const sources = [old, fresh].map(({ types, rows }) => table(types, rows.map(Object.values)));
      const rows = await rowsOf([...sources, { ...node, inputs: ["table1", "table2"] }], { node: "compare1.changes" });
      const read = ([id, column, ...values]) => {
        const kind = old.types[column];
        return [
          Number(id),
          column,
          ...values.map((value) => plain(value, { kind: kind === "decimal" ? "number" : kind })),
        ];
      };
      const expected = compare(old, node, fresh).rows.flatMap(({ changes }) => changes.map(Object.values));
      expect(rows.map(read)).toEqual(expected.map(read));
    }),
    { seed: seed(), numRuns: Math.ceil(6 * SCALE) },
  ));
