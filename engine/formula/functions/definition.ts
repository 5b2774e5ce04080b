import type { DataType } from "../../../schemas/column-types.ts";
import { call, type Expression, type Operation } from "../../plan/expressions.ts";
import type { Argument, Compile } from "../arguments.ts";

export interface FormulaFunction {
  /** The arguments' names. One that ends in "?" may be left out, and "…" repeats the one before. */
  readonly takes: readonly string[];
  readonly summary: string;
  /** A formula and its result. A test runs each one. */
  readonly example: readonly [formula: string, result?: string];
  readonly compile: Compile;
}

export type FunctionTable = Readonly<Record<string, FormulaFunction>>;

/** One operation on arguments that are each checked on their own. The last check serves for any further ones. */
export const plain =
  (operation: Operation, type: DataType, ...checks: ((argument: Argument) => Expression)[]): Compile =>
  (args) =>
    call(operation, type, ...args.flatMap((argument, index) => (checks[index] ?? checks.at(-1))?.(argument) ?? []));
