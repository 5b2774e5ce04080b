import { type Period, PERIODS } from "../../../schemas/window.ts";
import { periodNumber, periodsLater, periodStart } from "../../plan/calendar.ts";
import { widened } from "../../plan/conversions.ts";
import { formatProblem, hasTime } from "../../plan/date-formats.ts";
import { fiscalQuarterOf, fiscalYearOf, lastDayOf, secondOf } from "../../plan/date-parts.ts";
import { type Blame, call, type Expression, literal, type Operation, whole } from "../../plan/expressions.ts";
import { DATE, INTEGER, isDuration, TEXT, TIMESTAMP } from "../../plan/type-rules.ts";
import { listed, quote } from "../../message-text.ts";
import { clockPart, inSeconds, scaled } from "../../plan/duration-arithmetic.ts";
import { MICROSECONDS } from "../../plan/durations.ts";
import { workdays, workdaysLater } from "../../plan/workdays.ts";
import {
  anyAsText,
  type Argument,
  type Compile,
  duration,
  fixedText,
  moment,
  numeric,
  wholeNumber,
} from "../arguments.ts";
import { FormulaFault } from "../faults.ts";
import { type FormulaFunction, type FunctionTable, plain } from "./definition.ts";

function period(argument: Argument): Period {
  const word = fixedText(argument, "'month'");
  const found = PERIODS.find((each) => each === word.toLowerCase().replace(/s$/, ""));
  if (found) return found;
  const choices = PERIODS.map((each) => `'${each}'`);
  throw new FormulaFault(`${quote(word)} is not a period; write ${listed(choices, "or")}.`, argument);
}

function format(argument: Argument, writesTimestamp = false): string {
  const codes = fixedText(argument, "'%d/%m/%Y'");
  const problem = formatProblem(codes, writesTimestamp);
  if (problem) throw new FormulaFault(problem, argument);
  return codes;
}

function zone(argument: Argument): Expression {
  const timeZone = fixedText(argument, "'Europe/Berlin'");
  try {
    // Newer runtimes take an offset for a zone, which databases read with either sign.
    if (/^[a-z]/i.test(timeZone) && new Intl.DateTimeFormat("en", { timeZone })) return literal(timeZone, TEXT);
  } catch {
    // Refused below.
  }
  throw new FormulaFault(`${quote(timeZone)} is not a time zone; write one like 'Europe/Berlin'.`, argument);
}

const timestamp = (argument: Argument): Expression => widened(moment(argument), TIMESTAMP);

function part(name: Operation, summary: string, result: string): FormulaFunction {
  return {
    takes: ["date"],
    summary,
    example: [`${name}(date '2025-03-14')`, result],
    compile: plain(name, INTEGER, moment),
  };
}

function timePart(name: "hour" | "minute", summary: string, result: string): FormulaFunction {
  return {
    takes: ["timestamp or duration"],
    summary,
    example: [`${name}(timestamp '2025-03-14 08:30')`, result],
    compile: ([time]) =>
      isDuration(time.value.type) ? clockPart(time.value, name) : call(name, INTEGER, timestamp(time)),
  };
}

/** Without `blame`, text that does not fit gives null. */
function parsed(text: Argument, codes: Argument, blame?: Blame): Expression {
  const type = hasTime(format(codes)) ? TIMESTAMP : DATE;
  return { kind: "convert", type, value: anyAsText(text), format: format(codes), rounds: false, blame };
}

const wholeSpans =
  (months: number): Compile =>
  ([from, to]) =>
    call("whole_months", INTEGER, moment(from), moment(to), whole(months));

export const DATES: FunctionTable = {
  year: part("year", "The calendar year.", "2025"),
  quarter: part("quarter", "The quarter of the calendar year, from 1 to 4.", "1"),
  month: part("month", "The month, from 1 to 12.", "3"),
  week: part("week", "The ISO week, from 1 to 53.", "11"),
  day: part("day", "The day of the month.", "14"),
  weekday: part("weekday", "The day of the week, from 1 for Monday to 7 for Sunday.", "5"),
  hour: timePart("hour", "The hour, from 0 to 23, or all the whole hours of a duration.", "8"),
  minute: timePart("minute", "The minute, from 0 to 59. A negative duration has negative hours and minutes.", "30"),
  second: {
    takes: ["timestamp or duration"],
    summary: "The second, from 0 to 59, without its fraction. For all the seconds of a duration, use seconds.",
    example: ["second(timestamp '2025-03-14 08:30:15')", "15"],
    compile: ([time]) => (isDuration(time.value.type) ? clockPart(time.value, "second") : secondOf(timestamp(time))),
  },
  fiscal_year: {
    takes: ["date"],
    summary: "The year of the project's calendar, named by the calendar year in which it ends.",
    example: ["fiscal_year(date '2025-03-14')", "2025"],
    compile: ([date], { calendar }) => fiscalYearOf(moment(date), calendar),
  },
  fiscal_quarter: {
    takes: ["date"],
    summary: "The quarter of the project's year, from 1 to 4.",
    example: ["fiscal_quarter(date '2025-03-14')", "1"],
    compile: ([date], { calendar }) => fiscalQuarterOf(moment(date), calendar),
  },
  seconds: {
    takes: ["duration"],
    summary: "The whole length of a duration in seconds, as a number.",
    example: ["seconds(duration '01:30') / 3600", "1.5"],
    compile: ([length]) => inSeconds(duration(length)),
  },
  duration: {
    takes: ["seconds"],
    summary: "The duration of this many seconds, to the microsecond.",
    example: ["duration(90 * 60)", "01:30:00"],
    compile: ([seconds]) => scaled(whole(MICROSECONDS.second), numeric(seconds)),
  },
  today: {
    takes: [],
    summary: "The date on this computer when the run starts.",
    example: ["today() > date '2020-01-01'", "true"],
    compile: (_, { today }) => literal(today, DATE),
  },
  make_date: {
    takes: ["year", "month", "day"],
    summary: "The date with these parts; null when there is none, as for 30 February.",
    example: ["make_date(2025, 3, 14)", "2025-03-14"],
    compile: plain("make_date", DATE, wholeNumber),
  },
  last_day: {
    takes: ["date"],
    summary: "The last day of the date's month.",
    example: ["last_day(date '2024-02-10')", "2024-02-29"],
    compile: ([date]) => lastDayOf(moment(date)),
  },
  date_trunc: {
    takes: ["period", "date"],
    summary: "The start of the period that the date is in. Weeks, quarters and years follow the project's calendar.",
    example: ["date_trunc('month', date '2025-03-14')", "2025-03-01"],
    compile: ([unit, date], { calendar }) =>
      periodStart(periodNumber(moment(date), period(unit), calendar), period(unit), calendar, moment(date).type),
  },
  date_add: {
    takes: ["period", "n", "date"],
    summary: "The date n periods later, or earlier when n is negative.",
    example: ["date_add('month', 1, date '2025-01-31')", "2025-02-28"],
    compile: ([unit, count, date]) => periodsLater(moment(date), wholeNumber(count), period(unit)),
  },
  date_diff: {
    takes: ["period", "from", "to"],
    summary:
      "How many periods begin after the first date, up to the second. Weeks, quarters and years follow the project's calendar.",
    example: ["date_diff('day', date '2025-03-01', date '2025-03-14')", "13"],
    compile: ([unit, from, to], { calendar }) =>
      call("subtract", INTEGER, ...[to, from].map((end) => periodNumber(moment(end), period(unit), calendar))),
  },
  years_between: {
    takes: ["from", "to"],
    summary: "The whole years between two dates, as an age is counted; negative when the second date is earlier.",
    example: ["years_between(date '1990-03-15', date '2025-03-14')", "34"],
    compile: wholeSpans(12),
  },
  months_between: {
    takes: ["from", "to"],
    summary: "The whole months between two dates, as an age is counted; negative when the second date is earlier.",
    example: ["months_between(date '2025-01-15', date '2025-03-14')", "1"],
    compile: wholeSpans(1),
  },
  workdays: {
    takes: ["from", "to"],
    summary:
      "How many working days there are, counting both ends; negative when the second date is earlier. The weekend and holidays are the project's.",
    example: ["workdays(date '2025-03-14', date '2025-03-18')", "3"],
    compile: ([from, to], { calendar }) => workdays(moment(from), moment(to), calendar),
  },
  add_workdays: {
    takes: ["date", "n"],
    summary:
      "The nth working day after the date, or before it when n is negative; 0 gives the date. A timestamp keeps its time of day.",
    example: ["add_workdays(date '2025-03-14', 2)", "2025-03-18"],
    compile: ([date, count], { calendar }) => workdaysLater(moment(date), wholeNumber(count), calendar),
  },
  parse_date: {
    takes: ["text", "format"],
    summary: "Reads a date, or a timestamp when the format has a time. Text that does not fit fails the run.",
    example: ["parse_date('14/03/2025', '%d/%m/%Y')", "2025-03-14"],
    compile: ([value, codes]) => parsed(value, codes, value.blame),
  },
  try_parse_date: {
    takes: ["text", "format"],
    summary: "As parse_date, but null for text that does not fit. With coalesce, it tries several formats.",
    example: ["try_parse_date('31/02/2025', '%d/%m/%Y')", "null"],
    compile: ([value, codes]) => parsed(value, codes),
  },
  format_date: {
    takes: ["date", "format"],
    summary: "Writes a date as text: %Y year, %m month, %b and %B its name, %d day, %a and %A weekday, %H:%M:%S time.",
    example: ["format_date(date '2025-03-14', '%b %Y')", "Mar 2025"],
    compile: ([date, codes]) =>
      call("format_date", TEXT, timestamp(date), literal(format(codes, moment(date).type.kind === "timestamp"), TEXT)),
  },
  to_zone: {
    takes: ["timestamp", "zone"],
    summary: "The local time in a zone, from a time in UTC.",
    example: ["to_zone(timestamp '2025-07-01 12:00', 'Europe/Berlin')", "2025-07-01T14:00:00"],
    compile: plain("to_zone", TIMESTAMP, timestamp, zone),
  },
  from_zone: {
    takes: ["timestamp", "zone"],
    summary: "The time in UTC, from the local time in a zone.",
    example: ["from_zone(timestamp '2025-07-01 14:00', 'Europe/Berlin')", "2025-07-01T12:00:00"],
    compile: plain("from_zone", TIMESTAMP, timestamp, zone),
  },
};
