// The usual choices of columns, and the usual changes to them.
import type { Column } from "../../schemas/column-types.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { isEmpty, isNumeric, isTemporal } from "../../engine/plan/type-rules.ts";
import { roleOf } from "../shared/column-roles.ts";
import { ANY } from "../shared/columns.ts";
import { suggestedColumn } from "../shared/suggested-names.ts";
import type { EachItem } from "./each.ts";

type Test = (column: Column) => boolean;

const isText: Test = ({ type }) => type.kind === "text";
const isNumber: Test = ({ type }) => isNumeric(type);

export const QUICK_PICKS: readonly { readonly label: string; readonly takes: Test }[] = [
  { label: "All text", takes: isText },
  { label: "All numbers", takes: isNumber },
  { label: "All dates", takes: ({ type }) => isTemporal(type) },
];

export interface StartingPoint {
  readonly label: string;
  readonly expression: string;
  readonly accepts: Test;
  /** Those of them that it starts with, when none is chosen yet. */
  readonly prefers?: Test;
}

export const TRIM: StartingPoint = { label: "Trim", expression: "trim(this)", accepts: isText };
export const BLANKS_TO_ZERO: StartingPoint = {
  label: "Blanks to zero",
  expression: "coalesce(this, 0)",
  accepts: isNumber,
  // A missing id or year is not number 0.
  prefers: (column) => roleOf(column) === "measure",
};

const STARTING_POINTS: readonly StartingPoint[] = [
  TRIM,
  { label: "Capitalise", expression: "proper(this)", accepts: isText },
  BLANKS_TO_ZERO,
  { label: "Round", expression: "round(this, 2)", accepts: isNumber, prefers: ({ type }) => type.kind !== "integer" },
];

export const UNCHANGED = "this";

/** A new item is valid, and changes nothing yet. */
export function newItem(columns: readonly Column[]): EachItem {
  const column = suggestedColumn(columns, ANY) ?? columns[0]?.name;
  return { ...(column !== undefined && { columns: [column] }), expression: UNCHANGED };
}

export function itemFrom(
  { expression, accepts, prefers = accepts }: StartingPoint,
  columns: readonly Column[],
): EachItem {
  const names = namesOf(columns.filter(accepts).filter(prefers));
  return { ...(names.length > 0 && { columns: names }), expression };
}

/** Those that suit every chosen column, or else some of the input's. */
export const startingPointsFor = (chosen: readonly Column[], columns: readonly Column[]): StartingPoint[] =>
  STARTING_POINTS.filter(({ accepts }) =>
    chosen.length ? chosen.every((column) => isEmpty(column.type) || accepts(column)) : columns.some(accepts),
  );
