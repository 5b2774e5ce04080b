// Here `from` and `to` are columns' names.
import { momentOf } from "./frames.ts";

const MILLISECONDS = { second: 1e3, minute: 60e3, hour: 3600e3, day: 86_400e3, week: 604_800e3 };
const MONTHS = { month: 1, quarter: 3, year: 12 };

function later(start, count, period) {
  if (period in MILLISECONDS) return new Date(+start + count * MILLISECONDS[period]);
  const [year, month] = [start.getUTCFullYear(), start.getUTCMonth() + count * MONTHS[period]];
  const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const moment = new Date(start);
  moment.setUTCFullYear(year, month, Math.min(start.getUTCDate(), lastDay));
  return moment;
}

export function generateRows({ types, rows }, { name, from, to, step = 1, period }) {
  const type = MILLISECONDS[period] < MILLISECONDS.day ? "timestamp" : types[from];
  const read = (value) => (period ? momentOf(value) : value);
  const written = (value) => (period ? value.toISOString().slice(0, type === "date" ? 10 : -1) : value);
  function valuesOf(row) {
    const values = [];
    while (row[from] !== null && row[to] !== null) {
      const count = values.length * step;
      const value = period ? later(read(row[from]), count, period) : row[from] + count;
      if (step > 0 ? value > read(row[to]) : value < read(row[to])) break;
      values.push(written(value));
    }
    return values.length ? values : [null];
  }
  return {
    types: { ...types, [name]: type },
    rows: rows.flatMap((row) => valuesOf(row).map((value) => ({ ...row, [name]: value }))),
  };
}
