import { totalCents } from "./cents.ts";
import { Refusal } from "./refusal.ts";

function differ(before, after, type, tolerance) {
  if (before === null || after === null || !["integer", "decimal", "number"].includes(type)) return before !== after;
  const distance = totalCents([before, -after]);
  return (distance < 0 ? -distance : distance) > totalCents([tolerance]);
}

/** Each row also has `changes`, its rows of that port, with the values as they are rather than as text. */
export function compare(old, { keys, ignore = [], tolerance = 0 }, fresh) {
  const twinsIn = ({ rows }, row) => rows.filter((other) => keys.every((key) => other[key] === row[key]));
  for (const [name, side] of Object.entries({ Old: old, New: fresh }))
    if (side.rows.some((row) => twinsIn(side, row).length > 1)) throw new Refusal(`${name} has`);
  const names = Object.keys(old.types).filter((name) => name in fresh.types && ![...keys, ...ignore].includes(name));
  const keyed = (values) => Object.fromEntries(keys.map((key) => [key, values[key]]));

  const known = old.rows.map((row) => {
    const [twin] = twinsIn(fresh, row);
    const changed = twin ? names.filter((name) => differ(row[name], twin[name], old.types[name], tolerance)) : [];
    const changes = changed.map((column) => ({ ...keyed(row), column, old: row[column], new: twin[column] }));
    return { ...keyed(row), status: !twin ? "removed" : changed.length ? "changed" : "same", changed, changes };
  });
  const added = fresh.rows
    .filter((row) => twinsIn(old, row).length === 0)
    .map((row) => ({ ...keyed(row), status: "added", changed: [], changes: [] }));
  return { types: { ...keyed(old.types), status: "text", changed: "list" }, rows: [...known, ...added] };
}
