// PostgreSQL pastes a computed column's SQL wherever a later step names it. Where each of a chain of formulas names the
// last one twice, that doubles at every step, until the server is out of memory.
import { stepInputs } from "../plan/step-traits.ts";
import type { Plan } from "../plan/steps.ts";
import { expressionSql, type Scope } from "./expressions.ts";
import { identifier } from "./syntax.ts";

/** In characters. No ordinary chain comes near it, so conditions still reach a table's indexes. */
const LONGEST_PASTED = 100_000;

/** The steps whose rows are to be computed before the next one reads them. `steps` each follow their inputs. */
export function fencedSteps(steps: readonly Plan[], scopeOf: (input: Plan) => Scope): Set<Plan> {
  const lengths = new Map<Plan, ReadonlyMap<string, number>>();
  const fenced = new Set<Plan>();
  for (const step of steps) {
    const given = new Map(stepInputs(step).flatMap((input) => [...(lengths.get(input) ?? [])]));
    if (step.kind !== "project") {
      lengths.set(step, given);
      continue;
    }
    const scope = scopeOf(step.input);
    const pasted = (sql: string): number =>
      [...given].reduce(
        (total, [name, length]) => total + length * (sql.split(identifier(name)).length - 1),
        sql.length,
      );
    const own = step.values.flatMap(({ name, value }): [string, number][] => {
      const length = value.kind === "column" ? given.get(value.name) : pasted(expressionSql(value, scope));
      return length ? [[name, length]] : [];
    });
    if (own.some(([, length]) => length > LONGEST_PASTED)) fenced.add(step);
    else lengths.set(step, new Map(own));
  }
  return fenced;
}
