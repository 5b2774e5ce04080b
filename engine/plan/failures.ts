// Which values can fail on some row.
import {
  argumentsOf,
  type Expression,
  isStrictConversion,
  mapArguments,
  type Operation,
  subexpressions,
} from "./expressions.ts";

/** Those that cannot fail, whatever they are given. */
const TOTAL: ReadonlySet<Operation> = new Set<Operation>([
  ...(["equal", "unequal", "less", "less_or_equal", "greater", "greater_or_equal", "distinct"] as const),
  ...(["between", "in", "and", "or", "not", "is_null", "case", "case_of", "coalesce", "nullif"] as const),
  ...(["like", "contains", "starts_with", "ends_with", "fold_case", "lower", "upper", "trim", "length"] as const),
  ...(["position", "proper", "unaccent", "similarity", "sign", "log10", "make_date", "whole_months"] as const),
]);

export function canFail(value: Expression): boolean {
  if (value.kind !== "call") return isStrictConversion(value) || argumentsOf(value).some(canFail);
  // Widening a constant, and matching a pattern that validation has seen.
  const isChecked =
    (value.operation === "cast" || value.operation === "regex_match") && value.args.at(-1)?.kind === "literal";
  return !(isChecked || TOTAL.has(value.operation)) || value.args.some(canFail);
}

export const hasStrictConversion = (value: Expression): boolean => subexpressions(value).some(isStrictConversion);

/** With null wherever a conversion would fail. */
export function lenient(value: Expression): Expression {
  const changed = mapArguments(value, lenient);
  return changed.kind === "convert" ? { ...changed, blame: undefined } : changed;
}
