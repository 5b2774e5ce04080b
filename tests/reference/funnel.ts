import { momentOf } from "./frames.ts";
import { folded, sorted } from "./order.ts";

const MILLISECONDS = { second: 1e3, minute: 60e3, hour: 3600e3, day: 86_400e3, week: 604_800e3 };

/** Numbers have at most two places, so they are compared in hundredths. */
function isInTime(start, end, within) {
  if (!within) return true;
  if (!within.unit) return Math.round(100 * (end - start)) <= Math.round(100 * within.amount);
  return momentOf(end) - momentOf(start) <= within.amount * MILLISECONDS[within.unit];
}

/**
 * For each partition that has an attempt: its first row, the rows that the attempt takes, and the next step's row if
 * that came too late. `meets(condition, row)` works out a condition.
 */
export function funnel(rows, { partitionBy = [], ignoreCase, time, steps, within, attempt }, meets) {
  const keyOf = (row) => JSON.stringify(partitionBy.map((name) => folded(row[name], ignoreCase)));
  return [...new Set(rows.map(keyOf))].flatMap((key) => {
    const own = rows.filter((row) => keyOf(row) === key);
    const timed = own.filter((row) => row[time] !== null);
    const inOrder = sorted(timed, [{ column: time }]);
    const attempts = [];
    for (const [place, start] of inOrder.entries()) {
      if (!meets(steps[0].condition, start)) continue;
      const taken = [start];
      let late;
      for (const row of inOrder.slice(place + 1)) {
        if (late || taken.length === steps.length || !meets(steps[taken.length].condition, row)) continue;
        if (isInTime(start[time], row[time], within)) taken.push(row);
        else late = row;
      }
      attempts.push({ first: own[0], taken, late });
    }
    const most = Math.max(...attempts.map(({ taken }) => taken.length));
    return attempts.find(({ taken }) => attempt === "first" || taken.length === most) ?? [];
  });
}
