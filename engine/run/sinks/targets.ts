import type { ProjectProblem } from "../../../schemas/problem.ts";
import { Fault } from "../../errors.ts";
import type { Analysis } from "../../graph/analysis.ts";
import type { NodeAnalysis } from "../../graph/node-analysis.ts";
import { filesInUse, FileWrite } from "./file-write.ts";
import type { Job, EngineServices } from "../job.ts";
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

/** Changes nothing, and takes no lock. */
export async function findTargets({ servers }: EngineServices, analysis: Analysis, job: Job): Promise<Targets> {
  const nodes = [...analysis.nodes.values()];
  const fileUsers = await filesInUse(analysis, job);
  const tableUsers = await tablesRead(servers, nodes.some(({ writesTable }) => writesTable) ? nodes : []);
  const [files, tables, problems]: [FileWrite[], TableWrite[], ProjectProblem[]] = [[], [], []];
  for (const { node, writes, writesTable, compiled } of nodes) {
    const plan = compiled?.outputs[0];
    try {
      if (plan && writes) {
        const file = await FileWrite.find(job.locate, node.id, writes, plan);
        await file.claim(fileUsers);
        problems.push(...(await questionOf(file)));
        files.push(file);
      } else if (plan && writesTable) {
        const table = await TableWrite.find(servers, node.id, writesTable, plan);
        await table.claim(tableUsers);
        problems.push(...(await questionOf(table)));
        tables.push(table);
      }
    } catch (error) {
      problems.push(...problemsIn(error));
    }
  }
  return { files, tables, problems };
}

/** What a run would ask about one node's target. A target that cannot be looked at stops only a run. */
export async function targetWarnings(
  { servers }: EngineServices,
  { node, writes, writesTable, compiled }: NodeAnalysis,
  job: Job,
): Promise<ProjectProblem[]> {
  const plan = compiled?.outputs[0];
  try {
    if (plan && writes) return await questionOf(await FileWrite.find(job.locate, node.id, writes, plan));
    if (!plan || !writesTable) return [];
    if (writesTable.mode === "replace")
      return await questionOf(await TableWrite.find(servers, node.id, writesTable, plan));
    await onServer(node.id, "connection", () => servers.login(writesTable.connection));
    return [];
  } catch (error) {
    return problemsIn(error).map((problem) => ({ ...problem, severity: "warning" }));
  }
}
