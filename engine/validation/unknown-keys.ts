// Keys that a node's schema passes over. They are always kept.
import { distance } from "fastest-levenshtein";
import { z } from "zod";
import type { JsonObject, Path } from "../../schemas/json.ts";
import type { Problem } from "../../schemas/problem.ts";
import { nodeEnvelope } from "../../schemas/project.ts";
import { set } from "../document/changes.ts";
import { isJsonObject } from "../document/json.ts";
import { quote } from "../message-text.ts";

/** A key that is nearly a setting was meant to have an effect, so the rows would be wrong without it. */
function unknownKeyProblem(raw: JsonObject, key: string, settings: readonly string[], path: Path): Problem {
  const apart = (setting: string): number => distance(key.toLowerCase(), setting.toLowerCase());
  const meant = settings.find((setting) => apart(setting) === 0) ?? settings.find((setting) => apart(setting) === 1);
  const place = { path: [...path, key].join(".") };
  if (meant === undefined)
    return {
      ...place,
      severity: "warning",
      message: `${quote(key)} is not a setting here; it is kept, but has no effect.`,
    };
  const isFree = raw[meant] === undefined;
  return {
    ...place,
    severity: "error",
    message: `${quote(key)} is not a setting here; did you mean ${quote(meant)}? A key of your own can start with "x-".`,
    fix: {
      kind: "change",
      label: isFree ? `Rename it to ${meant}` : "Remove it",
      changes: [set([...path, key], undefined), ...(isFree ? [set([...path, meant], raw[key])] : [])],
    },
  };
}

const ENVELOPE_KEYS = Object.keys(nodeEnvelope.shape);

/** `raw` is a node, or its part at `path`. */
export function unknownKeys(raw: unknown, schema: unknown, path: Path = []): Problem[] {
  if (schema instanceof z.ZodOptional) return unknownKeys(raw, schema.unwrap(), path);
  if (schema instanceof z.ZodArray && Array.isArray(raw))
    return raw.flatMap((item, index) => unknownKeys(item, schema.element, [...path, index]));
  if (!(schema instanceof z.ZodObject) || !isJsonObject(raw)) return [];
  const isNode = path.length === 0;
  const settings = Object.keys(schema.shape);
  return Object.keys(raw).flatMap((key) => {
    if (settings.includes(key)) return unknownKeys(raw[key], schema.shape[key], [...path, key]);
    if (key.startsWith("x-") || (isNode && ENVELOPE_KEYS.includes(key))) return [];
    return unknownKeyProblem(raw, key, isNode ? [...settings, "disabled"] : settings, path);
  });
}
