import type { Cell } from "../../schemas/column-types.ts";
import type { CellQuery, Chart, ColumnProfile, Explanation } from "../../schemas/insights.ts";
import { unlessFault } from "../errors.ts";
import type { Analysis } from "../graph/analysis.ts";
import { findExplainer, findPlan, requireNode, requirePlan } from "../graph/analysis-lookups.ts";
import { feedersOf, type OutputRef, parseRef } from "../graph/wiring.ts";
import { chartOf, type ChartOptions } from "../insights/chart.ts";
import { type FinestRows, finestRows } from "../insights/finest-rows.ts";
import { explainByInputs } from "../insights/input-rows.ts";
import { countPlan } from "../plan/counting.ts";
import { profileColumn } from "../insights/profile.ts";
import { explainCell } from "../insights/source-rows.ts";
import { filter } from "../plan/steps.ts";
import type { Job } from "./job.ts";
import type { Results } from "./results/results.ts";

/** Queues work on an analysis of these nodes. With `isChecked`, it fails unless they can run. */
export type Enqueue = <T>(
  job: Job,
  ids: readonly string[],
  isChecked: boolean,
  work: (analysis: Analysis) => Promise<T>,
) => Promise<T>;

/** Answers questions about rows, exactly and on all of them. */
export class Insights {
  constructor(
    private readonly results: Results,
    private readonly enqueue: Enqueue,
  ) {}

  /** `name` is a node's id, or names a port as `inputs` does. */
  explain(job: Job, name: string, query: CellQuery): Promise<Explanation> {
    const output = parseRef(name);
    return this.enqueue<Explanation>(job, [output.node], true, (analysis) => {
      const [node, plan] = [requireNode(analysis, output.node), requirePlan(analysis, output)];
      const explainer = findExplainer(analysis, output);
      return explainer
        ? explainByInputs(this.results, node, [output, plan], explainer, query)
        : explainCell(this.results, node, query);
    });
  }

  profile(job: Job, output: OutputRef, names: readonly string[]): Promise<ColumnProfile[]> {
    return this.onStored(job, output, async ({ rows, isIncluded, totalsLeftOut }) => {
      const included = isIncluded ? filter(rows, isIncluded) : rows;
      const profiles = [];
      for (const column of rows.columns.filter(({ name }) => names.includes(name)))
        profiles.push({ ...(await profileColumn(this.results, included, column)), totalsLeftOut });
      return profiles;
    });
  }

  chart(job: Job, output: OutputRef, query: ChartOptions): Promise<Chart> {
    return this.onStored(job, output, async ({ rows, isIncluded, totalsLeftOut }) => ({
      ...(await chartOf(this.results, rows, query, isIncluded)),
      totalsLeftOut,
    }));
  }

  /** Null for an output that cannot be computed; its own preview says why. */
  counts(job: Job, outputs: readonly OutputRef[]): Promise<(number | null)[]> {
    const ids = outputs.map(({ node }) => node);
    return this.enqueue(job, ids, false, async (analysis) => {
      const counts = [];
      for (const output of outputs) {
        const plan = findPlan(analysis, output);
        const row = plan && (await this.results.firstRow(countPlan(plan)).catch(unlessFault));
        counts.push(row ? Number(row[0]) : null);
      }
      return counts;
    });
  }

  /** The rows that a node's form asks of its inputs. */
  probe(job: Job, id: string): Promise<Cell[][]> {
    const feeders = job.project.nodes.filter((node) => node.id === id).flatMap(feedersOf);
    return this.enqueue(job, feeders, true, async (analysis) => {
      const { probe } = requireNode(analysis, id);
      return probe ? this.results.cachedRows(probe) : [];
    });
  }

  private onStored<T>(job: Job, output: OutputRef, work: (rows: FinestRows) => Promise<T>): Promise<T> {
    return this.enqueue(job, [output.node], true, async (analysis) =>
      work(await finestRows(this.results, requirePlan(analysis, output))),
    );
  }
}
