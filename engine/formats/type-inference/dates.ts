// The ways that people and spreadsheets write dates.
import { hasTime as formatHasTime } from "../../plan/date-formats.ts";
import { DATE, TIMESTAMP } from "../../plan/type-rules.ts";
import { parseByFormat } from "../../backends/duckdb/sql/date-parsing.ts";
import { matches, parseSpelled } from "../../backends/duckdb/sql/from-text.ts";
import { ISO_DATE, ISO_TIMESTAMP } from "../../sql/type-patterns.ts";
import { textLiteral } from "../../sql/syntax.ts";
import type { ValueFormat } from "./value-format.ts";
import { patternOfAll, type Shape } from "./shapes.ts";

export type Order = "dmy" | "mdy";

export interface DateOptions {
  readonly kind?: "date" | "timestamp";
  readonly format?: string;
  /** Day 0 of a workbook, for dates that are stored as plain numbers. */
  readonly serialEpoch?: string;
}

const ISO = new RegExp(`^(${ISO_DATE}|${ISO_TIMESTAMP.replace("0*", "9*")})$`);
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const WEEKDAY = /^(?:(?:mon|fri|sun)(?:day)?|tue(?:sday)?|wed(?:nesday)?|thu(?:rsday)?|sat(?:urday)?)(?=,? )/i;
const TIME = /(?:T|,? +)9{1,2}:99(?::99(?:\.9{1,6})?)?(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[+-]99:?99))?$/i;

/** Each with the order of its parts; "" where the column has to say. */
const LAYOUTS: readonly (readonly [RegExp, string])[] = [
  [/^9999([-/.])9{1,2}\1(9{1,2})$/, "ymd"],
  // With a short year, dots and dashes need every digit, or 1.2.10 would be a date and not a version.
  [/^(9{1,2}([-/]|\. ?)9{1,2}\2(9999)|9{1,2}\/9{1,2}\/99|99([-.])99\4(99))$/, ""],
  [new RegExp(String.raw`^9{1,2}(\.? |[-/])?${MONTH}\.?(,? |[-/])?(99|9999)$`, "i"), "dmy"],
  [new RegExp(String.raw`^9999[-/ ]${MONTH}[-/ ]9{1,2}$`, "i"), "ymd"],
  [new RegExp(String.raw`^${MONTH}\.?[- ]9{1,2}(,? |-)(99|9999)$`, "i"), "mdy"],
];

function timeFormat(time: string): string {
  const codes = [/[ap]m/i.test(time) ? "%I" : "%H", "%M", "%S", "%f"];
  return time
    .replace(/[+-]99:?99$/, "%z")
    .replace(/[ap]m/i, "%p")
    .replace(/9+/g, () => codes.shift() ?? "");
}

const nines = ({ text }: Shape): string => text.replace("0", "9");

/** The endings of "1st" and "Sept", which no format has a code for. */
const ENDINGS = String.raw`(\d)(?:st|nd|rd|th)\b|(sep)t\b`;
const withoutEndings = (text: string): string => text.replace(new RegExp(ENDINGS, "gi"), "$1$2");

function formatOf(shape: Shape, order: Order): string | undefined {
  const text = withoutEndings(nines(shape));
  const time = TIME.exec(text)?.[0] ?? "";
  const weekday = WEEKDAY.exec(text)?.[0] ?? "";
  const rest = text.slice(weekday.length, text.length - time.length);
  const date = weekday ? rest.replace(/^,? /, "") : rest;
  const layout = LAYOUTS.find(([pattern]) => pattern.test(date));
  if (!layout) return undefined;
  const parts = [...(layout[1] || order)];
  const written = rest.replace(/9+|[a-z]+/gi, (token) => {
    const part = parts.shift();
    if (part === "y") return token.length > 2 ? "%Y" : "%y";
    return token.startsWith("9") ? `%${part}` : token.length > 3 ? "%B" : "%b";
  });
  return (weekday && (weekday.length > 3 ? "%A" : "%a")) + written + timeFormat(time);
}

export const looksTemporal = (shape: Shape): boolean => ISO.test(nines(shape)) || formatOf(shape, "dmy") !== undefined;

type Parser = (text: string) => string;

const byFormat =
  (format: string): Parser =>
  (text) =>
    `CAST(try_strptime(${text}, ${textLiteral(format)}) AS TIMESTAMP)`;

function parserOf(shape: Shape, order: Order, { kind, format, serialEpoch }: DateOptions): Parser | undefined {
  const text = nines(shape);
  // A sheet's real dates are ISO text by now, whatever the format of those that were typed as text.
  if (format && !(serialEpoch && ISO.test(text))) return (value) => parseByFormat(value, format);
  if (ISO.test(text)) {
    // Digits past the microsecond would be cut off.
    if (/\.9{7}/.test(text))
      return (value) => `CASE WHEN ${matches(value, ISO_TIMESTAMP)} THEN ${parseSpelled(value, TIMESTAMP)} END`;
    return (value) => (/:.*[+-]/.test(text) ? parseSpelled(value, TIMESTAMP) : `TRY_CAST(${value} AS TIMESTAMP)`);
  }
  if (kind && text === "99999999") return byFormat("%Y%m%d");
  if (kind && serialEpoch && /^9{1,7}(\.9+)?$/.test(text))
    return (value) =>
      `TIMESTAMP '${serialEpoch}' + to_milliseconds(CAST(TRY_CAST(${value} AS DOUBLE) * 864e5 AS BIGINT))`;
  const found = formatOf(shape, order);
  if (found === undefined) return undefined;
  if (withoutEndings(text) === text) return byFormat(found);
  return (value) => byFormat(found)(String.raw`regexp_replace(${value}, '${ENDINGS}', '\1\2', 'gi')`);
}

export function dateFormatOf(shapes: readonly Shape[], order: Order, options: DateOptions): ValueFormat {
  const groups = new Map<string, { parser: Parser; shapes: Shape[] }>();
  for (const shape of shapes) {
    const parser = parserOf(shape, order, options);
    if (!parser) continue;
    const group = groups.get(parser("")) ?? { parser, shapes: [] };
    groups.set(parser(""), group);
    group.shapes.push(shape);
  }
  const fitting = [...groups.values()].flatMap((group) => group.shapes);
  const hasTime =
    fitting.some(({ text }) => text.includes(":")) ||
    (options.format && formatHasTime(options.format)) ||
    (options.serialEpoch && options.kind);
  const type = (options.kind ?? (hasTime ? "timestamp" : "date")) === "date" ? DATE : TIMESTAMP;

  function parse(text: string): string {
    const [only, ...others] = groups.values();
    if (!only) return `CAST(NULL AS ${type.kind})`;
    if (type === DATE && fitting.every((shape) => nines(shape) === "9999-99-99") && !options.format)
      return `TRY_CAST(${text} AS DATE)`;
    const branches = others.map(
      (group) => `WHEN ${matches(text, patternOfAll(group.shapes))} THEN ${group.parser(text)}`,
    );
    const moment = others.length
      ? `CASE ${branches.join(" ")} ELSE ${only.parser(text)} END`
      : `(${only.parser(text)})`;
    if (type !== DATE) return moment;
    const date = `CAST(${moment} AS DATE)`;
    return hasTime || options.format ? `CASE WHEN ${date} = ${moment} THEN ${date} END` : date;
  }

  const dependsOnOrder = !options.format && fitting.some((shape) => formatOf(shape, "dmy") !== formatOf(shape, "mdy"));
  return { type, choice: dependsOnOrder ? order : undefined, fitting, isSure: false, parse };
}
