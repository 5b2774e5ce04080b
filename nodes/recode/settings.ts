import { z } from "zod";
import { type JsonScalar, scalar } from "../../schemas/json.ts";
import { type Expression, literal } from "../../engine/plan/expressions.ts";
import { TEXT } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";

const entry = z.object({ from: scalar.optional(), to: scalar.optional() });
const band = z.object({ upTo: scalar.optional(), to: scalar.optional() });

export const settings = z.object({
  column: z.string().optional(),
  name: z.string().optional(),
  map: z.array(entry).optional(),
  bands: z.array(band).optional(),
  otherwise: scalar.optional(),
});

export type RecodeSettings = z.infer<typeof settings>;
export type Entry = z.infer<typeof entry>;
export type Band = z.infer<typeof band>;

/** A new value is text, however the project spells it. */
export const newText = (value: JsonScalar): string | null => (value === null ? null : String(value));

export function checkNewValue(value: JsonScalar | undefined, report: Report): Expression | undefined {
  return value === undefined ? report.error("Enter the new value.") : report.produces(literal(newText(value), TEXT));
}
