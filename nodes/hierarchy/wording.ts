import type { Cell, DataType } from "../../schemas/column-types.ts";
import { quote } from "../../engine/message-text.ts";

export const memberText = (cell: Cell | undefined, { kind }: DataType): string =>
  kind === "text" ? quote(cell ?? "") : (cell ?? "");

/** Like `"Bo" is under "Ann" (row 2)`. Later links of a list leave out the verb. */
export const linkText = (child: string, parent: string, rows: string, index: number): string =>
  `${child}${index ? "" : " is"} under ${parent} (${rows})`;
