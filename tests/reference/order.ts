// The reference is written from the specification alone and shares no code with the engine. It is slow on purpose.
// A table is `{ types, rows }`: a kind for each column name, in order, and one object of plain values for each row.
import { CONDITIONS } from "./conditions.ts";

const codePoints = (text) => [...text].map((character) => character.codePointAt(0));

/** ISO dates and timestamps sort as text. */
export function compare(a, b) {
  if (typeof a !== "string") return Number(a) - Number(b);
  const [left, right] = [codePoints(a), codePoints(b)];
  const place = left.findIndex((point, index) => point !== right[index]);
  return place < 0 ? left.length - right.length : left[place] - (right[place] ?? -1);
}

export const folded = (value, ignoreCase) =>
  ignoreCase && typeof value === "string" ? value.toLowerCase().normalize().replaceAll("ς", "σ") : value;

function compareOn({ column, direction, nulls, ignoreCase }, a, b) {
  const [left, right] = [a, b].map((row) => folded(row[column], ignoreCase));
  if (left === null || right === null)
    return (Number(left === null) - Number(right === null)) * (nulls === "first" ? -1 : 1);
  return compare(left, right) * (direction === "desc" ? -1 : 1);
}

export const compareRows = (keys, a, b) => keys.reduce((found, key) => found || compareOn(key, a, b), 0);

export const ascending = (names, ignoreCase) => names.map((column) => ({ column, ignoreCase }));

export const sortKeys = ({ sortBy = [], ignoreCase }) => sortBy.map((key) => ({ ...key, ignoreCase }));

/** Stable, so ties keep their input order. */
export const sorted = (rows, keys) => rows.toSorted((a, b) => compareRows(keys, a, b));

/** Starts a new part at each row for which `starts(row, previous)` is true. */
export function cut(rows, starts) {
  const found = [];
  for (const [index, row] of rows.entries()) {
    if (index === 0 || starts(row, rows[index - 1])) found.push([]);
    found.at(-1).push(row);
  }
  return found;
}

/** Cuts rows into runs of neighbours that tie on the keys. */
export const runs = (rows, keys) => cut(rows, (row, previous) => compareRows(keys, previous, row) !== 0);

/** The partitions by their keys ascending, each in window order. */
export function partitions(rows, settings) {
  const { partitionBy = [], ignoreCase, resetWhen } = settings;
  const keys = ascending(partitionBy, ignoreCase);
  return runs(sorted(rows, keys), keys).flatMap((partition) =>
    cut(sorted(partition, sortKeys(settings)), (row) => resetWhen && CONDITIONS[resetWhen](row)),
  );
}
