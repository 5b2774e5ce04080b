// The column that each of a Pivot's names makes, and the order that people expect of them.
import type { JsonScalar } from "../../schemas/json.ts";
import { monthInEnglish } from "../../engine/formats/type-inference/month-names.ts";
import { foldName, freeName } from "../../engine/plan/column-names.ts";
import type { CaseSettings } from "../shared/keys.ts";

/** The form lists no more values than this, and the rows add no more columns. */
export const MOST_NAMES = 1000;

const isBlank = (value: JsonScalar): boolean => !String(value).trim();

export const headingOf = (value: JsonScalar): string => (isBlank(value) ? "(empty)" : String(value));

/** Equal for names that take the same rows. */
export const keyOf = (value: JsonScalar, { ignoreCase }: CaseSettings): string | null =>
  value === null ? null : ignoreCase ? foldName(String(value)) : String(value);

/**
 * Null and the text "null" would share a heading, and so would two kinds of blank, so one gets a suffix. Which one does
 * not depend on the names' order, or moving a name would put other values under a heading.
 */
export function headingsOf(names: readonly JsonScalar[]): string[] {
  const standIns = names.filter((value) => value === null || isBlank(value));
  const usual = new Set(standIns.map(headingOf));
  const rivals = names.filter((value) => !standIns.includes(value) && usual.has(foldName(headingOf(value))));
  const taken = names.filter((value) => !standIns.includes(value) && !rivals.includes(value)).map(headingOf);
  const given = new Map<JsonScalar, string>();
  for (const value of new Set([...standIns.toSorted(), ...rivals.toSorted()]))
    given.set(value, freeName(headingOf(value), [...taken, ...given.values()]));
  return names.map((value) => given.get(value) ?? headingOf(value));
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");

/** Each gives a name's place, or -1. */
const CALENDARS: readonly ((name: string) => number)[] = [
  (name) => MONTHS.indexOf(monthInEnglish(name, "short") ?? ""),
  (name) => WEEKDAYS.findIndex((day) => name.length > 1 && day.startsWith(foldName(name))),
];

const NATURAL = new Intl.Collator("en", { numeric: true });

/** Months and weekdays go by the calendar, "week 2" comes before "week 10", and null is last. */
export function inOrder(names: readonly JsonScalar[]): JsonScalar[] {
  const values = names.filter((value) => value !== null);
  const texts = values.map(String);
  const placeOf = texts.some((text) => isBlank(text) || Number.isNaN(Number(text)))
    ? CALENDARS.find((calendar) => texts.every((text) => calendar(text) >= 0))
    : Number;
  const compare = placeOf ? (a: string, b: string) => placeOf(a) - placeOf(b) : NATURAL.compare;
  return [...values.toSorted((a, b) => compare(String(a), String(b))), ...names.filter((value) => value === null)];
}
