// Joins that use each row at most once.
import type { Column } from "../../schemas/column-types.ts";
import { asOfConditions } from "./as-of.ts";
import { freeName, namesOf } from "./column-names.ts";
import { allOf, ref } from "./expressions.ts";
import { joinMethod } from "./join-conditions.ts";
import { withRowId } from "./row-ids.ts";
import { join, type JoinSpec, keep, type Plan, project, type Step } from "./steps.ts";
import { INTEGER } from "./type-rules.ts";

/** Whether the step is a one-to-one join whose pairs must be taken one by one, since no window can number them. */
export function takesPairsInTurn(step: Plan): boolean {
  if (step.kind !== "join" || !step.oneToOne) return false;
  if (joinMethod(step).pairs) return true;
  if (!step.asOf) return false;
  const { direction, within, left } = step.asOf;
  // A month from 30 January 23:00 ends after a month from 31 January 01:00, so a nearer row may not reach as far.
  return direction === "nearest" || (!!within && "months" in within && left.type.kind === "timestamp");
}

/** The inner join that gives every pair that could be taken. */
export function candidateSpec({ on, condition, asOf }: Omit<JoinSpec, "how">): JoinSpec {
  const terms = [...(condition ? [condition] : []), ...(asOf ? asOfConditions(asOf) : [])];
  return { how: "inner", on, condition: terms.length ? allOf(terms) : undefined };
}

/** A working column of integers whose name neither input has. */
export const numberColumn = ({ left, right }: Pick<Step<"join">, "left" | "right">, wanted: string): Column => ({
  name: freeName(wanted, namesOf([...left.columns, ...right.columns])),
  type: INTEGER,
});

/** The step's rows, given its pairs: the number of a left row, and that of its right row. */
export function joinedByPairs(step: Step<"join">, pairs: Plan): Plan {
  const [leftRow, rightRow] = [numberColumn(step, "_left"), numberColumn(step, "_right")];
  const [own, partner] = [numberColumn(step, "_own"), numberColumn(step, "_partner")];
  const named = project(
    pairs,
    pairs.columns.map((column, index) => ({ name: (index ? partner : own).name, value: ref(column) })),
  );
  const left = join(withRowId(step.left, leftRow), named, {
    how: "left",
    on: [{ left: ref(leftRow), right: ref(own) }],
  });
  const on = [{ left: ref(partner), right: ref(rightRow) }];
  return keep(join(left, withRowId(step.right, rightRow), { how: step.how, on }), step.columns);
}
