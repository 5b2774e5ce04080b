import { aggregateValue, resultType } from "./functions.ts";
import { folded, partitions } from "./order.ts";
import { linearFill } from "./series.ts";

const objectOf = (names, valueOf) => Object.fromEntries(names.map((name) => [name, valueOf(name)]));

function groupsOf({ types, rows }, { groupBy, aggregations, ignoreCase }) {
  const groups = groupBy.length ? partitions(rows, { partitionBy: groupBy, ignoreCase }) : [rows];
  const results = (valueOf) => Object.fromEntries(aggregations.map((each) => [each.name, valueOf(each)]));
  return {
    types: {
      ...objectOf(groupBy, (name) => types[name]),
      ...results((each) => resultType(each.function, types[each.column])),
    },
    rows: groups
      .toSorted((a, b) => rows.indexOf(a[0]) - rows.indexOf(b[0]))
      .map((group) => ({ ...group[0], ...results((each) => aggregateValue(group, each)) })),
  };
}

/** The rows under each value of a key, in order of first appearance. */
const groupsBy = (rows, key, { ignoreCase }) =>
  partitions(rows, { partitionBy: [key], ignoreCase }).toSorted((a, b) => rows.indexOf(a[0]) - rows.indexOf(b[0]));

export function aggregate(table, settings) {
  const { groupBy, totals } = settings;
  const groups = groupsOf(table, settings);
  if (!totals) return groups;
  const at = (level, rows) =>
    groupsOf({ ...table, rows }, { ...settings, groupBy: groupBy.slice(0, level) }).rows.map((row) => ({
      ...row,
      ...objectOf(groupBy.slice(level), () => null),
      level,
    }));
  function report(level, rows) {
    if (level === groupBy.length) return at(level, rows);
    const within =
      totals === "grand"
        ? at(groupBy.length, rows)
        : groupsBy(rows, groupBy[level], settings).flatMap((group) => report(level + 1, group));
    return [...within, ...at(level, rows)];
  }
  return { types: { ...groups.types, level: "integer" }, rows: report(0, table.rows) };
}

/** For names that are not blank, and differ in more than case. */
export function pivot({ types, rows }, settings) {
  const { groupBy, namesFrom, valuesFrom, names, newNames, totalColumn, totalRow, empty, ignoreCase } = settings;
  const isNamed = (row, name) => folded(row[namesFrom], ignoreCase) === folded(name, ignoreCase);
  const takers = [
    ...names.map((name) => [`${settings.prefix}${name}`, (row) => isNamed(row, name)]),
    ...(newNames === "other" ? [[`${settings.prefix}Other`, (row) => !names.some((name) => isNamed(row, name))]] : []),
    ...(totalColumn ? [[totalColumn, () => true]] : []),
  ];
  const cellOf = (some) =>
    some.length === 0 && empty !== undefined ? empty : aggregateValue(some, { ...settings, column: valuesFrom });
  const cellsOf = (group) => Object.fromEntries(takers.map(([name, takes]) => [name, cellOf(group.filter(takes))]));
  const groups = groupBy.length ? partitions(rows, { partitionBy: groupBy, ignoreCase }) : [rows];
  const total = { ...objectOf(groupBy, () => null), [groupBy[0]]: totalRow, ...cellsOf(rows) };
  const type = resultType(settings.function, types[valuesFrom]);
  return {
    types: { ...objectOf(groupBy, (name) => types[name]), ...Object.fromEntries(takers.map(([name]) => [name, type])) },
    rows: [
      ...groups
        .toSorted((a, b) => rows.indexOf(a[0]) - rows.indexOf(b[0]))
        .map((group) => ({ ...group[0], ...cellsOf(group) })),
      ...(totalRow ? [total] : []),
    ],
  };
}

export function fill({ types, rows }, settings) {
  if (settings.direction === "linear") return linearFill({ types, rows }, settings);
  const parts = partitions(rows, settings).map((part) => (settings.direction === "up" ? part.toReversed() : part));
  function filled(row) {
    const part = parts.find((each) => each.includes(row));
    const soFar = part.slice(0, part.indexOf(row) + 1);
    return objectOf(settings.columns, (name) => soFar.findLast((other) => other[name] !== null)?.[name] ?? null);
  }
  return { types, rows: rows.map((row) => ({ ...row, ...filled(row) })) };
}
