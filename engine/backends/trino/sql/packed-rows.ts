import type { Cell } from "../../../../schemas/column-types.ts";
import { STORED_ROW, storedColumn, textLiteral } from "../../../sql/syntax.ts";

/** Trino analyses each cell of a VALUES as an expression, which takes long for thousands. One JSON text is one. */
export function packedRows(rows: readonly (readonly Cell[])[], width: number): string {
  const json = textLiteral(JSON.stringify(rows.map((row) => row.map((cell) => cell?.toWellFormed() ?? null))));
  const cells = Array.from({ length: width }, (_, index) => `cells[${index + 1}] AS ${storedColumn(index)}`);
  const unpacked = `UNNEST(CAST(json_parse(${json}) AS ARRAY(ARRAY(VARCHAR)))) WITH ORDINALITY AS packed(cells, ${STORED_ROW})`;
  return `(SELECT ${cells.join(", ")}, ${STORED_ROW} FROM ${unpacked}) AS typed`;
}
