// A float holds 330 exactly but not 3.30. So exact numbers are scaled to whole ones, and only the division rounds.
import type { DataType } from "../../schemas/column-types.ts";
import { decimal, DECIMAL_DIGITS, NUMBER, scaleOf } from "../plan/type-rules.ts";
import type { Operand } from "./operations.ts";
import { cast, literalSql } from "./syntax.ts";

/** The power of ten that makes values of all these types whole; 0 when one is a float, which none would. */
export const commonScale = (...types: readonly DataType[]): number =>
  types.some(({ kind }) => kind === "number") ? 0 : Math.max(...types.map(scaleOf));

/** The value times ten to the power of `scale`, as a float. The value's SQL is repeated. */
export function scaledFloat({ sql, type }: Operand, scale: number): string {
  const float = cast(sql, NUMBER);
  if (scale === 0) return float;
  // Floats multiply whole numbers exactly, and much faster than decimals do.
  if (scaleOf(type) === 0) return `(${float} * 1e${scale})`;
  const exact = cast(`${sql} * ${literalSql(`1${"0".repeat(scale)}`, decimal(0))}`, NUMBER);
  const overflowsFrom = DECIMAL_DIGITS - 1 - scaleOf(type) - scale;
  return `CASE WHEN abs(${float}) < 1e${overflowsFrom} THEN ${exact} ELSE ${float} * 1e${scale} END`;
}

/** Null when dividing by zero. Both operands' SQL is repeated. */
export function quotientSql(top: Operand, bottom: Operand): string {
  const scale = commonScale(top.type, bottom.type);
  return `(${scaledFloat(top, scale)} / nullif(${scaledFloat(bottom, scale)}, 0))`;
}
