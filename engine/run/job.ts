import type { ProjectProblem } from "../../schemas/problem.ts";
import type { Project } from "../../schemas/project.ts";
import type { Database } from "../backends/duckdb/driver/database.ts";
import { QueryFault } from "../backends/query-faults.ts";
import { Fault } from "../errors.ts";
import { fileFault } from "../filesystem/faults.ts";
import type { Locate } from "../filesystem/locations.ts";
import type { Analysis } from "../graph/analysis.ts";
import { blockers, withAncestors, projectProblems } from "../graph/analysis-lookups.ts";
import type { NodeAnalysis } from "../graph/node-analysis.ts";
import { inRun } from "../validation/questions.ts";
import { isError } from "../validation/report.ts";
import type { Results } from "./results.ts";
import type { Access, ServerSessions } from "./server-sessions.ts";

/** A project, and how to run it. */
export interface Job extends Access {
  readonly project: Project;
  /** Finds the files that the project names. */
  readonly locate: Locate;
  /** The real path of the project's own file, which no node may write. */
  readonly file?: string;
  readonly parameters?: ReadonlyMap<string, string>;
}

export interface EngineServices {
  readonly database: Database;
  readonly results: Results;
  readonly servers: ServerSessions;
}

export function requireReady(analysis: Analysis, ids: readonly string[]): void {
  const errors = [...projectProblems(analysis).filter(isError), ...blockers(withAncestors(analysis, ids))];
  if (errors.length) throw Fault.of(errors);
}

/** Gives the warnings, unless a problem is one that stops the work. Those are raised together. */
export function unlessStopped(
  problems: readonly ProjectProblem[],
  stops: (problem: ProjectProblem) => boolean = isError,
): ProjectProblem[] {
  const stoppers = problems.filter(stops);
  if (stoppers.length) throw Fault.of(stoppers.map(inRun));
  return [...problems];
}

/** Does work on the rows of these nodes. A statement that fails is traced to the node at fault. */
export async function blaming<T>(results: Results, nodes: readonly NodeAnalysis[], work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof QueryFault ? await blame(results, nodes, error) : error;
  }
}

/** A plan holds no ids, so the node at fault is found by computing each in turn. */
async function blame(results: Results, nodes: readonly NodeAnalysis[], fault: QueryFault): Promise<Fault> {
  if (fault.isShortage) return fault;
  for (const { node, compiled, source } of nodes) {
    try {
      for (const plan of compiled?.outputs ?? []) await results.evaluate(plan);
    } catch (error) {
      if (!(error instanceof QueryFault)) throw error;
      // Parquet is read only as its rows are needed, so damage inside it shows this late.
      if (source?.kind === "file")
        return Fault.at(node.id, "path", fileFault("read", source.path, "it is damaged").message);
      return Fault.at(node.id, "", error.message);
    }
  }
  return fault;
}
