import type { DataType, ScalarKind } from "../../schemas/column.ts";
import { isNumeric, isTemporal, scaleOf, typeOfKind } from "./types.ts";

export function canConvert(from: DataType, to: DataType): boolean {
  if (from.kind === to.kind || from.kind === "text" || to.kind === "text") return true;
  const counts = (type: DataType): boolean => isNumeric(type) || type.kind === "boolean";
  return (counts(from) && counts(to)) || (isTemporal(from) && isTemporal(to));
}

/** A decimal keeps the places of an exact number; from anything else it has the default number. */
export function conversionTarget(from: DataType, kind: ScalarKind, scale?: number): DataType {
  const isExact = from.kind === "integer" || from.kind === "decimal";
  return typeOfKind(kind, scale ?? (isExact ? scaleOf(from) : undefined));
}
