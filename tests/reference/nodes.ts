import { distance, momentOf, rowsOnDate } from "./frames.ts";
import { neighbour, resultType, valueOrDefault, windowSources, windowValue } from "./functions.ts";
import { compare } from "./compare.ts";
import { generateRows } from "./generate-rows.ts";
import { split } from "./split.ts";
import { fill, pivot } from "./groups.ts";
import { join } from "./join.ts";
import { ascending, partitions, runs, sortKeys } from "./order.ts";
import { aggregateByPeriod, fillPeriods, sessionize } from "./periods.ts";
import { difference, ratio } from "./cents.ts";
import { Refusal } from "./refusal.ts";

export { Refusal };

/** Under this key a window node's row has `{ partition, place, sourcesOf(name) }`, the first two as indexes. */
export const ORIGIN = Symbol("origin");

/** Adds columns, each `{ name, column?, type, value(place), sources(place) }`, to rows that are cut into `parts`. */
function extend({ types, rows }, parts, additions, settings = {}) {
  const { rowOrder, place, calendar } = settings;
  const beside = (name) => (place === "beside" ? additions.filter(({ column }) => column === name) : []);
  const placed = Object.entries(types).flatMap(([name, type]) => [{ name, type }, ...beside(name)]);
  const columns = [...placed, ...additions.filter((addition) => !placed.includes(addition))];
  return {
    types: Object.fromEntries(columns.map(({ name, type }) => [name, type])),
    rows: (rowOrder === "window" ? parts.flat() : rows).map((row) => {
      const here = { partition: parts.find((part) => part.includes(row)), row, sortBy: sortKeys(settings), calendar };
      return {
        ...Object.fromEntries(columns.map(({ name, value }) => [name, value ? value(here) : row[name]])),
        [ORIGIN]: {
          partition: parts.indexOf(here.partition),
          place: parts.flat().indexOf(row),
          sourcesOf: (name) => additions.find((each) => each.name === name).sources(here),
        },
      };
    }),
  };
}

function window(table, settings) {
  const additions = settings.aggregations.map((each) => ({
    ...each,
    type: resultType(each.function, table.types[each.column]),
    value: (place) => windowValue(place, each),
    sources: (place) => windowSources(place, each),
  }));
  return extend(table, partitions(table.rows, settings), additions, settings);
}

function rank(table, settings) {
  const { types, rows } = window(table, { ...settings, aggregations: settings.ranks });
  return { types, rows: rows.filter((row) => row[settings.ranks[0].name] <= (settings.top ?? Infinity)) };
}

/** A row without a date is in no period. */
function rowOfPeriod(place, steps, { period, match, column, ignoreNulls }) {
  const at = (apart) =>
    match
      ? rowsOnDate(place, apart, period)
      : place.partition.filter((other) => distance(place, other, period) === apart);
  if (at(0).length > 1) throw new Refusal("aggregate");
  return at(steps).find((other) => !ignoreNulls || other[column] !== null);
}

const MILLISECONDS = { date: 86_400_000, timestamp: 1000 };

function shiftedRow(place, settings) {
  const { direction, offset = 1, period } = settings;
  return (period ? rowOfPeriod : neighbour)(place, direction === "down" ? -offset : offset, settings);
}

function shiftedValue(place, settings, type) {
  const { column, result = "value" } = settings;
  const source = shiftedRow(place, settings);
  const [own, shifted] = [place.row[column], valueOrDefault(source, settings)];
  if (result === "value") return shifted;
  if (own === null || shifted === null) return null;
  if (type in MILLISECONDS) return (momentOf(own) - momentOf(shifted)) / MILLISECONDS[type];
  if (result === "difference") return difference(own, shifted);
  return shifted === 0 ? null : ratio(difference(own, shifted), Math.abs(shifted));
}

function shift(table, settings) {
  const additions = settings.shifts.map((each) => {
    const type = table.types[each.column];
    const apart = { date: "integer", timestamp: "number" }[type] ?? type;
    return {
      ...each,
      type: { difference: apart, change: "number" }[each.result] ?? type,
      value: (place) => shiftedValue(place, each, type),
      sources: (place) => [shiftedRow(place, each) ?? []].flat(),
    };
  });
  return extend(table, partitions(table.rows, settings), additions, settings);
}

function analyticQuery(table, { groupBy = [], functions, ignoreCase }) {
  const additions = functions.map(({ name, subject, type, n }) => ({
    name,
    type: table.types[subject],
    value: (place) => windowValue(place, { function: type, column: subject, n }),
    sources: (place) => windowSources(place, { function: type, column: subject, n }),
  }));
  return extend(table, runs(table.rows, ascending(groupBy, ignoreCase)), additions);
}

const NODES = {
  window,
  rank,
  shift,
  "analytic-query": analyticQuery,
  aggregate: aggregateByPeriod,
  pivot,
  fill,
  "fill-periods": fillPeriods,
  sessionize,
  split,
  "generate-rows": generateRows,
  compare,
  join,
};

export const reference = ([table, ...others], node, calendar) =>
  NODES[node.type](table, { ...node, calendar }, ...others);
