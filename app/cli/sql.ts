import type { DialectName } from "../../schemas/tables.ts";
import { parseRef } from "../../engine/graph/wiring.ts";
import { type JobOptions, requireNodeId, withJob } from "./project.ts";
import { send } from "./terminal.ts";

interface SqlOptions extends JobOptions {
  readonly node: string;
  readonly dialect?: DialectName;
}

export function sql(path: string, options: SqlOptions): Promise<void> {
  return withJob(path, options, async (engine, job) => {
    const output = parseRef(options.node);
    requireNodeId(path, job.project, output.node);
    await send(`${(await engine.query(job, output, options.dialect)).sql}\n`);
  });
}
