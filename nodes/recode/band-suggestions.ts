// Bands that suit a column's values, and the words for a band.
import type { DataType } from "../../schemas/column-types.ts";
import type { JsonScalar } from "../../schemas/json.ts";
import { DAY_MS, MICROSECONDS, microsecondsOf, writtenDuration } from "../../engine/plan/durations.ts";
import { isNumeric, isTemporal, scaleOf } from "../../engine/plan/type-rules.ts";
import { storedValue, typedText } from "../../engine/plan/typed-values.ts";
import { ascending, boundOf, fromUnits, unitsOf } from "./bands.ts";
import type { Band } from "./settings.ts";

type Limit = JsonScalar | undefined;

const MOST_SUGGESTED = 5;

const dayText = (time: number): string => new Date(time).toISOString().slice(0, 10);
/** Without the stray digits of float arithmetic. */
const tidy = (value: number): number => Number(value.toPrecision(14));

/** The multiples of the first step that cuts the range into few enough bands. None is at or past its end. */
function cuts(least: number, greatest: number, steps: readonly number[]): number[] {
  const countOf = (step: number): number => Math.ceil(greatest / step) - Math.ceil(least / step);
  const step = steps.find((each) => countOf(each) <= MOST_SUGGESTED);
  if (!step) return [];
  return Array.from({ length: countOf(step) }, (_, index) => tidy((Math.ceil(least / step) + index) * step));
}

function roundSteps(span: number, smallest = 0): number[] {
  const power = 10 ** Math.floor(Math.log10(span / MOST_SUGGESTED));
  return [1, 2, 5, 10, 20].map((factor) => Math.max(smallest, tidy(factor * power)));
}

/** The last days of months, quarters or years; or days, where all are in one month. */
function periodEnds(least: Date, greatest: Date): string[] {
  const [first = 0, last = 0] = [least, greatest].map((date) => date.getUTCFullYear() * 12 + date.getUTCMonth() + 1);
  const [from = 0, to = 0] = [least, greatest].map((date) => date.getTime() / DAY_MS);
  if (first === last) return cuts(from, to, [1, 2, 7]).map((day) => dayText(day * DAY_MS));
  const months = cuts(first, last, [1, 3, 6, ...roundSteps((last - first) / 12, 1).map((years) => years * 12)]);
  return months.map((month) => dayText(new Date(0).setUTCFullYear(0, month, 0)));
}

function roundBounds([least, greatest]: readonly [string, string], type: DataType): JsonScalar[] {
  if (isTemporal(type)) return periodEnds(new Date(least.slice(0, 10)), new Date(greatest.slice(0, 10)));
  if (isNumeric(type)) {
    const [from, to] = [Number(least), Number(greatest)];
    return cuts(from, to, roundSteps(to - from, type.kind === "number" ? 0 : 10 ** -scaleOf(type)));
  }
  const [from = 0, to = 0] = [least, greatest].map((cell) => Number(microsecondsOf(cell)) / MICROSECONDS.second);
  const hours = roundSteps((to - from) / 3600, 1).map((step) => step * 3600);
  const seconds = cuts(from, to, [1, 5, 15, 30, 60, 300, 900, 1800, ...hours]);
  return seconds.map((count) => writtenDuration(BigInt(count * MICROSECONDS.second)));
}

/** A few round bounds within the column's least and greatest value. */
export function suggestedBounds(extent: readonly [string, string], type: DataType): JsonScalar[] {
  const bounds = roundBounds(extent, type);
  // A band that ends at the least value would hold only that.
  const inner = bounds.length > 2 && Number(extent[0]) === bounds[0] ? bounds.slice(1) : bounds;
  return inner.length ? [...new Set(inner)] : [storedValue(extent[0], type.kind)];
}

/** Goes on as the last two bands went, where they are numbers. */
export function nextBound(bands: readonly Band[], type: DataType): Limit {
  const [last = NaN, before = 0] = bands.map(({ upTo }) => Number(boundOf(upTo, type)?.exact)).toReversed();
  return isNumeric(type) && last > before ? tidy(2 * last - before) : undefined;
}

const limitText = (limit: Limit, type: DataType): string | undefined => boundOf(limit, type) && typedText(limit).trim();

/** The values between two bounds, either of which may be missing. */
export function rangeText(above: Limit, upTo: Limit, type: DataType): string | undefined {
  const [low, high] = [limitText(above, type), limitText(upTo, type)];
  const over = isTemporal(type) ? "After" : "Over";
  if (low && high) return `${over} ${low}, up to ${high}`;
  return low ? `${over} ${low}` : high && `Up to ${high}`;
}

/** The least value past a bound, where people count in such steps: whole numbers, cents and days. */
function firstAfter(limit: Limit, type: DataType): string | undefined {
  const last = boundOf(limit, type)?.last;
  if (last === undefined) return undefined;
  const isCounted = type.kind === "integer" || (type.kind === "decimal" && type.scale <= 2);
  if (isCounted) return fromUnits(unitsOf(last) + 1n, scaleOf(type));
  const isDay = isTemporal(type) && limitText(limit, type)?.length === "2025-03-01".length;
  return isDay ? dayText(Date.parse(last.slice(0, 10)) + DAY_MS) : undefined;
}

/** "31 to 60" rather than "31-60", which a spreadsheet may take for a date. */
function labelOf(above: Limit, upTo: Limit, type: DataType): string | undefined {
  const [first, last] = [firstAfter(above, type), limitText(upTo, type)];
  if (!last) return undefined;
  if (!first) return rangeText(above, upTo, type);
  return first === last ? last : `${first} to ${last}`;
}

export interface Banding {
  readonly bands: readonly Band[];
  readonly otherwise?: JsonScalar;
}

/** A band that is out of order gets the label that it will have in its place. */
export function labelled(bounds: readonly Limit[], type: DataType): Banding {
  const bands = bounds.map((upTo) => ({ upTo }));
  const sorted = ascending(bands, type).filter(({ upTo }) => boundOf(upTo, type));
  const above = new Map<Limit, Limit>();
  for (const [index, { upTo }] of sorted.entries()) if (!above.has(upTo)) above.set(upTo, sorted[index - 1]?.upTo);
  return {
    bands: bounds.map((upTo) => ({ upTo, to: labelOf(above.get(upTo), upTo, type) })),
    otherwise: rangeText(sorted.at(-1)?.upTo, undefined, type),
  };
}

/** A label follows its bounds until the user has typed one of their own. `edit` may change, add and remove bands. */
export function relabelled(before: Banding, type: DataType, edit: (bands: readonly Band[]) => Band[]): Banding {
  const suggestedFor = (bands: readonly Band[]): Banding =>
    labelled(
      bands.map(({ upTo }) => upTo),
      type,
    );
  const old = suggestedFor(before.bands);
  const bands = edit(
    before.bands.map((band, index) => (band.to === old.bands[index]?.to ? { ...band, to: undefined } : band)),
  );
  const fresh = suggestedFor(bands);
  return {
    bands: bands.map((band, index) => (band.to === undefined ? { ...band, to: fresh.bands[index]?.to } : band)),
    otherwise: before.otherwise === old.otherwise ? fresh.otherwise : before.otherwise,
  };
}
