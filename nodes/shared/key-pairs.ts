// Columns of two inputs that are matched with each other, and the names that the second input's columns then get.
import { z } from "zod";
import type { Column, DataType } from "../../schemas/column-types.ts";
import { quote } from "../../engine/message-text.ts";
import { foldName, freeName } from "../../engine/plan/column-names.ts";
import { commonType, typeNoun } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { checkColumn, type TypeConstraint } from "./columns.ts";

export const pair = z.object({ left: z.string().optional(), right: z.string().optional() });
export type Pair = z.infer<typeof pair>;

export interface ColumnPair {
  readonly left: Column;
  readonly right: Column;
  /** Holds the values of both. */
  readonly type: DataType;
}

export function checkPair(
  pair: Pair,
  inputs: readonly (readonly Column[])[],
  suitable: TypeConstraint,
  report: Report,
): ColumnPair | undefined {
  const left = checkColumn(pair.left, inputs[0] ?? [], report.at("left"), suitable);
  const right = checkColumn(pair.right, inputs[1] ?? [], report.at("right"), suitable);
  if (!left || !right) return undefined;
  const type = commonType(left.type, right.type);
  if (type) return { left, right, type };
  const namesake = inputs[1]?.find(({ name, type }) => name === left.name && commonType(left.type, type));
  const advice = namesake ? `did you mean ${quote(namesake.name)}?` : "convert one with a Select first.";
  return report
    .at("right")
    .error(
      `${quote(left.name)} is ${typeNoun(left.type)} and ${quote(right.name)} is ${typeNoun(right.type)}, so they cannot match; ${advice}`,
    );
}

/** Each right name, or a new one where it clashes with a left one. Those that come out get the first choice. */
export function rightNames(
  left: readonly string[],
  right: readonly string[],
  merged: ReadonlySet<string>,
): Map<string, string> {
  const taken = [...left, ...right];
  const clashing = new Set(left.map(foldName));
  const queue = right.toSorted((a, b) => Number(merged.has(a)) - Number(merged.has(b)));
  return new Map(
    queue.map((name) => {
      const given = clashing.has(foldName(name)) ? freeName(`${name}_right`, taken) : name;
      taken.push(given);
      return [name, given];
    }),
  );
}
