import { isLosslessNumber, LosslessNumber, parse, stringify } from "lossless-json";
import type { Json, JsonObject, Path } from "../../schemas/json.ts";
import { Fault, messageOf } from "../errors.ts";

/** Keeps the spelling whenever a JavaScript number would not: `9007199254740993`, but also `1.50`. */
export function jsonNumber(spelling: string): number | LosslessNumber {
  const value = Number(spelling);
  return String(value) === spelling ? value : new LosslessNumber(spelling);
}

export function parseJson(text: string, fileName: string): Json {
  try {
    return parse(text, null, { parseNumber: jsonNumber }) as Json;
  } catch (error) {
    if (error instanceof RangeError) throw new Fault(`${fileName} is nested too deeply to be a project.`);
    const reason = messageOf(error).replace(/at position (\d+)/, (_, offset: string) => {
      const lines = text.slice(0, Number(offset)).split("\n");
      return `at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    });
    throw new Fault(`${fileName} is not valid JSON: ${reason}.`);
  }
}

export function printJson(value: Json, indent?: number): string {
  return stringify(value, null, indent) ?? "null";
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}

export function valueAt(root: unknown, path: Path): Json | undefined {
  let value = root as Json | undefined;
  for (const key of path) {
    if (!(Array.isArray(value) || isJsonObject(value)) || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}
