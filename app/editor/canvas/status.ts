import type { Problem } from "../../../schemas/problem.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { isError } from "../../../engine/graph/report.ts";
import { counted } from "../../../engine/words.ts";
import { currentAnswer, usePreview } from "../state/preview.ts";

export interface Status {
  readonly text: string;
  readonly colour: "success.main" | "warning.main" | "error.main" | "text.secondary";
}

export function labelOf({ node, definition }: NodeAnalysis): string {
  return typeof node.label === "string" && node.label
    ? node.label
    : (definition?.title ?? String(node.type ?? "Unknown"));
}

export function descriptionOf({ definition, settings, state }: NodeAnalysis): string {
  if (!definition) return "A type that this Mullion does not have";
  if (!settings) return "Its settings cannot be read";
  const isBlank = state !== "ready" && Object.keys(settings).length === 0;
  return (!isBlank && definition.describe(settings).trim()) || definition.summary;
}

/** The problems that validation found in a node, and those that the rows on screen showed. */
export function useNodeProblems(analysis: NodeAnalysis | undefined): Problem[] {
  const fromData = usePreview((state) => {
    const problems = currentAnswer(state)?.problems;
    return problems?.some(({ node }) => node === analysis?.node.id) ? problems : undefined;
  });
  return [...(analysis?.problems ?? []), ...(fromData?.filter(({ node }) => node === analysis?.node.id) ?? [])];
}

export function statusOf({ state }: NodeAnalysis, problems: readonly Problem[]): Status {
  if (state === "unset") return { text: "Not set", colour: "text.secondary" };
  if (state === "blocked") return { text: "Blocked", colour: "text.secondary" };
  if (state === "waiting") return { text: "Reading…", colour: "text.secondary" };
  const errors = problems.filter(isError).length;
  if (errors) return { text: counted(errors, "error"), colour: "error.main" };
  return problems.length
    ? { text: counted(problems.length, "warning"), colour: "warning.main" }
    : { text: "Ready", colour: "success.main" };
}
