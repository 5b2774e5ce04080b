// What the commands that ask about one cell have in common.
import type { TypedValue } from "../../schemas/tracing.ts";
import { parseRef } from "../../engine/graph/wiring.ts";
import { isNumeric } from "../../engine/plan/type-rules.ts";
import type { Engine } from "../../engine/run/engine.ts";
import type { Job } from "../../engine/run/job.ts";
import { type JobOptions, requireNodeId, withJob } from "./project.ts";

export interface CellOptions extends JobOptions {
  readonly node: string;
  readonly row: number;
  readonly column: string;
}

/** From the written form, so that every digit is kept. */
export function jsonOf({ value, type }: TypedValue): string {
  const isBare = type.kind === "list" || type.kind === "boolean" || (isNumeric(type) && Number.isFinite(Number(value)));
  return value !== null && isBare ? value : JSON.stringify(value);
}

export function withCell(
  path: string,
  options: CellOptions,
  work: (engine: Engine, job: Job) => Promise<void>,
): Promise<void> {
  return withJob(path, options, (engine, job) => {
    requireNodeId(path, job.project, parseRef(options.node).node);
    return work(engine, job);
  });
}
