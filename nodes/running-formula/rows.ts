// What a Running Formula's values are made from, for explaining them.
import type { Path } from "../../schemas/json.ts";
import type { CellReference } from "../../engine/graph/node-insights.ts";
import type { Expression } from "../../engine/plan/expressions.ts";

export interface RunningValue {
  readonly name: string;
  /** The expression, as it was typed. */
  readonly text: string;
  readonly path: Path;
  readonly startText?: string;
  readonly value: Expression;
  readonly references: readonly CellReference[];
}
