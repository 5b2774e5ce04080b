import { z } from "zod";
import type { ProjectNode } from "./project.ts";

/** Where an imported project keeps its report. */
export const REPORT_KEY = "x-import";
export const ORIGINAL_KEY = "x-original";
export const PLACEHOLDER_PREFIX = "imported/";

/** The other tool's name for a placeholder's kind of step. */
export const originalType = ({ type }: ProjectNode): string | undefined =>
  typeof type === "string" && type.startsWith(PLACEHOLDER_PREFIX) ? type.slice(PLACEHOLDER_PREFIX.length) : undefined;

export const isPipelineFile = (name: string): boolean => /\.(hpl|ktr|ya?ml)$/i.test(name);

export const OUTCOMES = ["converted", "converted with a difference", "not converted"] as const;

const stepReport = z.object({
  name: z.string(),
  type: z.string(),
  outcome: z.enum(OUTCOMES),
  /** The node that has the step's name, and gives its rows. */
  node: z.string(),
  notes: z.array(z.string()),
});
export const importReport = z.object({
  file: z.string(),
  /** What holds for the whole pipeline. */
  notes: z.array(z.string()),
  steps: z.array(stepReport),
});
export type StepReport = z.infer<typeof stepReport>;
export type ImportReport = z.infer<typeof importReport>;
