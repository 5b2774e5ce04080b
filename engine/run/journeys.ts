// Follows a row forward. A later node that has a problem ends only its own branch.
import type { Journey, RowAddress } from "../../schemas/journey.ts";
import { withAncestors } from "../graph/analysis-lookups.ts";
import type { Analysis } from "../graph/analysis.ts";
import { parseRef } from "../graph/wiring.ts";
import { journeyOf } from "../insights/tracing/forward/journey.ts";
import { blaming } from "./blame.ts";
import { dataProblems } from "./data-checks.ts";
import { requireReady, unlessStopped } from "./job.ts";
import type { Results } from "./results/results.ts";

export function journey(results: Results, analysis: Analysis, start: RowAddress): Promise<Journey> {
  requireReady(analysis, [parseRef(start.output).node]);
  return journeyOf(results, analysis, start, (id, work) => {
    requireReady(analysis, [id]);
    const nodes = withAncestors(analysis, [id]);
    return blaming(results, nodes, async () => {
      unlessStopped(await dataProblems(results, nodes, true));
      return work();
    });
  });
}
