import { CHOICES } from "./choices.ts";
import { DATES } from "./dates.ts";
import type { FormulaFunction } from "./definition.ts";
import { NUMBERS } from "./numbers.ts";
import { TEXTS } from "./text.ts";

export const FUNCTION_GROUPS = { Choices: CHOICES, Numbers: NUMBERS, Text: TEXTS, Dates: DATES };

export const FORMULA_FUNCTIONS: ReadonlyMap<string, FormulaFunction> = new Map(
  Object.values(FUNCTION_GROUPS).flatMap((table) => Object.entries(table)),
);

export const signatureOf = (name: string, { takes }: FormulaFunction): string => `${name}(${takes.join(", ")})`;

export function acceptsCount({ takes }: FormulaFunction, count: number): boolean {
  const least = takes.filter((name) => !/[?…]$/.test(name)).length;
  return count >= least && (count <= takes.length || takes.includes("…"));
}
