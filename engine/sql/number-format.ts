// A number as text with a fixed number of places, and commas between its thousands.
import type { DataType } from "../../schemas/column-types.ts";
import { decimal, NUMBER, scaleOf } from "../plan/type-rules.ts";
import { repeatable, reuse } from "./let-bindings.ts";
import type { OperationSql } from "./operations.ts";
import { cast } from "./syntax.ts";

/** From here up every float is whole, so a decimal needs none of its digits for places. */
const WHOLE_FROM = cast("'1e16'", NUMBER);

/**
 * Takes a float, or an exact number that is already rounded, and the places. `grouped` puts commas into a whole
 * number's text, which may have a sign.
 */
export const formatNumberBy =
  (grouped: (digits: string) => string): OperationSql =>
  ([number, given], _, dialect) => {
    const { sql = "", type = NUMBER } = number ?? {};
    const places = Number(given?.fixed);
    const padded = (exact: string, as: DataType): string => {
      const point = places > 0 && scaleOf(as) === 0 ? "." : "";
      return `(${dialect.written(exact, as)} || '${point}${"0".repeat(places - scaleOf(as))}')`;
    };
    const withCommas = (plain: string): string =>
      places === 0
        ? grouped(plain)
        : reuse(
            dialect,
            plain,
            (text) => `(${grouped(`split_part(${text}, '.', 1)`)} || '.' || split_part(${text}, '.', 2))`,
          );
    if (type.kind !== "number") return withCommas(padded(sql, type));
    return repeatable(dialect, sql, (float) => {
      const at = (scale: number): string =>
        padded(dialect.narrowed({ sql: float, type }, decimal(scale)), decimal(scale));
      const plain = places ? `CASE WHEN abs(${float}) < ${WHOLE_FROM} THEN ${at(places)} ELSE ${at(0)} END` : at(0);
      // No decimal holds NaN, an infinity or over 38 digits.
      return `CASE WHEN ${float} IS NOT NULL THEN coalesce(${withCommas(plain)}, ${dialect.written(float, NUMBER)}) END`;
    });
  };
