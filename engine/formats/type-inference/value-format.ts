import type { DataType } from "../../../schemas/column-types.ts";
import type { Shape } from "./shapes.ts";

/** One way to read a column's text as a type. */
export interface ValueFormat {
  readonly type: DataType;
  /** The value of `decimalMark` or `dateOrder` that it goes by, where that matters. */
  readonly choice?: string;
  /** The shapes that it takes. Others never reach `parse`. */
  readonly fitting: readonly Shape[];
  /** Whether every value of those shapes is sure to parse. */
  readonly isSure: boolean;
  /** Whether some values have more digits than the type keeps. */
  readonly rounds?: boolean;
  /** Gives null for a value that turns out not to fit, such as 30 February. */
  parse(text: string): string;
}
