import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsLinking, waysDown } from "../reference/hierarchy.ts";
import { explanationOf, faultOf, preview, rowsOf } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { SCALE, seed } from "./agreement.ts";

const MEMBERS = {
  integer: [10, 9, -1, 2, 100, 0, 11],
  text: ["a", "B", "a b", "é", "😀", "ｚ", "it's"],
  date: ["2025-01-02", "2024-12-31", "1999-06-01", "2025-01-10", "2025-10-01", "2030-01-01", "2025-01-01"],
};
const SIZE = 7;

const sometimesNull = (values) => fc.option(values, { freq: 8 });
const place = sometimesNull(fc.nat(SIZE - 1));
const link = fc.tuple(place, place, sometimesNull(fc.bigInt(-120n, 120n)));
const downwards = ([a, b, quantity]) =>
  a === null || b === null ? [a, b, quantity] : [Math.max(a, b), a === b ? null : Math.min(a, b), quantity];

const inputsOf = (links) =>
  fc
    .record({
      type: fc.constantFrom(...Object.keys(MEMBERS)),
      order: fc.shuffledSubarray([...Array(SIZE).keys()], { minLength: SIZE }),
      links: fc.array(links, { maxLength: 14, size: "max" }),
      isDecimal: fc.boolean(),
    })
    .map(({ type, order, links, isDecimal }) => {
      const member = (at) => (at === null ? null : MEMBERS[type][order[at]]);
      const rows = links.map(([child, parent, quantity]) => [member(child), member(parent), quantity]);
      // A decimal's quantity is in hundredths.
      const written = (quantity) =>
        quantity === null ? null : (Number(quantity) / (isDecimal ? 100 : 1)).toFixed(isDecimal ? 2 : 0);
      const input = table(
        { c: type, p: type, n: isDecimal ? "decimal" : "integer" },
        rows.map(([child, parent, quantity]) => [child, parent, written(quantity)]),
      );
      return {
        rows,
        isDecimal,
        nodes: [input, { id: "h", type: "hierarchy", child: "c", parent: "p", quantity: "n" }],
      };
    });

/** In units of the 18th place, so that no digit is lost in comparing. */
function exactly(cell) {
  if (cell === null) return null;
  const [whole, places = ""] = cell.split(".");
  return BigInt(whole + places.padEnd(18, "0"));
}

const check = (runs, ...parts) =>
  fc.assert(fc.asyncProperty(...parts), { seed: seed(), numRuns: Math.ceil(runs * SCALE) });

test("paths, products and their explanations agree with a plain loop", () =>
  check(25, inputsOf(link.map(downwards)), fc.nat(), async ({ rows, isDecimal, nodes }, pick) => {
    const ways = waysDown(rows);
    const got = (await rowsOf(nodes)).map((row) => [...row.slice(0, 3), JSON.parse(row[3]), exactly(row[4])]);
    expect(got).toEqual(
      ways.map(({ path, product }) => [
        ...[path[0], path.at(-1), path.length - 1].map(String),
        path,
        product === null ? null : product * 10n ** BigInt(18 - (isDecimal ? 2 * (path.length - 1) : 0)),
      ]),
    );
    const longer = ways.filter(({ path }) => path.length > 1);
    const way = longer[pick % longer.length];
    if (!way) return;
    const [, ...sources] = await explanationOf(nodes, "h", ways.indexOf(way) + 1, "quantity");
    expect(sources).toEqual([`Input ${way.sources.join(" ")}`]);
  }));

test("a cycle is refused, and the rows that are named go round it", () =>
  check(20, inputsOf(link), async ({ rows, nodes }) => {
    const ways = waysDown(rows);
    if (ways) return void expect(await rowsOf(nodes)).toHaveLength(ways.length);
    const named = [...(await faultOf(preview(nodes))).matchAll(/row (\d+)/g)].map(([, row]) => Number(row));
    expect(new Set(named).size).toBe(Math.max(1, named.length));
    for (const [index, row] of named.entries()) {
      const [above] = rows[named[(index + 1) % named.length] - 1];
      expect(rowsLinking(rows, above, rows[row - 1][0])).toContain(row);
    }
  }));
