// A range that is far too long comes from a mistake, such as the year 9999, and making it would use up the machine.
import type { Cell } from "../../schemas/column-types.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { counted } from "../../engine/message-text.ts";
import { asText, widened } from "../../engine/plan/conversions.ts";
import { allOf, anyOf, call, type Expression, literal, test, whole } from "../../engine/plan/expressions.ts";
import { filter, type Plan, selected, withWindows } from "../../engine/plan/steps.ts";
import { INTEGER, NUMBER, TEXT } from "../../engine/plan/type-rules.ts";
import { WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import type { Range } from "./range.ts";

export const LONGEST_RANGE = 10_000_000;
export const MOST_ROWS = 100_000_000;

interface Limited {
  readonly rows: Plan;
  /** How many rows each one becomes. It fails past the limits, for a query that is run without the check. */
  readonly times: Expression;
  readonly check: DataCheck;
}

const exceeds = (size: Expression, most: number): Expression => test("greater", size, literal(String(most), NUMBER));

function rowsText(count: Cell | undefined): string {
  const size = Number(count);
  return `${Number.isSafeInteger(size) ? "" : "about "}${counted(size, "row")}`;
}

/** `size` and the bounds are columns of the input. `hasRows` is false where the node has no input of its own. */
export function limited(input: Plan, size: Expression, { from, to, period }: Range, hasRows: boolean): Limited {
  const made = call("coalesce", NUMBER, size, literal("1", NUMBER));
  const [rows, [row, total, longest]] = withWindows(input, { partitionBy: [], orderBy: [] }, [
    { kind: "ranking", function: "row_number" },
    { kind: "framed", function: "sum", value: made, frame: WHOLE_PARTITION },
    { kind: "framed", function: "max", value: made, frame: WHOLE_PARTITION },
  ]);
  const isTooMany = anyOf([exceeds(longest, LONGEST_RANGE), exceeds(total, MOST_ROWS)]);
  const limits = `at most ${counted(LONGEST_RANGE, "row")} from one range, and ${MOST_ROWS.toLocaleString("en")} in all`;
  const nothing = call("left", TEXT, asText(row), whole(0));
  const failure = call("fail", INTEGER, literal(`Generate Rows makes ${limits}.`, TEXT), nothing);
  const advice = `correct the range, or choose a ${period ? "longer period" : "larger step"}`;
  const culprits = filter(rows, allOf([isTooMany, test("equal", made, longest)]));
  return {
    rows,
    times: call("case", INTEGER, isTooMany, failure, widened(made, INTEGER)),
    check: {
      severity: "error",
      offenders: selected(culprits, "value", [row, from, to, made, total])[0],
      finding([place, start, end, own, all]) {
        const range = `from ${start} to ${end}${hasRows ? ` in row ${place}` : ""}`;
        const cause =
          Number(own) > LONGEST_RANGE
            ? `The range ${range} would make ${rowsText(own)}, and the limit is ${LONGEST_RANGE.toLocaleString("en")}`
            : `The ranges would make ${rowsText(all)}, and the limit for all together is ${MOST_ROWS.toLocaleString("en")}. The longest is ${range}`;
        return { path: "to", message: `${cause}; ${advice}.` };
      },
    },
  };
}
