// Each demand row in turn takes what it needs from the supply rows in turn. Amounts are in cents.
import { totalCents } from "./cents.ts";
import { candidates } from "./join.ts";
import { sorted, sortKeys } from "./order.ts";

/** The pairs as they are `taken` and in the output's order, and the rows that have something left. */
export function allocate(demand, supply, { on, ignoreCase, ...sides }) {
  const left = new Map();
  const inTurn = (rows, { quantity, sortBy }) => {
    for (const row of rows) left.set(row, totalCents([row[quantity] ?? 0]));
    return sorted(rows, sortKeys({ sortBy, ignoreCase }));
  };
  const lots = inTurn(supply.rows, sides.supply);
  const taken = [];
  for (const need of inTurn(demand.rows, sides.demand))
    for (const lot of candidates(need, lots, { on, ignoreCase })) {
      const available = left.get(lot);
      const cents = left.get(need) < available ? left.get(need) : available;
      if (cents === 0n) continue;
      taken.push({ demand: need, supply: lot, cents, available });
      for (const row of [need, lot]) left.set(row, left.get(row) - cents);
    }
  const remaining = ({ rows }) => rows.flatMap((row) => (left.get(row) > 0n ? { row, cents: left.get(row) } : []));
  return {
    taken,
    pairs: demand.rows.flatMap((row) => taken.filter((pair) => pair.demand === row)),
    unmet: remaining(demand),
    unused: remaining(supply),
  };
}
