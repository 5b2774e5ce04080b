import type { Column } from "../../schemas/column-types.ts";
import { kept } from "./expressions.ts";
import { fingerprint } from "./fingerprint.ts";
import { stepInputs, traitsOf } from "./step-traits.ts";
import { type Plan, project, withRowNumbers } from "./steps.ts";
import { stepsOf } from "./traversal.ts";

/** The rows with a last column that counts them from 1. */
export function withRowId(rows: Plan, rowId: Column): Plan {
  const [numbered, value] = withRowNumbers(rows);
  return project(numbered, [...rows.columns.map(kept), { name: rowId.name, value }]);
}

/**
 * The plan with one more column: the number of the row of `source` that each row came from. Undefined unless every row
 * has exactly one, which it has not after an aggregate, or a union with other rows.
 */
export function carryingRowId(plan: Plan, source: Plan, rowId: Column): Plan | undefined {
  const carrying = new Map<Plan, Plan | undefined>();

  function carried(step: Plan): Plan | undefined {
    if (fingerprint(step) === fingerprint(source)) return withRowId(step, rowId);
    return traitsOf(step).carrying(
      step,
      stepInputs(step).map((input) => carrying.get(input)),
      rowId,
    );
  }

  for (const step of stepsOf(plan)) carrying.set(step, carried(step));
  return carrying.get(plan);
}
