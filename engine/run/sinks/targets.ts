import type { Sink } from "../../../schemas/endpoints.ts";
import type { ProjectProblem } from "../../../schemas/problem.ts";
import { Fault } from "../../errors.ts";
import type { Analysis } from "../../graph/analysis.ts";
import type { NodeAnalysis } from "../../graph/node-analysis.ts";
import type { Plan } from "../../plan/steps.ts";
import type { EngineServices, Job } from "../job.ts";
import { filesInUse, FileWrite } from "./file-write.ts";
import { tablesRead } from "./table-conflicts.ts";
import { onServer, TableWrite } from "./table-write.ts";

// The files and tables that a run would write, as they are now.

export interface Targets {
  readonly files: readonly FileWrite[];
  readonly tables: readonly TableWrite[];
  /** Why one cannot be written, and what has to be asked first. */
  readonly problems: readonly ProjectProblem[];
}

function problemsIn(error: unknown): readonly ProjectProblem[] {
  if (error instanceof Fault && error.problems.length) return error.problems;
  throw error;
}

async function questionOf(write: FileWrite | TableWrite): Promise<ProjectProblem[]> {
  const asked = await write.question();
  return asked ? [{ node: write.node, severity: "warning", ...asked }] : [];
}

type Write = FileWrite | TableWrite;

function findWrite({ servers }: EngineServices, job: Job, node: string, sink: Sink, plan: Plan): Promise<Write> {
  switch (sink.kind) {
    case "file":
      return FileWrite.find(job.locate, node, sink, plan);
    case "table":
      return TableWrite.find(servers, node, sink, plan);
  }
}

/** Changes nothing, and takes no lock. */
export async function findTargets(services: EngineServices, analysis: Analysis, job: Job): Promise<Targets> {
  const nodes = [...analysis.nodes.values()];
  const users = {
    file: await filesInUse(analysis, job),
    table: await tablesRead(services.servers, nodes.some(({ sink }) => sink?.kind === "table") ? nodes : []),
  };
  const writes: Write[] = [];
  const problems: ProjectProblem[] = [];
  for (const { node, sink, compiled } of nodes) {
    if (!sink || !compiled) continue;
    try {
      const write = await findWrite(services, job, node.id, sink, compiled.outputs[0]);
      await write.claim(users);
      problems.push(...(await questionOf(write)));
      writes.push(write);
    } catch (error) {
      problems.push(...problemsIn(error));
    }
  }
  return {
    files: writes.filter((write) => write instanceof FileWrite),
    tables: writes.filter((write) => write instanceof TableWrite),
    problems,
  };
}

/** What a run would ask about one node's target. A target that cannot be looked at stops only a run. */
export async function targetWarnings(
  services: EngineServices,
  { node, sink, compiled }: NodeAnalysis,
  job: Job,
): Promise<ProjectProblem[]> {
  if (!sink || !compiled) return [];
  try {
    if (sink.kind !== "table" || sink.mode === "replace")
      return await questionOf(await findWrite(services, job, node.id, sink, compiled.outputs[0]));
    // Only replacing a table raises a question, so the other modes need no connection yet.
    await onServer(node.id, "connection", () => services.servers.login(sink.connection));
    return [];
  } catch (error) {
    return problemsIn(error).map((problem) => ({ ...problem, severity: "warning" }));
  }
}
