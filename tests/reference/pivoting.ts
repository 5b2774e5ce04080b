import { pivot } from "./groups.ts";
import { ascending, runs, sorted } from "./order.ts";

/** A Pivot with `newNames: "add"`, for names that are not blank, and differ in more than case. */
export function pivotAdding(table, settings) {
  const { namesFrom, names, ignoreCase } = settings;
  const keys = ascending([namesFrom], ignoreCase);
  const listed = names.map((name) => ({ [namesFrom]: name }));
  const others = runs(sorted([...listed, ...table.rows], keys), keys).filter(([first]) => !listed.includes(first));
  return pivot(table, { ...settings, names: [...names, ...others.map(([first]) => first[namesFrom])] });
}

/** For turned columns of one type. */
export function unpivot({ types, rows }, { keep, dropNulls }) {
  const turned = Object.keys(types).filter((name) => !keep.includes(name));
  const kept = Object.entries(types).filter(([name]) => keep.includes(name));
  return {
    types: { ...Object.fromEntries(kept), name: "text", value: types[turned[0]] },
    rows: rows
      .flatMap((row) => turned.map((name) => ({ ...row, name, value: row[name] })))
      .filter(({ value }) => !dropNulls || value !== null),
  };
}
