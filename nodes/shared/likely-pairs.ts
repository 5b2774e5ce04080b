// The columns that a form suggests matching.
import type { Column } from "../../schemas/column-types.ts";
import { foldName } from "../../engine/plan/column-names.ts";
import { commonType } from "../../engine/plan/type-rules.ts";
import { roleOf, withRole, wordsOf } from "./column-roles.ts";
import type { Pair } from "./key-pairs.ts";

export interface Side {
  readonly columns: readonly Column[];
  /** What the input is called, such as "Customers". */
  readonly title?: string;
}

const canMatch = (a: Column, b: Column): boolean => commonType(a.type, b.type) !== undefined;

const twinOf = (column: Column, others: readonly Column[]): Column | undefined =>
  others.find((other) => foldName(other.name) === foldName(column.name) && canMatch(column, other));

/** It numbers its own table's rows, so another table's column of that name numbers other things. */
const isOwnId = ({ name }: Column): boolean => /^(id|key|code|uuid)$/i.test(name);

/** Whether it could hold another table's own id, as `customer_id` and `customer` could. */
function mayReferTo(column: Column, id: Column): boolean {
  const words = wordsOf(column.name);
  const isNamedSo =
    words.length > 1
      ? words.at(-1) === foldName(id.name)
      : roleOf(column) === "id" && column.type.kind === "integer" && !isOwnId(column);
  return isNamedSo && canMatch(column, id);
}

/** The columns of `from` that may hold the own id of `to`, and whether `to` is called after what they name. */
function references(from: Side, to: Side): { column: Column; id: Column; isNamed: boolean }[] {
  const id = to.columns.find(isOwnId);
  if (!id) return [];
  const called = [to.title ?? "", ...to.columns.map(({ name }) => name)].flatMap(wordsOf);
  return from.columns
    .filter((column) => mayReferTo(column, id) && !twinOf(column, to.columns))
    .map((column) => {
      // "category" is the stem of "categories".
      const stem = (wordsOf(column.name).at(-2) ?? foldName(column.name)).replace(/y$/, "");
      return { column, id, isNamed: called.some((word) => word.startsWith(stem)) };
    });
}

/** The next pair. A side is left open where several columns are as likely. */
export function likelyPair(left: Side, right: Side, { on = [], asOf }: { on?: readonly Pair[]; asOf?: Pair }): Pair {
  const free = withRole(left.columns, "id", "key", "period", "date").filter(
    ({ name }) => ![...on, asOf].some((pair) => pair?.left === name),
  );
  const twins = free.flatMap((column) => {
    const twin = twinOf(column, right.columns);
    return twin ? { column, pair: { left: column.name, right: twin.name } } : [];
  });
  const shared = twins.filter(({ column }) => !isOwnId(column));
  if (on.length > 0) return shared[0]?.pair ?? {};

  const lookups = references(left, right).map((each) => ({
    ...each,
    pair: { left: each.column.name, right: each.id.name },
  }));
  const reverse = references(right, left).map((each) => ({
    ...each,
    pair: { left: each.id.name, right: each.column.name },
  }));
  const all = [...lookups, ...reverse];
  const sure = all.find(({ isNamed }) => isNamed) ?? shared.find(({ column }) => roleOf(column) === "id");
  if (sure) return sure.pair;
  if (all.length === 0) return twins[0]?.pair ?? {};
  const [only, other] = lookups.length ? lookups : reverse;
  if (only && !other) return only.pair;
  return lookups.length ? { right: only?.id.name } : { left: only?.id.name };
}

/** The right column for a left one that the user has picked. */
export function partnerOf(column: Column, right: readonly Column[]): string | undefined {
  return (twinOf(column, right) ?? right.find((id) => isOwnId(id) && mayReferTo(column, id)))?.name;
}
