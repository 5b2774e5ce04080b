// What a formula's field completes and describes.
import type { Column } from "../../../schemas/column-types.ts";
import type { FormulaFunction } from "../../../engine/formula/functions/definition.ts";
import type { Vocabulary } from "../conditions/values.ts";

export type FunctionHelp = Pick<FormulaFunction, "takes" | "summary" | "example">;

/** A function that reads a column on another row, as `previous` does. */
export interface RowFunction extends FunctionHelp {
  /** What its first argument may be. */
  readonly columns: readonly Column[];
  /** Those of them whose whole call is offered, like `previous(balance)`. */
  readonly ready: readonly Column[];
}

export interface FormulaVocabulary extends Vocabulary {
  readonly rowFunctions?: ReadonlyMap<string, RowFunction>;
  /** Whether the formula is for several columns, and `this` stands for each. */
  readonly hasSubject?: boolean;
}
