import { momentOf } from "./frames.ts";

const measure = (value, type) => (type === "date" || type === "timestamp" ? Number(momentOf(value)) : value);

/** `scale` is a decimal column's. */
function written(value, type, scale) {
  if (type === "decimal") return value.toFixed(scale);
  return type === "timestamp" ? value.replace(/\.?0*$/, "") : String(value);
}

export function recode({ types, rows }, { column, name = column, map = [], bands = [], otherwise }) {
  const type = types[column];
  const scale = Math.max(0, ...rows.map((row) => String(row[column]).split(".")[1]?.length ?? 0));
  // A date is the whole of its day.
  const reaches = (upTo, value) =>
    measure(type === "timestamp" && !upTo.includes("T") ? value.slice(0, 10) : value, type) <= measure(upTo, type);
  function recoded(value) {
    if (value === null) return null;
    const found =
      map.find(({ from }) => measure(from, type) === measure(value, type)) ??
      bands.find(({ upTo }) => reaches(upTo, value));
    if (found) return found.to;
    return otherwise === undefined ? written(value, type, scale) : otherwise;
  }
  return { types: { ...types, [name]: "text" }, rows: rows.map((row) => ({ ...row, [name]: recoded(row[column]) })) };
}
