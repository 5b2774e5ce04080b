// The ways that people and spreadsheets write numbers.
import type { DataType, ScalarKind } from "../../../schemas/column-types.ts";
import { decimal, DECIMAL_DIGITS, DEFAULT_SCALE, INTEGER, MAX_SCALE, NUMBER } from "../../plan/type-rules.ts";
import { typeName } from "../../sql/syntax.ts";
import type { ValueFormat } from "./value-format.ts";
import { rowsIn, type Shape, UNSEEN_DIGITS } from "./shapes.ts";

export type Mark = "." | ",";

interface Spelling {
  readonly shape: Shape;
  readonly whole: number;
  readonly places: number;
  readonly hasExponent: boolean;
  /** A currency, or "%". */
  readonly unit: string;
  /** Digits that are no quantity: 00501, a telephone number, an id too long for 64 bits. */
  readonly isCode: boolean;
  /** Like +4922112345. It is a code unless another value of the column `isAmount`, being negative or a fraction. */
  readonly mayBePhone: boolean;
  readonly isAmount: boolean;
}

/** DuckDB computes much faster on decimals of up to this many digits. */
const FAST_DIGITS = 18;
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|CNY|INR|SEK|NOK|DKK|PLN|kr|zł|Kč`;
const GAP = "[ \u00a0\u202f]?";
const DRESSED = new RegExp(
  String.raw`^(?<before>[-−+(]?)(?<prefix>${CURRENCY})?${GAP}(?<inner>[-−(]?)(?<body>[09.,](?:.*9)?)(?<close>\)?)${GAP}(?<suffix>${CURRENCY}|%)?(?<after>[-)]?)$`,
  "u",
);
const SIGNS = ["", "-", "−", "+", "()"];
const PLAIN = /^-?[09]*\.?[09]+([eE][-+]?9+)?$/;

function bodyPattern(mark: Mark): RegExp {
  const [point, other] = mark === "." ? ["\\.", ","] : [",", "."];
  // The second grouping is India's: 12,34,567.
  const grouped = String.raw`9{1,3}(?<group>[${other} '’\u00a0\u202f])999(?:\k<group>999)*|9{1,2}(?:${other === "," ? "," : "(?!)"}99)+,999`;
  return new RegExp(
    String.raw`^(?<whole>${grouped}|[09]*)(?:${point}(?<fraction>[09]+))?(?<exponent>[eE][-+]?9{1,3})?$`,
  );
}

const BODIES = { ".": bodyPattern("."), ",": bodyPattern(",") };

function spellingOf(shape: Shape, mark: Mark): Spelling | undefined {
  const dress = DRESSED.exec(shape.text)?.groups;
  const parts = dress && BODIES[mark].exec(dress.body ?? "")?.groups;
  if (!dress || !parts) return undefined;
  const { before, inner, close, after, prefix = "", suffix = "" } = dress;
  const { whole: digits = "", fraction = "", exponent, group } = parts;
  const sign = [before, inner, close, after].join("");
  const whole = digits.replace(/\D/g, "").length;
  if (!SIGNS.includes(sign) || (prefix && suffix) || whole + fraction.length === 0) return undefined;
  if (exponent && (prefix || suffix || group || after || inner || before === "(")) return undefined;
  const isLong = fraction ? whole + DEFAULT_SCALE > DECIMAL_DIGITS : whole > 19 && !exponent;
  return {
    shape,
    whole,
    places: fraction.length + (suffix === "%" ? 2 : 0),
    hasExponent: exponent !== undefined,
    unit: prefix || suffix,
    isCode: digits.startsWith("09") || isLong,
    mayBePhone: sign === "+" && whole > 6 && !fraction,
    isAmount: (sign !== "" && sign !== "+") || fraction !== "",
  };
}

export const looksNumeric = (shape: Shape): boolean => !!(spellingOf(shape, ".") ?? spellingOf(shape, ","));
export const mayBePhone = (shape: Shape): boolean => spellingOf(shape, ".")?.mayBePhone ?? false;

export const looksLikeCode = (shape: Shape): boolean => mayBePhone(shape) || (spellingOf(shape, ".")?.isCode ?? false);

/** A float holds every whole number of 15 digits, and is itself printed with at most 17, after up to six zeros. */
const isPastFloat = ({ shape, whole, places }: Spelling): boolean =>
  (whole > 15 && places === 0) || whole + places > (shape.text.includes("0") ? 23 : 17);

/** Dollars and euros do not add up, so only the commonest unit counts, and bare numbers with it. */
function inOneUnit(spellings: readonly Spelling[]): Spelling[] {
  const rowsOf = (unit: string): number =>
    rowsIn(spellings.filter((each) => each.unit === unit).map(({ shape }) => shape));
  const [commonest] = [...new Set(spellings.map(({ unit }) => unit))]
    .filter(Boolean)
    .sort((a, b) => rowsOf(b) - rowsOf(a));
  return spellings.filter(({ unit }) => unit === "" || unit === commonest);
}

/** The text in the form that DuckDB can cast. */
function plainSql(text: string, mark: Mark, spellings: readonly Spelling[]): string {
  if (mark === "." && spellings.every(({ shape }) => PLAIN.test(shape.text))) return text;
  const sign = `CASE WHEN regexp_matches(${text}, '^[^0-9]*[-−(]|-$') THEN '-' ELSE '' END`;
  const digits = `replace(regexp_replace(${text}, '[^0-9${mark}]', '', 'g'), ',', '.')`;
  const hasPercent = spellings.some(({ unit }) => unit === "%");
  const plain = `${sign} || ${digits}${hasPercent ? ` || CASE WHEN contains(${text}, '%') THEN 'e-2' ELSE '' END` : ""}`;
  if (!spellings.some(({ hasExponent }) => hasExponent)) return `(${plain})`;
  return `CASE WHEN regexp_matches(${text}, '\\d[eE][-+]?\\d') THEN replace(replace(${text}, ',', '.'), '−', '-') ELSE ${plain} END`;
}

export function numberFormatOf(shapes: readonly Shape[], mark: Mark, declared?: ScalarKind): ValueFormat {
  const all = shapes.flatMap((shape) => spellingOf(shape, mark) ?? []);
  const hasAmounts = all.some(({ isAmount }) => isAmount);
  const isQuantity = (each: Spelling): boolean => !each.isCode && (hasAmounts || !each.mayBePhone);
  const spellings = inOneUnit(
    all.filter((each) => (declared ? declared !== "decimal" || each.places <= MAX_SCALE : isQuantity(each))),
  );
  const most = (key: "whole" | "places"): number => spellings.reduce((found, each) => Math.max(found, each[key]), 0);
  const [whole, places, hasExponent] = [most("whole"), most("places"), spellings.some((each) => each.hasExponent)];
  const kind = declared ?? (hasExponent || places > DEFAULT_SCALE ? "number" : places ? "decimal" : "integer");
  const scale = Math.max(places, hasExponent ? DEFAULT_SCALE : 0);
  const type: DataType = kind === "decimal" ? decimal(scale) : kind === "integer" ? INTEGER : NUMBER;
  const isShort = !hasExponent && Math.max(whole, UNSEEN_DIGITS) + places <= FAST_DIGITS;

  function parse(text: string): string {
    const as = (name: string): string => `TRY_CAST(${plainSql(text, mark, spellings)} AS ${name})`;
    const value = as(kind === "decimal" && isShort ? `DECIMAL(${FAST_DIGITS}, ${places})` : typeName(type));
    // DuckDB would read 1e999 as infinity, and round 1.5 to fit an integer.
    if (kind === "number") return hasExponent ? `CASE WHEN isfinite(${value}) THEN ${value} END` : value;
    const mayRound = hasExponent || (kind === "integer" && places > 0);
    return mayRound
      ? `CASE WHEN ${value} = ${as(kind === "integer" ? "DECIMAL(38, 18)" : "DOUBLE")} THEN ${value} END`
      : value;
  }

  return {
    type,
    choice: spellings.some(({ shape }) => /[.,]/.test(shape.text)) ? mark : undefined,
    fitting: spellings.map(({ shape }) => shape),
    isSure: kind === "number" ? !hasExponent : isShort && (kind === "decimal" || places === 0),
    rounds: !declared && kind === "number" && spellings.some(isPastFloat),
    parse,
  };
}
