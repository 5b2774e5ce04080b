// What a reconciliation starts from: equal amounts, a few days apart.
import type { Change } from "../../schemas/changes.ts";
import type { Column } from "../../schemas/column-types.ts";
import { set } from "../../engine/document/changes.ts";
import { isNumeric } from "../../engine/plan/type-rules.ts";
import { roleOf, withRole, wordsOf } from "../shared/column-roles.ts";
import { partnerOf } from "../shared/likely-pairs.ts";
import type { Recipe } from "../shared/view.ts";
import type { Inputs } from "./joined-names.ts";
import type { JoinSettings } from "./settings.ts";

const MONEY = /^(amount|amt|paid|payment|debit|credit|gross|net|total)$/;

export const isMoney = ({ name, type }: Column): boolean =>
  isNumeric(type) && wordsOf(name).some((word) => MONEY.test(word));

/** A whole number with no telling name may be a line's number, so it is left for the user to choose. */
function likelyAmount(columns: readonly Column[]): Column | undefined {
  const numbers = withRole(columns, "measure").filter(({ type }) => isNumeric(type));
  const has = ({ name }: Column, word: string): boolean => wordsOf(name).includes(word);
  return (
    columns.find(isMoney) ??
    numbers.find((column) => has(column, "value") || has(column, "sum")) ??
    numbers.find((column) => column.type.kind !== "integer" && !has(column, "balance"))
  );
}

export const RECONCILE: Recipe = {
  label: "Reconcile two lists",
  summary: "Pair equal amounts with the closest dates, using each row once",
  keywords: [
    "reconcile",
    "bank reconciliation",
    "bank statement",
    "ledger",
    "one to one",
    "pair off",
    "tick off",
    "match payments",
  ],
  settings({ columns }) {
    const [amount, [date]] = [likelyAmount(columns), withRole(columns, "date")];
    return {
      kind: "full",
      on: [amount ? { left: amount.name } : {}],
      asOf: { ...(date && { left: date.name }), direction: "nearest", within: { amount: 5, unit: "day" } },
      oneToOne: true,
    };
  },
};

/** Chooses the right columns that the recipe left open, since it knew only the left input. */
export function completed({ on = [], asOf }: JoinSettings, [left = [], right = []]: Inputs): Change[] {
  const pairs = [...on.map((pair, index) => ({ pair, path: ["on", index] })), { pair: asOf, path: ["asOf"] }];
  return pairs.flatMap(({ pair, path }) => {
    const own = left.find(({ name }) => name === pair?.left);
    if (!own || pair?.right !== undefined) return [];
    const role = roleOf(own);
    const alike = role === "date" ? withRole(right, role)[0] : role === "measure" ? likelyAmount(right) : undefined;
    const name = partnerOf(own, right) ?? alike?.name;
    return name === undefined ? [] : set([...path, "right"], name);
  });
}
