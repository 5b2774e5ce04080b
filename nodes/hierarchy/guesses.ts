// The likeliest child, parent and quantity, going by the columns' names and types.
import type { Column } from "../../schemas/column-types.ts";
import { commonType, isNumeric } from "../../engine/plan/type-rules.ts";
import { roleOf, wordsOf } from "../shared/column-roles.ts";
import type { Recipe } from "../shared/view.ts";

const PARENT = /^(parent|manager|mgr|boss|supervisor|reports|rolls|rollup|assembly|whole|kit|owner|superior)$/;
const CHILD = /^(child|component|part|ingredient|employee|emp|member|account|item|subsidiary|node)$/;
const PARTS = /^(assembly|whole|kit|component|part|ingredient)$/;
const QUANTITY = /^(quantity|qty|units|count|per|share|factor|usage)$/;

const has = ({ name }: Column, pattern: RegExp): boolean => wordsOf(name).some((word) => pattern.test(word));

/** `parent_account_id` goes best with `account_id`, and `manager_id` with `employee_id` or `id`. */
function likeness(child: Column, parent: Column): number {
  const shared = wordsOf(child.name).filter((word) => wordsOf(parent.name).includes(word)).length;
  const isNamed = has(child, CHILD) || wordsOf(child.name).join() === "id";
  return 2 * shared + (isNamed ? 2 : 0) + (roleOf(child) === "id" ? 0.5 : 0);
}

export function likelyEnds(columns: readonly Column[]): { child?: string; parent?: string } {
  const usable = columns.filter(({ type }) => type.kind === "text" || type.kind === "integer");
  const pairs = usable
    .filter((column) => has(column, PARENT) && !has(column, QUANTITY))
    .flatMap((parent) =>
      usable
        .filter((child) => !has(child, PARENT) && !has(child, QUANTITY) && commonType(child.type, parent.type))
        .map((child) => ({ child, parent, score: likeness(child, parent) })),
    );
  const [best] = pairs.toSorted((a, b) => b.score - a.score);
  return { child: best?.child.name, parent: best?.parent.name };
}

const likelyQuantity = (columns: readonly Column[]): string | undefined =>
  columns.find((column) => isNumeric(column.type) && has(column, QUANTITY))?.name;

/** In a bill of materials, a quantity is to be multiplied. Elsewhere it is more likely an amount to add up. */
export function likelyLinks(columns: readonly Column[]): { child?: string; parent?: string; quantity?: string } {
  const ends = likelyEnds(columns);
  const isBill = [ends.child, ends.parent].some((name = "") => wordsOf(name).some((word) => PARTS.test(word)));
  return { ...ends, quantity: isBill ? likelyQuantity(columns) : undefined };
}

export const recipes: readonly Recipe[] = [
  {
    label: "Roll up a tree",
    summary: "Everyone under each manager, or every account under each heading",
    keywords: ["org chart", "reports to", "manager", "account tree", "chart of accounts", "roll-up", "headcount"],
    settings: ({ columns }) => likelyEnds(columns),
  },
  {
    label: "Bill of materials",
    summary: "Every part of each assembly, with the quantities multiplied",
    keywords: ["bom", "bom explosion", "parts explosion", "where used", "components", "indirect ownership"],
    settings: ({ columns }) => ({ ...likelyEnds(columns), quantity: likelyQuantity(columns) }),
  },
];
