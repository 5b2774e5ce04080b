import { runs } from "./order.ts";
import { difference } from "./cents.ts";

const DAY = 86_400_000;
const MONDAY = Date.UTC(2024, 0, 1);
export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const months = (moment, { yearStart = 1 }) => moment.getUTCFullYear() * 12 + moment.getUTCMonth() - (yearStart - 1);

const PERIOD_NUMBERS = {
  second: (moment) => moment / 1000,
  minute: (moment) => moment / 60_000,
  hour: (moment) => moment / 3_600_000,
  day: (moment) => moment / DAY,
  week: (moment, { weekStart = "monday" }) => (moment - MONDAY - WEEKDAYS.indexOf(weekStart) * DAY) / (7 * DAY),
  month: months,
  quarter: (moment, calendar) => months(moment, calendar) / 3,
  year: (moment, calendar) => months(moment, calendar) / 12,
};

export const momentOf = (iso) => new Date(iso.includes("T") ? `${iso}Z` : iso);

/** Consecutive periods have consecutive numbers. */
export const periodNumber = (iso, period, calendar = {}) => Math.floor(PERIOD_NUMBERS[period](momentOf(iso), calendar));

/** Which set of ties a row is in, from 0. */
export const groupNumber = ({ partition, sortBy }, row) =>
  runs(partition, sortBy).findIndex((ties) => ties.includes(row));

/** How far `other` is after the current row. Null between two rows of the null block, where any offset will do. */
export function distance(place, other, unit) {
  const { partition, row, sortBy, calendar } = place;
  const rowsApart = partition.indexOf(other) - partition.indexOf(row);
  if (unit === "rows") return rowsApart;
  if (unit === "groups") return groupNumber(place, other) - groupNumber(place, row);
  const [{ column, direction }] = sortBy;
  if (row[column] === null && other[column] === null) return null;
  if (row[column] === null || other[column] === null) return rowsApart * Infinity;
  const measure = (each) => (unit === "values" ? each[column] : periodNumber(each[column], unit, calendar));
  return difference(measure(other), measure(row)) * (direction === "desc" ? -1 : 1);
}

/** The rows of a frame, in window order. */
export function frameRows(place, { unit, from, to, excludeCurrent }) {
  return place.partition.filter((other) => {
    if (excludeCurrent && other === place.row) return false;
    const apart = distance(place, other, unit);
    return apart === null || ((from === "start" || apart >= from) && (to === "end" || apart <= to));
  });
}
