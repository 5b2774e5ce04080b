// Parts of sentences that the rules and the nodes' own wording share.
import type { Cell } from "../../../../schemas/column-types.ts";
import type { StepFacts, StepInput } from "../../../graph/node-insights.ts";
import { quote } from "../../../message-text.ts";

const PLAIN = /^(?!null$)\S(.{0,38}\S)?$/;

/** In quotes only where it would not read as a value without them. */
export const cellText = (cell: Cell | undefined): string =>
  typeof cell !== "string" ? "null" : PLAIN.test(cell) ? cell : quote(cell);

export const onOneLine = (text: string): string => text.replace(/\s*\n\s*/g, " ");

/** "row 3 of rates". */
export const rowOf = ({ first, name }: StepInput): string =>
  `${first ? `row ${first.row.toLocaleString("en")}` : "a row"} of ${name}`;

/** The inputs that gave the value a cell, rather than only a row that matched. */
export const usedInputs = ({ inputs }: StepFacts): StepInput[] => inputs.filter(({ used }) => used.length > 0);
