import type { DataType } from "../../../schemas/column-types.ts";
import { decimal, NUMBER, scaleOf } from "../../plan/type-rules.ts";
import type { Dialect } from "../dialect.ts";
import { floatToDecimal, int, nudged, type Operand, type OperationSql, sqlOf } from "../operations.ts";
import { repeatable } from "../let-bindings.ts";
import { cast, literalSql } from "../syntax.ts";
import type { ServerPrimitives } from "./primitives.ts";

/** From here up, every float is whole. */
const WHOLE_FROM = literalSql(String(2 ** 52), NUMBER);

/** Servers take a float's halves to the even neighbour, or upwards. */
const halvesAway = (float: string, { truncated }: ServerPrimitives, dialect: Dialect): string =>
  repeatable(
    dialect,
    float,
    (value) =>
      `CASE WHEN abs(${value}) < ${WHOLE_FROM} THEN ${truncated(value)} + ${truncated(`(2 * (${value} - ${truncated(value)}))`)} ELSE ${value} END`,
  );

function roundedFloat(float: string, places: string, primitives: ServerPrimitives, dialect: Dialect): string {
  const unit = `power(${cast("10", NUMBER)}, abs(${places}))`;
  const fractional = (value: string): string => `${halvesAway(`(${value} * ${unit})`, primitives, dialect)} / ${unit}`;
  const coarse = (value: string): string => `${halvesAway(`(${value} / ${unit})`, primitives, dialect)} * ${unit}`;
  return repeatable(
    dialect,
    float,
    (value) =>
      `CASE WHEN ${places} < 0 THEN ${coarse(value)} WHEN ${places} >= 0 THEN CASE WHEN abs(${value}) < ${WHOLE_FROM} THEN ${fractional(value)} ELSE ${value} END END`,
  );
}

export const roundBy =
  (primitives: ServerPrimitives): OperationSql =>
  (args, type, dialect) => {
    const [value = "", places] = sqlOf(args);
    const from = args[0]?.type ?? type;
    if (type.kind !== "number")
      return cast(`round(${cast(value, decimal(scaleOf(from)))}, ${int(places ?? "0")})`, type);
    if (places === undefined) return halvesAway(value, primitives, dialect);
    return repeatable(dialect, value, (float) => roundedFloat(nudged(float, places), places, primitives, dialect));
  };

export function narrowed(value: Operand, to: DataType, primitives: ServerPrimitives, dialect: Dialect): string {
  if (value.type.kind !== "number") return primitives.fitted(value, to);
  const fitted = (sql: string): string => primitives.fitted({ sql, type: NUMBER }, to);
  if (to.kind === "integer") return fitted(halvesAway(value.sql, primitives, dialect));
  const scale = scaleOf(to);
  const unit = literalSql(`1e${scale}`, NUMBER);
  const rounded = (float: string): string =>
    fitted(`(${halvesAway(`(${float} * ${unit})`, primitives, dialect)} / ${unit})`);
  return repeatable(dialect, value.sql, (float) => floatToDecimal(float, scale, rounded, fitted(float)));
}
