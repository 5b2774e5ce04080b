// The input as links from a parent to a child, and its members with the count of their paths.
import type { Column } from "../../schemas/column-types.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { allOf, type Expression, firstOf, isPresent, kept, not, ref, test } from "../../engine/plan/expressions.ts";
import { aggregate, type Plan, project, tally, withRowNumbers } from "../../engine/plan/steps.ts";
import { BOOLEAN, INTEGER } from "../../engine/plan/type-rules.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { shownKeys } from "../shared/keys.ts";
import { MOST_ITEMS } from "./limits.ts";
import type { Hierarchy } from "./settings.ts";

export interface Links {
  /** The input's rows, with only `row`, `parent`, `child` and any `quantity`. */
  readonly rows: Plan;
  /** The same columns, once for each parent and child. `row` is the first that has them. */
  readonly pairs: Plan;
  /** The tally of `pairs`. */
  readonly members: Plan;
  readonly row: Expression;
  readonly parent: Expression;
  readonly child: Expression;
  readonly quantity?: Expression;
  readonly member: Expression;
  /** Whether a row has both ends. */
  readonly isLink: Expression;
}

const ROW: Column = { name: "row", type: INTEGER };
const FIRST_ROW: NamedAggregate = { name: ROW.name, aggregate: { function: "min", value: ref(ROW) } };

const distinct = (rows: Plan, keys: readonly Column[], ...more: NamedAggregate[]): Plan =>
  aggregate(rows, keys.map(ref), [FIRST_ROW, ...shownKeys(keys), ...more]);

/** The quantities of one link add up. If one is unknown, so is their sum. */
function withQuantities(rows: Plan, ends: readonly Column[], quantity: Column): Plan {
  const lacking = { name: "lacking", type: BOOLEAN };
  const summed = distinct(
    rows,
    ends,
    { name: quantity.name, aggregate: { function: "sum", value: ref(quantity) } },
    { name: lacking.name, aggregate: { function: "any", value: test("is_null", ref(quantity)) } },
  );
  const value = firstOf(quantity.type, [[not(ref(lacking)), ref(quantity)]]);
  return project(summed, [...[ROW, ...ends].map(kept), { name: quantity.name, value }]);
}

export function linksOf(input: Plan, { type, repeats, ...given }: Hierarchy): Links {
  const [numbered, number] = withRowNumbers(input);
  const rows = project(numbered, [
    { name: ROW.name, value: number },
    { name: "parent", value: widened(ref(given.parent), type) },
    { name: "child", value: widened(ref(given.child), type) },
    ...(given.quantity ? [{ name: "factor", value: ref(given.quantity) }] : []),
  ]);
  const [, parentColumn, childColumn, factor] = rows.columns as [Column, Column, Column, Column?];
  const ends = [parentColumn, childColumn];
  const [parent, child] = [ref(parentColumn), ref(childColumn)];
  const pairs = factor
    ? withQuantities(repeats === "once" ? distinct(rows, [...ends, factor]) : rows, ends, factor)
    : distinct(rows, ends);
  const members = tally(pairs, parent, child, MOST_ITEMS);
  return {
    rows,
    pairs,
    members,
    row: ref(ROW),
    parent,
    child,
    quantity: factor && ref(factor),
    member: ref(members.columns[0] as Column),
    isLink: allOf([isPresent(parent), isPresent(child)]),
  };
}
