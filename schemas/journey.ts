// Tracing forward: from a row to the rows that it became, or to the node that dropped it.
import { z } from "zod";
import type { Cell, Column } from "./column-types.ts";
import { runRequest } from "./messages.ts";
import { cellAddress, type Place } from "./tracing.ts";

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

/** Why a node dropped the row, or something worth knowing of one that passed, such as that it found no match. */
export interface Reason {
  readonly sentence: string;
  /** The conditions that the sentence leads up to, as they were typed. */
  readonly conditions?: readonly string[];
  /** The other rows that it speaks of, such as the duplicate that was kept. */
  readonly blamed?: readonly RowAddress[];
  /** Whether it says that the row does not count in some value. */
  readonly isLeftOut?: boolean;
}

/** What one node did with the row. */
export interface JourneyStop {
  readonly node: string;
  /** `dropped` is from the first port: another may have the row. It is `unknown` where the node gives no rows. */
  readonly outcome: "passed" | "dropped" | "unknown";
  readonly reasons: readonly Reason[];
  /** The first row that came in, on each input that had any. */
  readonly arrivals: readonly RowAddress[];
  /** The ports that have rows, in port order. */
  readonly outputs: readonly ReachedRows[];
}

export interface Journey {
  readonly start: ReachedRows;
  /** For a Read's row. */
  readonly place?: Place;
  /** The nodes that the row came to, each after its inputs. */
  readonly stops: readonly JourneyStop[];
}
