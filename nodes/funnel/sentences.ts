// Why a step has its time or none, and why this attempt is the one shown.
import type { Cell, DataType } from "../../schemas/column-types.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { microsecondsOf } from "../../engine/plan/durations.ts";
import { isDuration, isTemporal } from "../../engine/plan/type-rules.ts";

export interface Wording {
  readonly stepNames: readonly string[];
  readonly countName: string;
  /** The time limit, like "7 days". */
  readonly limit?: string;
}

/** The attempt that is shown, among its partition's. */
export interface Attempt {
  /** For each step, when the attempt comes to it, even if that is too late. */
  readonly times: readonly Cell[];
  readonly reached: number;
  /** From 1, in order of time. */
  readonly place: number;
  readonly count: number;
  /** The most steps that any of them takes, and how many take so many. */
  readonly furthest: number;
  readonly furthestCount: number;
}

interface Story extends Attempt, Wording {
  readonly type: DataType;
  readonly showsFirst: boolean;
}

const UNITS = { day: 86_400_000_000n, hour: 3_600_000_000n, minute: 60_000_000n, second: 1_000_000n };

/** Undefined for a number, which is no time. */
function inMicroseconds(cell: string, type: DataType): bigint | undefined {
  if (isDuration(type)) return microsecondsOf(cell);
  if (!isTemporal(type)) return undefined;
  const [day, clock = "0:00"] = cell.split("T");
  const midnight = Date.parse(`${day}T00:00Z`);
  return Number.isNaN(midnight) ? undefined : BigInt(midnight) * 1000n + (microsecondsOf(clock) ?? 0n);
}

/** In its two largest units. It says when it leaves some out, so that a step just too late never reads as on time. */
function lengthInWords(microseconds: bigint): string {
  const parts: string[] = [];
  let rest = microseconds;
  for (const [unit, length] of Object.entries(UNITS)) {
    if (rest < length || parts.length === 2) continue;
    parts.push(counted(Number(rest / length), unit));
    rest %= length;
  }
  return parts.length === 0 ? "under a second" : `${rest > 0n ? "over " : ""}${parts.join(" ")}`;
}

const named = ({ stepNames }: Story, step: number): string => quote(stepNames[step] ?? "");
const when = ({ times, type }: Story, step: number): string =>
  `${type.kind === "date" ? "on" : "at"} ${times[step]?.replace("T", " ")}`;

/** How long after the beginning, as a clause to follow a step's time. */
function sinceStart({ times, type }: Story, step: number): string {
  const [start, end] = [times[0], times[step]].map((cell) => inMicroseconds(cell ?? "", type));
  if (start === undefined || end === undefined || start === end) return "";
  return `, ${lengthInWords(end - start)} after the attempt began`;
}

function whyStopped(story: Story): string {
  const { reached, times, limit } = story;
  const [last, next] = [named(story, reached - 1), named(story, reached)];
  if (times[reached] === null) return `no row after ${last} ${when(story, reached - 1)} meets ${next}`;
  const since = sinceStart(story, reached) || `, when the attempt had begun ${when(story, 0)}`;
  return `the next ${next} came too late, ${when(story, reached)}${since}, and the limit is ${limit}`;
}

function whyShown(story: Story): string {
  const { place, count, reached, furthest, furthestCount, showsFirst } = story;
  if (count === 1) return "It is the only attempt.";
  if (showsFirst) {
    const better = furthest > reached ? `; a later one reached ${named(story, furthest - 1)}` : "";
    return `It is the first of ${counted(count, "attempt")}${better}.`;
  }
  const which = `It is attempt ${place.toLocaleString("en")} of ${count.toLocaleString("en")}`;
  return furthestCount === 1
    ? `${which}, and got further than any other.`
    : `${which}, the earliest of the ${furthestCount.toLocaleString("en")} that got furthest.`;
}

export function stepSentence(story: Story, step: number): string {
  const { reached, times } = story;
  if (step === 0) return `The attempt began with ${named(story, 0)} ${when(story, 0)}. ${whyShown(story)}`;
  if (step === reached) return `Null, because ${whyStopped(story)}.`;
  if (step > reached) return `Null, because the attempt stopped before ${named(story, reached)}: ${whyStopped(story)}.`;
  const first = `The first ${named(story, step)} after ${named(story, step - 1)} came ${when(story, step)}`;
  return times[step] === times[step - 1]
    ? `${first} too, and is later in the input.`
    : `${first}${sinceStart(story, step)}.`;
}

export function reachedSentence(story: Story): string {
  const { reached, stepNames } = story;
  const progress =
    reached < stepNames.length
      ? `Reached ${reached} of ${stepNames.length} steps: ${whyStopped(story)}`
      : `Reached every step, the last ${when(story, reached - 1)}${sinceStart(story, reached - 1)}`;
  return `${progress}. ${whyShown(story)}`;
}
