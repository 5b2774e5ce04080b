import type { Cell, DataType } from "../../schemas/column-types.ts";
import { counted, listed, quote } from "../../engine/message-text.ts";

export const memberText = (cell: Cell | undefined, { kind }: DataType): string =>
  kind === "text" ? quote(cell ?? "") : (cell ?? "");

export const MOST_ROWS_NAMED = 5;

/** Like "rows 2 and 5". `count` is how many there are, where these are only the first. */
export function rowsText(rows: readonly (Cell | undefined)[], count = rows.length): string {
  const shown = rows.slice(0, MOST_ROWS_NAMED).map(String);
  const others = count > shown.length ? [counted(count - shown.length, "other")] : [];
  return `${count === 1 ? "row" : "rows"} ${listed([...shown, ...others])}`;
}

/** Like `"Bo" is under "Ann" (row 2)`. Later links of a list leave out the verb. */
export const linkText = (child: string, parent: string, rows: string, index: number): string =>
  `${child}${index ? "" : " is"} under ${parent} (${rows})`;
