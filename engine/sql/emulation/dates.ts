import type { Operation } from "../../plan/expressions.ts";
import { INTEGER, TEXT } from "../../plan/type-rules.ts";
import { chain, int, type OperationSql, type OperationTable, plain, repeating } from "../operations.ts";
import { repeatable } from "../let-bindings.ts";
import { cast, textLiteral } from "../syntax.ts";
import type { DatePart, ServerPrimitives } from "./primitives.ts";

const MONTHS = "January,February,March,April,May,June,July,August,September,October,November,December";
const WEEKDAYS = "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday";

/** Built from numbers, since each server's own formats have other codes, and follow its language. */
function formatCodes({ part, timestampText }: ServerPrimitives, moment: string): Record<string, string> {
  const digits = (number: string, width?: number): string =>
    width ? `lpad(${cast(number, TEXT)}, ${width}, '0')` : cast(number, TEXT);
  const of = (name: DatePart): string => part(name, moment);
  const named = (names: string, name: DatePart): string => `split_part('${names}', ',', ${int(of(name))})`;
  const clockHour = `(${of("hour")} + 11) % 12 + 1`;
  return {
    Y: digits(of("year"), 4),
    y: digits(`${of("year")} % 100`, 2),
    m: digits(of("month"), 2),
    "-m": digits(of("month")),
    b: `substr(${named(MONTHS, "month")}, 1, 3)`,
    B: named(MONTHS, "month"),
    d: digits(of("day"), 2),
    "-d": digits(of("day")),
    j: digits(of("doy"), 3),
    a: `substr(${named(WEEKDAYS, "isodow")}, 1, 3)`,
    A: named(WEEKDAYS, "isodow"),
    u: digits(of("isodow")),
    G: digits(of("isoyear"), 4),
    V: digits(of("week"), 2),
    "%": "'%'",
    H: digits(of("hour"), 2),
    "-H": digits(of("hour")),
    I: digits(clockHour, 2),
    "-I": digits(clockHour),
    p: `CASE WHEN ${of("hour")} < 12 THEN 'AM' ELSE 'PM' END`,
    M: digits(of("minute"), 2),
    S: `substr(${timestampText(moment)}, 18, 2)`,
    f: `substr(${timestampText(moment)}, 21)`,
    z: "'+00'",
  };
}

const formatDateBy =
  (primitives: ServerPrimitives): OperationSql =>
  ([date, format], _, dialect) =>
    repeatable(dialect, date?.sql ?? "", (moment) => {
      const codes = formatCodes(primitives, moment);
      const pieces = (format?.fixed ?? "").match(/%-?.|[^%]+/gs) ?? [];
      const texts = pieces.map((piece) => (piece.startsWith("%") && codes[piece.slice(1)]) || textLiteral(piece));
      return `CASE WHEN ${moment} IS NOT NULL THEN ${chain("||", texts)} END`;
    });

const PARTS = ["year", "quarter", "month", "week", "day", "hour", "minute"] satisfies (DatePart & Operation)[];

export const dateOperationsBy = (primitives: ServerPrimitives): OperationTable => ({
  ...Object.fromEntries(PARTS.map((name) => [name, plain((moment) => primitives.part(name, moment))])),
  weekday: plain((moment) => primitives.part("isodow", moment)),
  epoch_month: repeating(
    (moment) => `((${primitives.part("year", moment)} - 1970) * 12 + ${primitives.part("month", moment)} - 1)`,
  ),
  format_date: formatDateBy(primitives),
});

export const extracted = (field: string, moment: string): string => cast(`extract(${field} FROM ${moment})`, INTEGER);
