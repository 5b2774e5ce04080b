// Percentiles, interpolated as SQL's `percentile_cont` is.
import { INTEGER, NUMBER } from "../plan/type-rules.ts";
import { scaleFor } from "../plan/typed-values.ts";
import { cast, literalSql } from "./syntax.ts";

/** How far through the sorted values a percentile is: `numerator` over `denominator`. */
export interface Fraction {
  readonly numerator: number;
  readonly denominator: number;
}

const MOST_PLACES = 6;

const greatestDivisor = (a: number, b: number): number => (b ? greatestDivisor(b, a % b) : a);

/** 0.9 is exactly 9 over 10. A `p` with many places stays the float that it is, over 1. */
export function fractionOf(p: number): Fraction {
  const places = scaleFor([p]);
  if (places > MOST_PLACES) return { numerator: p, denominator: 1 };
  const [top, bottom] = [Math.round(p * 10 ** places), 10 ** places];
  const divisor = greatestDivisor(top, bottom);
  return { numerator: top / divisor, denominator: bottom / divisor };
}

/** Whether a float holds the fraction as it is, so that an engine's own percentile rounds nothing. */
export const isBinary = ({ denominator }: Fraction): boolean => Number.isInteger(Math.log2(denominator));

/** The percentile times its denominator, from `count` sorted floats of which `at` gives the nth. */
export function interpolated(count: string, { numerator, denominator }: Fraction, at: (n: string) => string): string {
  const steps = `((${count} - 1) * ${literalSql(String(numerator), NUMBER)})`;
  const [below, above] = ["floor", "ceil"].map((way) => `${way}(${steps} / ${denominator})`);
  const [low, high] = [below, above].map((index) => at(`(${cast(`${index}`, INTEGER)} + 1)`));
  const rest = `(${steps} - ${below} * ${denominator})`;
  return `CASE WHEN ${count} > 0 THEN ${low} * ${denominator} + CASE WHEN ${rest} = 0 THEN 0 ELSE ${rest} * (${high} - ${low}) END END`;
}

/** The same by DuckDB's own function, which is quicker. `clause` makes it a window function. */
export const quantileSql = (float: string, { numerator, denominator }: Fraction, clause = ""): string =>
  `(quantile_cont(${float}, CAST(${numerator / denominator} AS DOUBLE)) ${clause} * ${denominator})`;
