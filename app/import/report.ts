import { type ImportReport, importReport, OUTCOMES } from "../../schemas/import.ts";
import { counted } from "../../engine/message-text.ts";

export const reportIn = (stored: unknown): ImportReport | undefined => importReport.safeParse(stored).data;

/** Like "5 steps: 4 converted, 1 not converted." */
export function summaryOf({ steps }: ImportReport): string {
  const parts = OUTCOMES.flatMap((outcome) => {
    const count = steps.filter((step) => step.outcome === outcome).length;
    return count ? `${count} ${outcome}` : [];
  });
  return `${counted(steps.length, "step")}${parts.length ? `: ${parts.join(", ")}` : ""}.`;
}
