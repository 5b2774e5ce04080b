// Takes rows of [child, parent, quantity], where a quantity is a BigInt or null.
import { compare } from "./order.ts";

const sum = (values) => (values.includes(null) ? null : values.reduce((a, b) => a + b));

/** The input rows, from 1, that put the child under the parent. */
export const rowsLinking = (rows, parent, child) =>
  rows.flatMap((row, index) => (row[0] === child && row[1] === parent ? index + 1 : []));

function comparePaths(a, b) {
  const place = a.findIndex((member, index) => member !== b[index]);
  return place < 0 || place >= b.length ? a.length - b.length : compare(a[place], b[place]);
}

/** Each way down, with the product along it and its input rows. Undefined if there is a cycle. */
export function waysDown(rows) {
  const members = new Set(rows.flatMap((row) => row.slice(0, 2)).filter((member) => member !== null));
  const ways = [...members].map((member) => ({ path: [member], product: 1n, sources: [] }));
  for (const { path, product, sources } of ways)
    for (const child of members) {
      const linking = rowsLinking(rows, path.at(-1), child);
      if (linking.length === 0) continue;
      if (path.includes(child)) return undefined;
      const quantity = sum(linking.map((row) => rows[row - 1][2]));
      ways.push({
        path: [...path, child],
        product: product === null || quantity === null ? null : product * quantity,
        sources: [...sources, ...linking],
      });
    }
  return ways.sort((a, b) => comparePaths(a.path, b.path));
}
