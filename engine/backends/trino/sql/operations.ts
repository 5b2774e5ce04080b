import { DATE, INTEGER, TEXT, TIMESTAMP } from "../../../plan/type-rules.ts";
import { onlyWhen } from "../../../sql/aggregates.ts";
import { CALENDAR_OPERATIONS } from "../../../sql/calendar-operations.ts";
import { dateOperationsBy } from "../../../sql/emulation/dates.ts";
import { roundBy } from "../../../sql/emulation/numbers.ts";
import { plainPattern } from "../../../sql/emulation/regexes.ts";
import {
  byKind,
  caseFolding,
  comparing,
  named,
  type Operand,
  type OperationSql,
  type OperationTable,
  plain,
  repeating,
  STANDARD,
  typed,
} from "../../../sql/operations.ts";
import { repeatable, reuse } from "../../../sql/let-bindings.ts";
import { formatNumberBy } from "../../../sql/number-format.ts";
import { ACCENTED_PATTERN, capitalisedSql, similarityBy, withoutStrokes, WORD_PATTERN } from "../../../sql/spelling.ts";
import { cast, textLiteral } from "../../../sql/syntax.ts";
import { workdayOperationsBy } from "../../../sql/workdays.ts";
import { LIST_OPERATIONS } from "./lists.ts";
import { PRIMITIVES } from "./primitives.ts";

const later = (unit: string): OperationSql =>
  typed(plain((moment, count) => `date_add('${unit}', ${count}, ${moment})`));

/** `date_add` takes a count of 32 bits, which in seconds is only 68 years, so whole days are added apart. */
const secondsLater = (timestamp: string, count: string): string =>
  `date_add('second', ${count} % 86400, date_add('day', ${count} / 86400, ${timestamp}))`;

/** Trino's `least` and `greatest` are null when any argument is; Mullion's skip nulls. */
const extreme = (name: string): OperationSql =>
  comparing(
    "ordered",
    plain((...values) => `array_${name}(filter(ARRAY[${values.join(", ")}], item -> item IS NOT NULL))`),
  );

/** A negative count says how many to leave out. */
const kept = (text: string, count: string): string =>
  `greatest(0, CASE WHEN ${count} < 0 THEN length(${text}) + ${count} ELSE ${count} END)`;
const left = (text: string, count: string): string => `substr(${text}, 1, ${kept(text, count)})`;

const patternSql = (pattern?: Operand): string => textLiteral(plainPattern(pattern?.fixed ?? "", "\\z") ?? "");

const epochSecond = (moment: string): string =>
  `date_diff('second', TIMESTAMP '1970-01-01 00:00:00', date_trunc('second', ${cast(moment, TIMESTAMP)}))`;
/** `date_diff` stops at milliseconds. */
const epochMicrosecond = (moment: string): string =>
  `(${epochSecond(moment)} * 1000000 + ${cast(`substr(${PRIMITIVES.timestampText(moment)}, -6)`, INTEGER)})`;

/** `date_add` stops at milliseconds too, so the fraction is spelled out and whole seconds are added to it. */
function momentAt(microseconds: string): string {
  const fraction = `((${microseconds} % 1000000 + 1000000) % 1000000)`;
  const start = cast(`'1970-01-01 00:00:00.' || lpad(${cast(fraction, TEXT)}, 6, '0')`, TIMESTAMP);
  return secondsLater(start, `((${microseconds} - ${fraction}) / 1000000)`);
}

const toZone = (moment: string, zone: string): string =>
  cast(`at_timezone(with_timezone(${moment}, 'UTC'), ${zone})`, TIMESTAMP);

/** Of a time that the clocks show twice, Trino takes the first and the other engines the second. */
const fromZone: OperationSql = ([moment, given], _, dialect) =>
  repeatable(dialect, moment?.sql ?? "", (local) => {
    const zone = given?.sql ?? "";
    const byOffsetAfter = (days: number): string => {
      const then = `date_add('day', ${days}, ${local})`;
      return `date_add('second', date_diff('second', ${toZone(then, zone)}, ${then}), ${local})`;
    };
    return `CASE WHEN ${toZone(byOffsetAfter(1), zone)} = ${local} THEN ${byOffsetAfter(1)} ELSE ${byOffsetAfter(-1)} END`;
  });

export const OPERATIONS: OperationTable = {
  ...STANDARD,
  ...LIST_OPERATIONS,
  ...CALENDAR_OPERATIONS,
  ...dateOperationsBy(PRIMITIVES),
  ...workdayOperationsBy({
    divide: "/",
    // ARRAY[…] takes only 254 values.
    countUpTo: (value, sorted) => `width_bucket(${value}, CAST(JSON '[${sorted.join(",")}]' AS ARRAY(DOUBLE)))`,
  }),
  least: extreme("min"),
  greatest: extreme("max"),
  subtract: byKind({ date: plain((later, earlier) => `date_diff('day', ${earlier}, ${later})`) }, STANDARD.subtract),
  round: roundBy(PRIMITIVES),
  power: (args, type, dialect) =>
    repeatable(dialect, named("power")(args, type, dialect), (result) => onlyWhen(`is_finite(${result})`, result)),

  fold_case: caseFolding(
    (text) => `normalize(${text})`,
    (text) => `lower(${text})`,
  ),
  upper: plain((text) => `upper(replace(${text}, 'ß', 'ẞ'))`),
  replace: repeating(
    (text, old, fresh) =>
      `replace(${text}, ${old}, CASE WHEN ${old} = '' THEN substr(${fresh}, 1, 0) ELSE ${fresh} END)`,
    3,
  ),
  length: byKind({ list: named("cardinality") }, named("length")),
  substring: (args, type, dialect) => {
    const rest = repeating(
      (text, start) =>
        `substr(${text}, CASE WHEN ${start} = 0 OR ${start} < -length(${text}) THEN 1 ELSE ${start} END)`,
      2,
    )(args.slice(0, 2), type, dialect);
    return args[2] ? repeating(left, 2)([{ sql: rest, type }, args[2]], type, dialect) : rest;
  },
  left: repeating(left, 2),
  right: repeating((text, count) => `substr(${text}, greatest(0, length(${text}) - ${kept(text, count)}) + 1)`, 2),
  contains: byKind(
    { list: plain((list, item) => `(array_position(${list}, ${item}) > 0)`) },
    plain((text, part) => `(strpos(${text}, ${part}) > 0)`),
  ),
  ends_with: plain((text, end) => `starts_with(reverse(${text}), reverse(${end}))`),
  split_part: repeating((text, separator, n) => {
    const parts = `CASE WHEN ${separator} = '' THEN regexp_extract_all(${text}, '(?s).') ELSE split(${text}, nullif(${separator}, '')) END`;
    return onlyWhen(
      `${text} || ${separator} IS NOT NULL AND ${n} IS NOT NULL`,
      `coalesce(element_at(${parts}, nullif(${n}, 0)), '')`,
    );
  }, 3),
  regex_match: ([text, pattern]) => `regexp_like(${text?.sql}, ${patternSql(pattern)})`,
  regex_extract: ([text, pattern, group]) => `regexp_extract(${text?.sql}, ${patternSql(pattern)}, ${group?.sql})`,
  regex_replace([text, pattern, replacement]) {
    const spelled = (replacement?.fixed ?? "").replace(
      /\\(\d)(?=(\d)?)|\\\\|\$/g,
      (found, group?: string, next?: string) =>
        group ? `$${group}${next ? "\\" : ""}` : found === "$" ? "\\$" : found,
    );
    return `regexp_replace(${text?.sql}, ${patternSql(pattern)}, ${textLiteral(spelled)})`;
  },
  list_join([list, separator], _, dialect) {
    const text = list?.type.kind === "list" ? dialect.written("item", list.type.of) : "item";
    return `array_join(transform(${list?.sql}, item -> ${text}), ${separator?.sql})`;
  },
  proper: ([text], _, dialect) =>
    `array_join(transform(regexp_extract_all(${text?.sql}, ${WORD_PATTERN}), word -> ${capitalisedSql("word", dialect)}), '')`,
  unaccent: plain((text) =>
    withoutStrokes(`normalize(regexp_replace(normalize(${text}, NFD), ${ACCENTED_PATTERN}, '$1'))`),
  ),
  similarity: similarityBy((a, b) => `levenshtein_distance(${a}, ${b})`),
  format_number: formatNumberBy((digits) => `regexp_replace(${digits}, '([0-9])(?=(?:[0-9]{3})+$)', '$1,')`),

  epoch_day: plain((moment) => `date_diff('day', DATE '1970-01-01', ${cast(moment, DATE)})`),
  epoch_second: plain(epochSecond),
  epoch_microsecond: repeating(epochMicrosecond),
  seconds_between: repeating((from, to) => `((${epochMicrosecond(to)} - ${epochMicrosecond(from)}) / 1e6)`, 2),
  add_seconds: typed(([moment, count], _, dialect) =>
    repeatable(dialect, `(${count?.sql})`, (seconds) => secondsLater(cast(moment?.sql ?? "", TIMESTAMP), seconds)),
  ),
  add_days: later("day"),
  add_months: later("month"),
  add_duration: ([moment, duration], _, dialect) =>
    reuse(dialect, `${repeatable(dialect, moment?.sql ?? "", epochMicrosecond)} + ${duration?.sql}`, momentAt),
  from_zone: fromZone,
  to_zone: plain(toZone),
};
