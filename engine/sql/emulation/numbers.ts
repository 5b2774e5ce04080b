import type { DataType } from "../../../schemas/column.ts";
import { decimal, NUMBER, scaleOf } from "../../plan/types.ts";
import type { Dialect } from "../dialect.ts";
import { floatToDecimal, int, nudged, type Operand, type OperationSql, sqlOf } from "../operations.ts";
import { repeatable } from "../let-bindings.ts";
import { cast, literalSql } from "../syntax.ts";
import type { Kit } from "./primitives.ts";

/** From here up, every float is whole. */
const WHOLE_FROM = literalSql(String(2 ** 52), NUMBER);

/** Servers take a float's halves to the even neighbour, or upwards. */
const halvesAway = (float: string, { truncated }: Kit, dialect: Dialect): string =>
  repeatable(
    dialect,
    float,
    (value) =>
      `CASE WHEN abs(${value}) < ${WHOLE_FROM} THEN ${truncated(value)} + ${truncated(`(2 * (${value} - ${truncated(value)}))`)} ELSE ${value} END`,
  );

function roundedFloat(float: string, places: string, kit: Kit, dialect: Dialect): string {
  const unit = `power(${cast("10", NUMBER)}, abs(${places}))`;
  const fractional = (value: string): string => `${halvesAway(`(${value} * ${unit})`, kit, dialect)} / ${unit}`;
  const coarse = (value: string): string => `${halvesAway(`(${value} / ${unit})`, kit, dialect)} * ${unit}`;
  return repeatable(
    dialect,
    float,
    (value) =>
      `CASE WHEN ${places} < 0 THEN ${coarse(value)} WHEN ${places} >= 0 THEN CASE WHEN abs(${value}) < ${WHOLE_FROM} THEN ${fractional(value)} ELSE ${value} END END`,
  );
}

export const roundBy =
  (kit: Kit): OperationSql =>
  (args, type, dialect) => {
    const [value = "", places] = sqlOf(args);
    const from = args[0]?.type ?? type;
    if (type.kind !== "number")
      return cast(`round(${cast(value, decimal(scaleOf(from)))}, ${int(places ?? "0")})`, type);
    if (places === undefined) return halvesAway(value, kit, dialect);
    return repeatable(dialect, value, (float) => roundedFloat(nudged(float, places), places, kit, dialect));
  };

export function narrowed(value: Operand, to: DataType, kit: Kit, dialect: Dialect): string {
  if (value.type.kind !== "number") return kit.fitted(value, to);
  const fitted = (sql: string): string => kit.fitted({ sql, type: NUMBER }, to);
  if (to.kind === "integer") return fitted(halvesAway(value.sql, kit, dialect));
  const scale = scaleOf(to);
  const unit = literalSql(`1e${scale}`, NUMBER);
  const rounded = (float: string): string => fitted(`(${halvesAway(`(${float} * ${unit})`, kit, dialect)} / ${unit})`);
  return repeatable(dialect, value.sql, (float) => floatToDecimal(float, scale, rounded, fitted(float)));
}
