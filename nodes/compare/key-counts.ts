// What the form shows: how well each column would do as the key, or, once there is a key, how the rows compare.
import type { Cell, Column } from "../../schemas/column-types.ts";
import { type Expression, literal, ref, test, TRUE } from "../../engine/plan/expressions.ts";
import { join, type Plan, selected, union } from "../../engine/plan/steps.ts";
import { commonType, isTemporal, TEXT } from "../../engine/plan/type-rules.ts";
import type { Aggregate } from "../../engine/plan/windows.ts";
import { withRole } from "../shared/column-roles.ts";
import { measured } from "../shared/hints/evidence.ts";
import { type Comparison, compared, repeatedKeys, STATUSES } from "./comparison.ts";
import type { Sides } from "./pairing.ts";

const MOST_CANDIDATES = 6;

/** The columns of both sides that might be the key, the likeliest first. */
export function candidateKeys([old, fresh]: Sides): string[] {
  const fits = ({ name, type }: Column): boolean =>
    (type.kind === "text" || type.kind === "integer" || isTemporal(type)) &&
    fresh.some((other) => other.name === name && commonType(type, other.type));
  return withRole(old.filter(fits), "id", "key", "date", "period")
    .slice(0, MOST_CANDIDATES)
    .map(({ name }) => name);
}

const ROWS: Aggregate = { function: "count", value: TRUE };

/** For each side, its rows and then each candidate's distinct values. */
export function candidateCounts(old: Plan, fresh: Plan): Plan {
  const names = candidateKeys([old.columns, fresh.columns]);
  const countsOf = (side: Plan): Plan => {
    const columns = names.flatMap((name) => side.columns.filter((column) => column.name === name));
    return measured(side, [
      ROWS,
      ...columns.map((column): Aggregate => ({ function: "count_distinct", value: ref(column) })),
    ]);
  };
  return union([countsOf(old), countsOf(fresh)]);
}

/** The first candidate that tells all the rows of each side apart. */
export function suggestedKey(sides: Sides, counts: readonly (readonly Cell[])[] = []): string | undefined {
  if (counts.length !== sides.length) return undefined;
  return candidateKeys(sides).find((_, index) => counts.every((row) => row[index + 1] === row[0]));
}

/** One row, with a count for each of `STATUSES`. None while a key repeats, since its rows would multiply. */
export function statusCounts(old: Plan, fresh: Plan, comparison: Comparison): Plan {
  const repeats = union(
    [repeatedKeys(old, "old", comparison), repeatedKeys(fresh, "new", comparison)].map(
      (rows) => selected(rows, "repeat", [TRUE])[0],
    ),
  );
  const unlessRepeats = (rows: Plan): Plan => join(rows, repeats, { how: "anti", on: [] });
  const [rows] = compared(unlessRepeats(old), fresh, comparison);
  const status: Expression = ref(rows.columns.at(-2) as Column);
  const counts = STATUSES.map((each): Aggregate => ({ ...ROWS, where: test("equal", status, literal(each, TEXT)) }));
  return unlessRepeats(measured(rows, counts));
}
