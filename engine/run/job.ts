import type { ProjectProblem } from "../../schemas/problem.ts";
import type { Project } from "../../schemas/project.ts";
import type { Database } from "../drivers/duckdb.ts";
import { QueryFault } from "../drivers/faults.ts";
import { Fault } from "../errors.ts";
import { fileFault } from "../files/faults.ts";
import type { Locate } from "../files/locations.ts";
import type { Analysis } from "../graph/analysis.ts";
import { blockers, lineage, problemsOf, projectProblems } from "../graph/findings.ts";
import type { NodeAnalysis } from "../graph/node-analysis.ts";
import { isError } from "../graph/report.ts";
import type { Results } from "./results.ts";
import type { Access, Servers } from "./servers.ts";

/** A project, and how to run it. */
export interface Job extends Access {
  readonly project: Project;
  /** Finds the files that the project names. */
  readonly locate: Locate;
  /** The real path of the project's own file, which no node may write. */
  readonly file?: string;
  readonly parameters?: ReadonlyMap<string, string>;
}

export interface Machinery {
  readonly database: Database;
  readonly results: Results;
  readonly servers: Servers;
}

export function requireReady(analysis: Analysis, ids: readonly string[]): void {
  const errors = [...projectProblems(analysis).filter(isError), ...blockers(lineage(analysis, ids))];
  if (errors.length) throw Fault.of(errors);
}

/**
 * Does work on the rows of some nodes, once nothing that feeds them has an error in its settings or its data. Gives the
 * work's result and those nodes' warnings.
 */
export async function onRows<T extends object>(
  { results }: Machinery,
  analysis: Analysis,
  ids: readonly string[],
  work: () => Promise<T & { warnings?: readonly ProjectProblem[] }>,
  isWriting = false,
): Promise<T & { warnings: ProjectProblem[] }> {
  const nodes = lineage(analysis, ids);
  requireReady(analysis, ids);
  try {
    const warnings = [...nodes.flatMap(problemsOf), ...(await dataWarnings(results, nodes, isWriting))];
    const result = await work();
    return { ...result, warnings: [...warnings, ...(result.warnings ?? [])] };
  } catch (error) {
    throw error instanceof QueryFault ? await blame(results, nodes, error) : error;
  }
}

async function dataWarnings(
  results: Results,
  nodes: readonly NodeAnalysis[],
  isWriting: boolean,
): Promise<ProjectProblem[]> {
  const warnings: ProjectProblem[] = [];
  for (const { node, compiled } of nodes) {
    for (const { offenders, severity, stopsRun, path, message } of compiled?.checks ?? []) {
      const first = await results.firstRow(offenders);
      if (first && (severity === "error" || (stopsRun && isWriting))) throw Fault.at(node.id, path, message(first));
      if (first) warnings.push({ node: node.id, path, severity, message: message(first) });
    }
  }
  return warnings;
}

/** A plan holds no ids, so the node at fault is found by computing each in turn. */
async function blame(results: Results, nodes: readonly NodeAnalysis[], fault: QueryFault): Promise<Fault> {
  if (fault.isShortage) return fault;
  for (const { node, compiled, reads } of nodes) {
    try {
      for (const plan of compiled?.outputs ?? []) await results.exercise(plan);
    } catch (error) {
      if (!(error instanceof QueryFault)) throw error;
      // Parquet is read only as its rows are needed, so damage inside it shows this late.
      if (reads) return Fault.at(node.id, "path", fileFault("read", reads.path, "it is damaged").message);
      return Fault.at(node.id, "", error.message);
    }
  }
  return fault;
}
