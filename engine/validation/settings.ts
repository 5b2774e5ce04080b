import type { z } from "zod";
import type { JsonObject, Path } from "../../schemas/json.ts";
import type { Problem } from "../../schemas/problem.ts";
import { applyChanges, set } from "../document/changes.ts";
import { describeIssue } from "../document/schema-errors.ts";

export interface ParsedSettings<Settings> {
  /** Missing when the JSON has a shape that no form could show. */
  readonly settings?: Settings;
  readonly problems: readonly Problem[];
}

/**
 * Views saved JSON through a schema. A choice that is not on offer is reported and then taken as not made, so the
 * rest can still be validated and mended in the form.
 */
export function parseSettings<Settings>(schema: z.ZodType<Settings>, raw: JsonObject): ParsedSettings<Settings> {
  const parsed = schema.safeParse(raw);
  if (parsed.success) return { settings: parsed.data, problems: [] };
  const { issues } = parsed.error;
  const choices = issues.filter(({ code }) => code === "invalid_value" || code === "invalid_union");
  const unchosen = applyChanges(
    raw,
    choices.map(({ path }) => set(path as Path, undefined)),
  );
  return { settings: schema.safeParse(unchosen).data, problems: issues.map((issue) => describeIssue(issue, raw)) };
}
