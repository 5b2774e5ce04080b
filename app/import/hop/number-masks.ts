// Java's DecimalFormat patterns, as formulas.
import { quoteText } from "../../../engine/formula/quoting.ts";
import { quote } from "../../../engine/message-text.ts";
import { refuse, type ImportedStep } from "../builder.ts";
import { evenTies, joined, joinedBy } from "../formulas.ts";
import type { Format, Value } from "./stream.ts";

const PATTERN = /^((?:'[^']*'|[^#0,.'¤])*)([#0,]*)(?:\.(0*)(#*))?((?:'[^']*'|[^#0,.'¤])*)$/;
/** More would leave too few of a decimal's 38 digits. */
const MOST_PLACES = 18;
const MOST_GROUPS = 6;

const unquoted = (affix: string): string => affix.replace(/'([^']*)'/g, (_, text: string) => text || "'");

interface Mask {
  readonly prefix: string;
  readonly suffix: string;
  readonly wholeDigits: number;
  readonly leastPlaces: number;
  readonly mostPlaces: number;
  readonly groupSize: number;
  readonly isPercent: boolean;
}

function parsed(pattern: string): Mask | undefined {
  const [match, prefix = "", whole = "", zeros, optional = "", suffix = ""] = PATTERN.exec(pattern) ?? [];
  if (match === undefined) return undefined;
  // Java reads "#.##" as "#0.##".
  const wholeDigits = whole.replace(/[#,]/g, "").length || Number(!zeros);
  const leastPlaces = zeros?.length ?? 0;
  return {
    prefix: unquoted(prefix),
    suffix: unquoted(suffix),
    wholeDigits,
    leastPlaces,
    mostPlaces: leastPlaces + optional.length,
    groupSize: whole.includes(",") ? whole.length - whole.lastIndexOf(",") - 1 : 0,
    isPercent: (prefix + suffix).replace(/'[^']*'/g, "").includes("%"),
  };
}

function usualMask({ kind, format: { length } = {} }: Value): string {
  if (kind !== "integer") return `0.0${"#".repeat(kind === "number" ? 9 : 19)}`;
  const zeros = "0".repeat(Math.min(length ?? 0, 100));
  return zeros ? ` ${zeros};-${zeros}` : "0";
}

function rounded(size: string, places: number, { kind, format }: Value, step: ImportedStep): string {
  const rounding = format?.rounding?.toLowerCase() || "half_even";
  if (kind === "integer") return size;
  if (kind === "number" && places < 10)
    step.differs("A Number within a float's error of a half may round the other way in its last place.");
  if (rounding !== "half_even" && rounding !== "half_up")
    step.differs(`Numbers round halves to even, not ${quote(rounding)}.`);
  // Further places are past what a float holds, and past most decimals.
  return rounding === "half_up" || places >= 10 ? size : evenTies(size, places);
}

function digitsOf(value: Value, mask: Mask, step: ImportedStep): string {
  const { wholeDigits, leastPlaces, groupSize } = mask;
  const { decimal = ".", group = decimal === "," ? "." : "," } = value.format ?? {};
  const places = value.kind === "integer" ? leastPlaces : Math.min(mask.mostPlaces, MOST_PLACES);
  const size = rounded(`abs(${value.formula})${mask.isPercent ? " * 100" : ""}`, places, value, step);
  const exact =
    value.kind === "integer" && !places
      ? size
      : `${value.kind === "number" ? "try_" : ""}cast(${size} as decimal(38, ${places}))`;
  let text = `cast(${exact} as text)`;
  const replace = (pattern: string, by: string): void =>
    void (text = `regex_replace(${text}, '${pattern}', ${quoteText(by)})`);
  if (wholeDigits > 1) text = `pad_left(${text}, ${wholeDigits + (places && places + 1)}, '0')`;
  if (places > leastPlaces)
    replace(leastPlaces ? String.raw`(\.\d{${leastPlaces}}\d*?)0+$` : String.raw`\.0*$|(\.\d*?)0+$`, "\\1");
  if (wholeDigits === 0) replace(String.raw`^0\.`, ".");
  if (decimal !== ".") text = `replace(${text}, '.', ${quoteText(decimal)})`;
  for (let count = 0; groupSize && count < MOST_GROUPS; count++)
    replace(String.raw`^(\d+)(\d{${groupSize}})`, `\\1${group}\\2`);
  return text;
}

export function numberText(value: Value, step: ImportedStep): string {
  const given = value.format?.mask || usualMask(value);
  const [positive = "", negative] = given.split(";");
  const mask = parsed(positive);
  const minus = negative ? parsed(negative) : mask && { ...mask, prefix: `-${mask.prefix}` };
  const plain = `cast(${value.formula} as text)`;
  if (!mask || !minus) {
    step.differs(`The mask ${quote(given)} is not applied to ${value.formula}.`);
    return plain;
  }
  const isPlain = /^#*0?(;-#*0?)?$/.test(given);
  if (value.kind === "integer" && isPlain) return plain;
  const affix = (side: "prefix" | "suffix"): string[] => {
    const [below, above] = [quoteText(minus[side]), quoteText(mask[side])];
    return below !== above ? [joined`if(${value.formula} < 0, ${below}, ${above})`] : mask[side] ? [above] : [];
  };
  const text = joinedBy("||", [...affix("prefix"), digitsOf(value, mask, step), ...affix("suffix")]);
  // NaN has no digits.
  return value.kind === "number" ? `coalesce(${text}, ${plain})` : text;
}

/** What to replace in a number's text, in turn, to leave its plain digits; and what to multiply them by. */
export function numberSpelling({ mask: given = "", decimal = ".", group }: Format = {}): {
  replacements: (readonly [string, string])[];
  isPercent: boolean;
} {
  const [positive = "", negative] = given.replace(/E0+/g, "").split(";");
  const mask = parsed(positive) ?? refuse(`Numbers cannot be read with the mask ${quote(given)}.`);
  const minus = negative ? parsed(negative) : undefined;
  const separator = group ?? (decimal === "," ? "." : ",");
  const hasOwnMinus = minus && minus.prefix.trim() !== "" && !minus.prefix.includes("-");
  const replacements: (readonly [string, string])[] = [
    ...(hasOwnMinus ? [[minus.prefix.trim(), "-"] as const, [minus.suffix.trim(), ""] as const] : []),
    [mask.prefix.trim(), ""],
    [mask.suffix.trim(), ""],
    [mask.groupSize && separator !== decimal ? separator : "", ""],
    [decimal, "."],
  ];
  return { replacements: replacements.filter(([old, by]) => old && old !== by), isPercent: mask.isPercent };
}
