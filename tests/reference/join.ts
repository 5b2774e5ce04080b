import { difference } from "./cents.ts";
import { momentOf } from "./frames.ts";
import { JOIN_CONDITIONS } from "./join-conditions.ts";
import { compare, folded } from "./order.ts";

const MILLISECONDS = { second: 1000, minute: 60_000, hour: 3_600_000, day: 86_400_000, week: 604_800_000 };
const MONTHS = { month: 1, quarter: 3, year: 12 };

/** From one number to another, or in milliseconds from one time to another. */
const gap = (from, to) => (typeof from === "string" ? momentOf(to) - momentOf(from) : difference(to, from));

/** On the month's last day, where it is shorter. */
function monthsLater(iso, count) {
  const moment = momentOf(iso);
  const lastDay = new Date(Date.UTC(moment.getUTCFullYear(), moment.getUTCMonth() + count + 1, 0));
  const day = Math.min(moment.getUTCDate(), lastDay.getUTCDate());
  return moment.setUTCFullYear(lastDay.getUTCFullYear(), lastDay.getUTCMonth(), day);
}

function isWithin(own, other, within = Infinity) {
  const { amount = within, unit } = within;
  if (!(unit in MONTHS)) return Math.abs(gap(own, other)) <= amount * (MILLISECONDS[unit] ?? 1);
  const [first, last] = [-1, 1].map((sign) => monthsLater(own, sign * amount * MONTHS[unit]));
  return momentOf(other) >= first && momentOf(other) <= last;
}

/** The right rows that could go with a left row. */
export function candidates(row, others, { on = [], condition, asOf, ignoreCase }) {
  const isKnown = ({ left, right }, other) => row[left] !== null && other[right] !== null;
  const isEqual = ({ left, right }, other) =>
    compare(folded(row[left], ignoreCase), folded(other[right], ignoreCase)) === 0;
  const matches = others.filter(
    (other) =>
      on.every((pair) => isKnown(pair, other) && isEqual(pair, other)) &&
      (!condition || JOIN_CONDITIONS[condition](row, other)),
  );
  if (!asOf) return matches;
  const ahead = (other) => gap(row[asOf.left], other[asOf.right]);
  const sign = { backward: -1, forward: 1, nearest: 0 }[asOf.direction ?? "backward"];
  return matches
    .filter((other) => isKnown(asOf, other) && sign * ahead(other) >= 0)
    .filter((other) => isWithin(row[asOf.left], other[asOf.right], asOf.within));
}

export const distance = (row, other, { asOf }) => (asOf ? Math.abs(gap(row[asOf.left], other[asOf.right])) : 0);

/** Every pair, by distance, left row and right row, is taken if both its rows are free. */
function oneToOne(rows, others, settings) {
  const pairs = rows.flatMap((row) => candidates(row, others, settings).map((other) => [row, other]));
  const [taken, used] = [new Map(), new Set()];
  for (const [row, other] of pairs.sort((a, b) => distance(...a, settings) - distance(...b, settings))) {
    if (taken.has(row) || used.has(other)) continue;
    taken.set(row, other);
    used.add(other);
  }
  return rows.map((row) => (taken.has(row) ? [taken.get(row)] : []));
}

/** For each left row, the right rows that go with it. */
export function partners(rows, others, settings) {
  const { asOf } = settings;
  if (settings.oneToOne) return oneToOne(rows, others, settings);
  return rows.map((row) => {
    const matches = candidates(row, others, settings);
    const ahead = (other) => gap(row[asOf.left], other[asOf.right]);
    if (!asOf) return matches;
    return matches.sort((a, b) => Math.abs(ahead(b)) - Math.abs(ahead(a)) || ahead(b) - ahead(a)).slice(-1);
  });
}

/** The rows of each port. */
export function unmatched(left, settings, right) {
  const found = partners(left.rows, right.rows, settings);
  return {
    unmatchedLeft: left.rows.filter((_, index) => found[index].length === 0),
    unmatchedRight: right.rows.filter((other) => !found.flat().includes(other)),
  };
}

/** For two tables with the same columns, matched on columns of one type. */
export function join(left, settings, right) {
  const { kind, on = [], asOf } = settings;
  const all = partners(left.rows, right.rows, settings);
  const found = (row) => all[left.rows.indexOf(row)];
  if (kind === "semi" || kind === "anti")
    return { ...left, rows: left.rows.filter((row) => found(row).length > 0 === (kind === "semi")) };

  const added = Object.keys(right.types).filter(
    (name) => name === asOf?.right || !on.some((pair) => pair.right === name),
  );
  const suffixed = (values) => Object.fromEntries(added.map((name) => [`${name}_right`, values?.[name] ?? null]));
  const keysOnly = (other) =>
    Object.fromEntries(
      Object.keys(left.types).map((name) => [name, other[on.find((pair) => pair.left === name)?.right] ?? null]),
    );
  const [keepsLeft, keepsRight] = ["left", "right"].map((side) => kind === side || kind === "full");
  const used = left.rows.flatMap(found);
  const pairs = [
    ...left.rows.flatMap((row) => (keepsLeft && !found(row).length ? [null] : found(row)).map((other) => [row, other])),
    ...right.rows.filter((other) => keepsRight && !used.includes(other)).map((other) => [keysOnly(other), other]),
  ];
  return {
    types: { ...left.types, ...suffixed(right.types) },
    rows: pairs.map(([row, other]) => ({ ...row, ...suffixed(other) })),
  };
}
