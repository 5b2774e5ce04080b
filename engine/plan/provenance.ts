// Where values come from, for the few plans whose working says more than their meaning. It is kept beside the plans, so
// it changes no fingerprint and no SQL.
import { allOf, argumentsOf, type Expression } from "./expressions.ts";
import type { Plan } from "./steps.ts";

/** A value that goes into another, on the rows where `when` is true. */
export interface Part {
  readonly value: Expression;
  readonly when?: Expression;
}

export interface NamedColumn {
  readonly column: string;
  readonly when?: Expression;
}

const parts = new WeakMap<Expression, readonly Part[]>();
const substitutes = new WeakMap<Plan, { make(): Plan; made?: Plan }>();
const followed = new WeakMap<Plan, () => Plan | undefined>();

/** The same value, traced to these parts rather than to every column that it names. A rewritten expression loses that. */
export function tracedTo(value: Expression, from: readonly (Expression | Part)[]): Expression {
  const own = { ...value };
  parts.set(
    own,
    from.map((each) => ("kind" in each ? { value: each } : each)),
  );
  return own;
}

/** The columns that a value is traced to. */
export function tracedColumns(value: Expression): NamedColumn[] {
  const given = parts.get(value);
  if (!given) return value.kind === "column" ? [{ column: value.name }] : argumentsOf(value).flatMap(tracedColumns);
  return given.flatMap(({ value: part, when: outer }) =>
    tracedColumns(part).map(({ column, when }) => ({
      column,
      when: when && outer ? allOf([outer, when]) : (when ?? outer),
    })),
  );
}

/** Has a plainer plan traced in the step's place. That gives the same rows in the same order, and is not built on the step. */
export function tracedAs(step: Plan, make: () => Plan): Plan {
  substitutes.set(step, { make });
  return step;
}

export function substituteFor(step: Plan): Plan | undefined {
  const found = substitutes.get(step);
  return found && (found.made ??= found.make());
}

/** Has rows followed forward through another plan, which gives the same rows and is not built on the step. */
export function followedAs(step: Plan, make: () => Plan | undefined): Plan {
  let made: Plan | undefined;
  followed.set(step, () => (made ??= make()));
  return step;
}

/** For a step whose rows are added, or are only looked up, so that no input row becomes one of them. */
export const fromNoRow = (step: Plan): Plan => followedAs(step, () => undefined);

/** The step itself, unless it has been given another plan or none. */
export const followedPlan = (step: Plan): Plan | undefined => (followed.get(step) ?? (() => step))();
