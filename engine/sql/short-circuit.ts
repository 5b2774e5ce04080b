// Engines compute the sides of AND and OR in any order. Where the right side can fail, a CASE puts the left one first.
import { argumentsOf, type Expression, isStrictConversion, type Operation, test } from "../plan/expressions.ts";
import { expressionSql, type Scope } from "./expressions.ts";
import { isShort } from "./let-bindings.ts";

/** Those that cannot fail, whatever they are given. */
const TOTAL: ReadonlySet<Operation> = new Set<Operation>([
  ...(["equal", "unequal", "less", "less_or_equal", "greater", "greater_or_equal", "distinct"] as const),
  ...(["between", "in", "and", "or", "not", "is_null", "case", "case_of", "coalesce", "nullif"] as const),
  ...(["like", "contains", "starts_with", "ends_with", "fold_case", "lower", "upper", "trim", "length"] as const),
]);

function canFail(value: Expression): boolean {
  if (value.kind !== "call") return isStrictConversion(value) || argumentsOf(value).some(canFail);
  // Widening a constant, and matching a pattern that validation has seen.
  const isChecked =
    (value.operation === "cast" || value.operation === "regex_match") && value.args.at(-1)?.kind === "literal";
  return !(isChecked || TOTAL.has(value.operation)) || value.args.some(canFail);
}

/** Undefined when no term needs a guard. */
export function guardedSql(operation: "and" | "or", terms: readonly Expression[], scope: Scope): string | undefined {
  if (!terms.slice(1).some(canFail)) return undefined;
  // In halves, so that a thousand terms are not a thousand levels deep.
  const half = Math.ceil(terms.length / 2);
  const sqlOf = (args: readonly Expression[], within: Scope): string =>
    expressionSql(args.length > 1 ? test(operation, ...args) : (args[0] as Expression), within);
  const { guards = [] } = scope;

  function withLeft(left: string): string {
    const [settles, goesOn] = operation === "and" ? [`NOT ${left}`, left] : [left, `NOT ${left}`];
    const right = sqlOf(terms.slice(half), { ...scope, guards: [...guards, goesOn] });
    const settled = operation === "and" ? "FALSE" : "TRUE";
    return `(${left} ${operation.toUpperCase()} CASE WHEN ${settles} THEN ${settled} ELSE ${right} END)`;
  }

  const left = sqlOf(terms.slice(0, half), scope);
  const name = `${scope.order}_guard${guards.length}`;
  return isShort(left) ? withLeft(`(${left})`) : scope.dialect.bind(name, left, withLeft(name));
}
