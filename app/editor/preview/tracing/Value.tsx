import type { ReactNode } from "react";
import type { Cell } from "../../../../schemas/column-types.ts";

/** In full, never rounded. A null and an empty text look as they do in the grid. */
export const Value = ({ value }: { value: Cell }): ReactNode =>
  value ? value.replace(/\r?\n/g, " ↵ ") : <span className="trace-blank">{value === null ? <i>null</i> : "“”"}</span>;
