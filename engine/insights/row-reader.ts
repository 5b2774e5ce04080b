import type { Cell } from "../../schemas/column.ts";
import type { Plan } from "../plan/steps.ts";

/** Rows that have been computed, as a plan that reads them. */
export interface StoredRows {
  readonly rows: Plan;
  readonly rowCount: number;
}

/** What insights need of whatever runs their plans. */
export interface RowReader {
  cells(plan: Plan): Promise<Cell[][]>;
  /** The same for a plan with few rows, which are cached. */
  cachedRows(plan: Plan): Promise<Cell[][]>;
  /** Computes the plan once, for several queries to read. */
  stored(plan: Plan): Promise<StoredRows>;
}
