// Tracing forward: from a row to the rows that it became, or to the node that dropped it.
import { z } from "zod";
import type { Cell, Column } from "./column-types.ts";
import { runRequest } from "./messages.ts";
import { cellAddress } from "./tracing.ts";

export const rowAddress = cellAddress.omit({ column: true });
export const journeyRequest = runRequest.extend(rowAddress.shape);

export type RowAddress = z.infer<typeof rowAddress>;
export type JourneyRequest = z.infer<typeof journeyRequest>;

/** The rows of one output that a row became or went into. */
export interface ReachedRows {
  readonly output: string;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  /** The first few, in ascending order. */
  readonly rows: readonly { readonly row: number; readonly cells: readonly Cell[] }[];
}

/** What one node did with the row. */
export interface JourneyStop {
  readonly node: string;
  /** `dropped` is from the first port: another may have the row. It is `unknown` where the node gives no rows. */
  readonly outcome: "passed" | "dropped" | "unknown";
  /** Why. For a row that passed, only what is worth knowing, such as that it found no match. */
  readonly reason?: string;
  /** The first row that came in, on each input that had any. */
  readonly arrivals: readonly RowAddress[];
  /** The ports that have rows, in port order. */
  readonly outputs: readonly ReachedRows[];
}

export interface Journey {
  readonly start: ReachedRows;
  /** The nodes that the row came to, each after its inputs. */
  readonly stops: readonly JourneyStop[];
}
