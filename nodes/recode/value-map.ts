// Checks a map of values, and applies it.
import type { Column, DataType } from "../../schemas/column-types.ts";
import type { JsonScalar } from "../../schemas/json.ts";
import { shown } from "../../engine/document/schema-errors.ts";
import { quote } from "../../engine/message-text.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { call, type Expression, fixedValue, isPresent, literal, ref } from "../../engine/plan/expressions.ts";
import { tracedTo } from "../../engine/plan/provenance.ts";
import { join, type Plan, values } from "../../engine/plan/steps.ts";
import { isNumeric, TEXT } from "../../engine/plan/type-rules.ts";
import { cellOf, expectation } from "../../engine/plan/typed-values.ts";
import type { Report } from "../../engine/validation/report.ts";
import { checkNewValue, type Entry } from "./settings.ts";

export interface Replacement {
  readonly from: Expression;
  readonly to: Expression;
}

/** A column whose type has changed would otherwise give an error for each of thousands of entries. */
const MOST_ERRORS = 20;
/** A CASE tries each branch in turn, so a longer map is joined. A short one keeps the rows in place, which pages faster. */
export const LONGEST_CASE = 40;

/** The same for every way of writing one value of the type, and undefined for what is no such value. */
export function keyOf(value: JsonScalar | undefined, type: DataType): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (type.kind === "text") return String(value).toWellFormed();
  const cell = cellOf(value, type) ?? undefined;
  if (isNumeric(type)) return cell?.replace(/^-(?=[0.]+$)/, "");
  return type.kind === "timestamp" ? cell?.replace(/\.0+$|(?<=\.\d*)0+$/, "") : cell;
}

export function checkMap(entries: readonly Entry[], { name, type }: Column, report: Report): Replacement[] {
  const seen = new Set<string>();
  function checkFrom(from: JsonScalar | undefined, report: Report): Expression | undefined {
    if (from === undefined) return report.error("Enter the value to replace.");
    if (from === null) return report.error("Null always stays null here; replace it with coalesce in a Formula.");
    const key = keyOf(from, type);
    if (key === undefined)
      return report.error(`${shown(from)} cannot be a value of ${quote(name)}, which holds ${expectation(type)}.`);
    if (seen.has(key)) return report.error(`${shown(from)} is listed twice; give it one new value.`);
    seen.add(key);
    return report.produces(literal(key, type));
  }

  const replacements: Replacement[] = [];
  for (const [index, entry] of entries.entries()) {
    const from = checkFrom(entry.from, report.at(index, "from"));
    const to = checkNewValue(entry.to, report.at(index, "to"));
    if (from && to) replacements.push({ from, to });
    else if (index + 1 - replacements.length === MOST_ERRORS) break;
  }
  return replacements;
}

/** The input with any working columns, and the new value over those rows. */
export function mapped(
  input: Plan,
  value: Expression,
  replacements: readonly Replacement[],
  unmatched: Expression,
): [Plan, Expression] {
  if (replacements.length === 0) return [input, unmatched];
  if (replacements.length <= LONGEST_CASE)
    return [input, call("case_of", TEXT, value, ...replacements.flatMap(({ from, to }) => [from, to]), unmatched)];
  const taken = namesOf(input.columns);
  const from = { name: freeName("_from", taken), type: value.type };
  const to = { name: freeName("_to", taken), type: TEXT };
  const rows = replacements.map((each) => [fixedValue(each.from) ?? null, fixedValue(each.to) ?? null]);
  return [
    join(input, values([from, to], rows), { how: "left", on: [{ left: value, right: ref(from) }] }),
    tracedTo(call("case", TEXT, isPresent(ref(from)), ref(to), unmatched), [value]),
  ];
}
