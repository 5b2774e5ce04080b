// What a new funnel starts from, going by the columns' names and values.
import type { Column } from "../../schemas/column-types.ts";
import type { ColumnValues } from "../../schemas/column-values.ts";
import { freeName } from "../../engine/plan/column-names.ts";
import { roleOf, timeOrder, withRole, wordsOf } from "../shared/column-roles.ts";
import { writeRow } from "../shared/conditions/rows.ts";
import { typedFor } from "../shared/conditions/values.ts";
import type { Recipe } from "../shared/view.ts";
import type { SuggestedWindow } from "../shared/windows/suggested-window.ts";
import type { FunnelSettings } from "./settings.ts";

/** The likeliest first. */
const EVENT_WORDS = [
  "event",
  "step",
  "stage",
  "action",
  "activity",
  "status",
  "state",
  "page",
  "screen",
  "what",
  "type",
];
const ACTOR_WORDS = ["user", "visitor", "customer", "client", "lead", "candidate", "patient", "account", "session"];

const namedLike = (columns: readonly Column[], words: readonly string[]): Column | undefined =>
  words.flatMap((word) => columns.filter(({ name }) => wordsOf(name).includes(word)))[0];

/** The column that says what happened. */
export function likelyEvent(columns: readonly Column[], keys: readonly string[] = []): Column | undefined {
  const texts = withRole(columns, "key").filter(({ name, type }) => type.kind === "text" && !keys.includes(name));
  return namedLike(texts, EVENT_WORDS) ?? texts.find(({ name }) => !ACTOR_WORDS.includes(name.toLowerCase()));
}

/** The column that says to whom: `user` or `user_id`, but not `user_agent`, nor the event's own id. */
export function likelyActor(columns: readonly Column[]): Column | undefined {
  const ids = columns.filter((column) => {
    const words = wordsOf(column.name);
    if (roleOf(column) !== "id") return ACTOR_WORDS.includes(words.join());
    return !["id", "row", "line", ...EVENT_WORDS].includes(words[0] ?? "id");
  });
  return namedLike(ids, ACTOR_WORDS) ?? ids[0];
}

/** Fewer reach each step than the one before, so the commonest value is likely the first step. */
export const commonestFirst = (values: ColumnValues["values"]): ColumnValues["values"] =>
  values.toSorted((a, b) => b.count - a.count);

export function conditionFor(value: string, column: Column, columns: readonly Column[]): string {
  const vocabulary = { columns, parameters: new Map() };
  return writeRow({ column: column.name, comparison: "=", values: [typedFor(value, column, vocabulary)] }, vocabulary);
}

/** A step for each value, under its name. */
export function stepsFor(
  values: readonly string[],
  column: Column,
  columns: readonly Column[],
  taken: readonly string[],
): { name: string; condition: string }[] {
  const names = [...taken];
  return values.map((value) => {
    const name = freeName(value.trim() || "step", names);
    names.push(name);
    return { name, condition: conditionFor(value, column, columns) };
  });
}

/** An earlier node's partition is taken to be the user. */
export function likelyOrder(
  columns: readonly Column[],
  { partitionBy, ignoreCase }: SuggestedWindow["windowing"] = {},
): Pick<FunnelSettings, "partitionBy" | "ignoreCase" | "time"> {
  const actor = likelyActor(columns);
  return { partitionBy: partitionBy ?? (actor && [actor.name]), ignoreCase, time: timeOrder(columns)[0]?.name };
}

const conversion: Recipe = {
  label: "Conversion funnel",
  summary: "Count the users who get from one event to the next",
  keywords: ["conversion rate", "checkout funnel", "sales funnel", "sign-up", "signup", "drop off", "abandonment"],
  settings: ({ columns, suggested }) => likelyOrder(columns, suggested.windowing),
};

export const recipes = [conversion];
