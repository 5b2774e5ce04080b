// A warning that names the rows which a node leaves out, or treats in a way that may surprise.
import type { Cell } from "../../schemas/column-types.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { type Expression, TRUE } from "../../engine/plan/expressions.ts";
import { filter, type Plan, selected, withWindows } from "../../engine/plan/steps.ts";
import { overAll } from "../../engine/plan/windows.ts";

const MOST_ROWS_NAMED = 5;

/** Like "rows 2 and 5". `count` is how many there are, where these are only the first. */
export function rowsText(rows: readonly (Cell | undefined)[], count = rows.length): string {
  const shown = rows.slice(0, MOST_ROWS_NAMED).map(String);
  const others = count > shown.length ? [counted(count - shown.length, "other")] : [];
  return `${count === 1 ? "row" : "rows"} ${listed([...shown, ...others])}`;
}

/** `row` is each row's number in the input. `say` is given the odd ones, as `rowsText` writes them. */
export function oddRowsWarning(
  { rows, row }: { readonly rows: Plan; readonly row: Expression },
  isOdd: Expression,
  path: string,
  say: (rows: string) => string,
): DataCheck {
  const [odd, [count]] = withWindows(filter(rows, isOdd), { partitionBy: [], orderBy: [] }, [overAll("count", TRUE)]);
  return {
    severity: "warning",
    offenders: selected(odd, "value", [row, count])[0],
    sampleSize: MOST_ROWS_NAMED,
    finding(first, sample) {
      const numbers = sample.map(([number]) => number);
      return { path, message: say(rowsText(numbers, Number(first[1]))) };
    },
  };
}
