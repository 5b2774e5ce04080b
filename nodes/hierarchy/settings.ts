import { z } from "zod";
import type { Column, DataType } from "../../schemas/column-types.ts";
import { quote } from "../../engine/message-text.ts";
import { commonType, scaleOf, typeNoun, typeOfKind } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { checkColumn, NOT_LIST, NUMERIC } from "../shared/columns.ts";
import { PRODUCT_PLACES } from "./products.ts";

export const settings = z.object({
  child: z.string().optional(),
  parent: z.string().optional(),
  quantity: z.string().optional(),
  repeats: z.enum(["add", "once"]).optional(),
});
export type HierarchySettings = z.infer<typeof settings>;

export interface Hierarchy extends Pick<HierarchySettings, "repeats"> {
  readonly child: Column;
  readonly parent: Column;
  /** Holds the values of both. */
  readonly type: DataType;
  readonly quantity?: Column;
}

function checkMemberType(child: Column, parent: Column, report: Report): DataType | undefined {
  if (child.name === parent.name)
    return report.error(`${quote(child.name)} is already the child; choose the column that holds each one's parent.`);
  const type = commonType(child.type, parent.type);
  if (type) return type;
  // Such as "none" for the top member's parent, among numbers.
  for (const [{ caveat }, other] of [
    [parent.type, child.type],
    [child.type, parent.type],
  ] as const)
    if (caveat?.kind === "strayWords" && commonType(typeOfKind(caveat.otherwise), other)) return report.doubt(caveat);
  const types = `${quote(child.name)} is ${typeNoun(child.type)} and ${quote(parent.name)} is ${typeNoun(parent.type)}`;
  return report.error(`${types}, so they cannot name the same members; convert one with a Select first.`);
}

export function checkMembers(
  settings: HierarchySettings,
  columns: readonly Column[],
  report: Report,
): Hierarchy | undefined {
  const child = checkColumn(settings.child, columns, report.at("child"), NOT_LIST);
  const parent = checkColumn(settings.parent, columns, report.at("parent"), NOT_LIST);
  const type = child && parent && checkMemberType(child, parent, report.at("parent"));
  return type && { child, parent, type };
}

export function checkQuantity(name: string, columns: readonly Column[], report: Report): Column | undefined {
  const column = checkColumn(name, columns, report, NUMERIC);
  if (!column || scaleOf(column.type) <= PRODUCT_PLACES) return column;
  const places = `${quote(name)} has ${scaleOf(column.type)} decimal places, and a product keeps ${PRODUCT_PLACES}`;
  return report.error(`${places}; round it, or convert it to a number with a Select first.`);
}
