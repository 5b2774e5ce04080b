import fc from "fast-check";
import { expect, test } from "vitest";
import { quotient } from "../reference/cents.ts";
import { rowsOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { SCALE, seed } from "./agreement.ts";

const written = (cents) =>
  `${cents < 0n ? "-" : ""}${String(cents < 0n ? -cents : cents)
    .padStart(3, "0")
    .replace(/..$/, ".$&")}`;
const holds = (arbitrary, check) =>
  fc.assert(fc.asyncProperty(fc.array(arbitrary, { minLength: 40, maxLength: 40 }), check), {
    seed: seed(),
    numRuns: Math.ceil(3 * SCALE),
  });

test("a quotient of cents is the nearest float, and rounds to the nearest cent", () => {
  const divisor = fc.oneof(fc.constantFrom(300n, -300n, 10n, 200n, 700n), fc.bigInt(1n, 99_999n));
  return holds(fc.tuple(fc.bigInt(-999_999n, 999_999n), divisor), async (pairs) => {
    const columns = ["a / b", "round(a / b, 2)"].map((expression, index) => ({ name: `new${index}`, expression }));
    const source = table(
      { a: "decimal", b: "decimal" },
      pairs.map((pair) => pair.map(written)),
    );
    const rows = await rowsOf([source, { type: "formula", columns }]);
    const halfAway = (twice) => (twice + (twice < 0n ? -1n : 1n)) / 2n;
    expect(rows.map(([, , exact, rounded]) => [Number(exact) + 0, rounded])).toEqual(
      pairs.map(([a, b]) => [quotient(a, b), written(halfAway((200n * a) / b))]),
    );
  });
});

test("running totals keep every digit of numbers that no float holds", () =>
  holds(fc.tuple(fc.bigInt(-(2n ** 57n), 2n ** 57n), fc.bigInt(-(10n ** 30n), 10n ** 30n)), async (pairs) => {
    const frame = { unit: "rows", from: "start", to: 0 };
    const aggregations = ["a", "b"].map((column) => ({ name: `${column}s`, function: "sum", column, frame }));
    const source = table(
      { a: "integer", b: "decimal" },
      pairs.map(([a, b]) => [String(a), written(b)]),
    );
    const totalOf = (side, end) => pairs.slice(0, end + 1).reduce((sum, pair) => sum + pair[side], 0n);
    expect((await rowsOf([source, { type: "window", aggregations }])).map((row) => row.slice(2))).toEqual(
      pairs.map((_, index) => [String(totalOf(0, index)), written(totalOf(1, index))]),
    );
  }));

// DuckDB's own average is used up to 81 rows of cents; at 83, about one in a thousand would be off.
test.each([7, 81, 83])("a moving average of %i rows of cents is the nearest float", async (width) => {
  const cents = fc.sample(fc.bigInt(-999_999n, 999_999n), { seed: seed(), numRuns: Math.ceil(5000 * SCALE ** 2) });
  const frame = { unit: "rows", from: 1 - width, to: 0 };
  const rows = await rowsOf([
    table(
      { a: "decimal" },
      cents.map((each) => [written(each)]),
    ),
    { type: "window", aggregations: [{ name: "mean", function: "avg", column: "a", frame }] },
  ]);
  const frames = cents.map((_, index) => cents.slice(Math.max(0, index + 1 - width), index + 1));
  const total = (values) => values.reduce((sum, each) => sum + each);
  expect(rows.map(([, mean]) => Number(mean) + 0)).toEqual(
    frames.map((values) => quotient(total(values), 100n * BigInt(values.length))),
  );
});
