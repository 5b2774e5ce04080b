// The reference is written from the specification alone and shares no code with the engine. It is slow on purpose.
// A table is `{ types, rows }`: a kind for each column name, in order, and one object of plain values for each row.

const codePoints = (text) => [...text].map((character) => character.codePointAt(0));

/** ISO dates and timestamps sort as text. */
export function compare(a, b) {
  if (typeof a !== "string") return Number(a) - Number(b);
  const [left, right] = [codePoints(a), codePoints(b)];
  const place = left.findIndex((point, index) => point !== right[index]);
  return place < 0 ? left.length - right.length : left[place] - (right[place] ?? -1);
}

function compareOn({ column, direction, nulls }, a, b) {
  const [left, right] = [a[column], b[column]];
  if (left === null || right === null)
    return (Number(left === null) - Number(right === null)) * (nulls === "first" ? -1 : 1);
  return compare(left, right) * (direction === "desc" ? -1 : 1);
}

export const compareRows = (keys, a, b) => keys.reduce((found, key) => found || compareOn(key, a, b), 0);

export const ascending = (names) => names.map((column) => ({ column }));

/** Stable, so ties keep their input order. */
export const sorted = (rows, keys) => rows.toSorted((a, b) => compareRows(keys, a, b));

/** Cuts rows into runs of neighbours that tie on the keys. */
export function runs(rows, keys) {
  const found = [];
  for (const [index, row] of rows.entries()) {
    if (index === 0 || compareRows(keys, rows[index - 1], row) !== 0) found.push([]);
    found.at(-1).push(row);
  }
  return found;
}

/** The partitions by their keys ascending, each in window order. */
export function partitions(rows, { partitionBy = [], sortBy = [] }) {
  const keys = ascending(partitionBy);
  return runs(sorted(rows, keys), keys).map((partition) => sorted(partition, sortBy));
}
