// Runs the plans by which nodes find their columns.
import { Fault } from "../errors.ts";
import { withAncestors } from "../graph/analysis-lookups.ts";
import type { Analysis } from "../graph/analysis.ts";
import type { Discovered, Discoveries, NodeDiscovery } from "../graph/discovery.ts";
import { fingerprint } from "../plan/fingerprint.ts";
import { blaming } from "./blame.ts";
import { dataProblems } from "./data-checks.ts";
import { unlessStopped } from "./job.ts";
import type { Results } from "./results/results.ts";

async function discover(results: Results, analysis: Analysis, { node, plan }: NodeDiscovery): Promise<Discovered> {
  const nodes = withAncestors(analysis, [node]);
  const earlier = nodes.filter((each) => each.node.id !== node);
  const checks = earlier
    .flatMap(({ compiled }) => compiled?.checks ?? [])
    .filter(({ severity }) => severity === "error");
  const outputs = analysis.nodes.get(node)?.compiled?.outputs ?? [];
  const known = { fingerprint: fingerprint(plan), rows: [] };
  async function work(): Promise<Discovered> {
    // An earlier node's check may be all that keeps its rows within bounds.
    unlessStopped(await dataProblems(results, earlier, true));
    return { ...known, rows: await results.cachedRows(await results.withinLimits(plan)) };
  }
  try {
    // The node's own rows will need the same input.
    const statements = [...checks.map(({ offenders }) => offenders), plan, ...outputs];
    return await blaming(results, earlier, () => results.sharing(statements, work));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { ...known, failure: (error.problems.length ? error : Fault.at(node, "", error.message)).problems };
  }
}

/** The analysis with all the columns of these nodes. Discoveries go one at a time, since each may change the next. */
export async function withDiscoveries(
  results: Results,
  analyse: (discoveries: Discoveries) => Analysis,
  ids: readonly string[],
  signal?: AbortSignal,
): Promise<Analysis> {
  const discoveries = new Map<string, Discovered>();
  for (;;) {
    const analysis = analyse(discoveries);
    const pending = withAncestors(analysis, ids).find(
      ({ compiled, discovery }) => compiled && discovery?.isPending,
    )?.discovery;
    if (!pending) return analysis;
    discoveries.set(pending.node, await discover(results, analysis, pending));
    signal?.throwIfAborted();
  }
}
