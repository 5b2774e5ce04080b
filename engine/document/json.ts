import { isLosslessNumber, LosslessNumber, parse, stringify } from "lossless-json";
import type { Json, JsonObject, Path } from "../../schemas/json.ts";
import { DEEPEST_PROJECT } from "../../schemas/limits.ts";
import { Fault, messageOf } from "../errors.ts";

/** Keeps the spelling whenever a JavaScript number would not: `9007199254740993`, but also `1.50`. */
export function jsonNumber(spelling: string): number | LosslessNumber {
  const value = Number(spelling);
  return String(value) === spelling ? value : new LosslessNumber(spelling);
}

/** True of a value that contains itself, too. */
export const isDeeperThan = (levels: number, value: unknown): boolean =>
  (Array.isArray(value) || isJsonObject(value)) &&
  (levels === 0 || Object.values(value).some((each) => isDeeperThan(levels - 1, each)));

export function parseJson(text: string, fileName: string): Json {
  try {
    const json = parse(text, null, { parseNumber: jsonNumber }) as Json;
    if (isDeeperThan(DEEPEST_PROJECT, json)) throw new RangeError();
    return json;
  } catch (error) {
    if (error instanceof RangeError)
      throw new Fault(`${fileName} is nested too deeply: ${DEEPEST_PROJECT} levels is the most.`);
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

/** From a path as a problem has it, like `aggregations.0.column`. */
export const parsePath = (text: string): Path => text.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));
