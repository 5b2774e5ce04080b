// Follows a row forward. A later node that has a problem ends only its own branch.
import type { Journey, RowAddress } from "../../schemas/journey.ts";
import { requireNode, withAncestors } from "../graph/analysis-lookups.ts";
import type { Analysis } from "../graph/analysis.ts";
import { portIndex } from "../graph/node-analysis.ts";
import { parseRef } from "../graph/wiring.ts";
import { journeyOf } from "../insights/tracing/forward/journey.ts";
import { blaming } from "./blame.ts";
import { dataProblems } from "./data-checks.ts";
import { type Job, requireReady, unlessStopped } from "./job.ts";
import type { Results } from "./results/results.ts";
import type { FileSources } from "./sources/files.ts";

export async function journey(
  results: Results,
  files: FileSources,
  job: Job,
  analysis: Analysis,
  start: RowAddress,
): Promise<Journey> {
  const { node, port } = parseRef(start.output);
  requireReady(analysis, [node]);
  const found = await journeyOf(results, analysis, start, (id, work) => {
    requireReady(analysis, [id]);
    const nodes = withAncestors(analysis, [id]);
    return blaming(results, nodes, async () => {
      unlessStopped(await dataProblems(results, nodes, true));
      return work();
    });
  });
  const origin = requireNode(analysis, node);
  const places = await files.placesOf(origin, portIndex(origin.definition, port), [start.row], job);
  return { ...found, place: places?.[0] };
}
