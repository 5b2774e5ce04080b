import type {
  CellAddress,
  TracedCells,
  TracedRows,
  TracedSources,
  TraceQuery,
  TraceStep,
  TypedValue,
} from "../../schemas/tracing.ts";
import type { Cell } from "../../schemas/column-types.ts";
import { Fault } from "../errors.ts";
import type { Analysis } from "../graph/analysis.ts";
import { requireNode, requirePlan } from "../graph/analysis-lookups.ts";
import { parseRef } from "../graph/wiring.ts";
import { requireRow } from "../insights/row-lookups.ts";
import { inputCells, type OutputCells, sourceCells } from "../insights/tracing/backward/node-cells.ts";
import { listCells, type Listing, listRows } from "../insights/tracing/listing.ts";
import { quote, suggestion } from "../message-text.ts";
import { namesOf } from "../plan/column-names.ts";
import type { Enqueue } from "./insights.ts";
import type { Job } from "./job.ts";
import type { Results } from "./results/results.ts";

interface Asked extends TypedValue {
  readonly analysis: Analysis;
  readonly listing: Listing;
  /** The whole row that the value is in. */
  readonly cells: readonly Cell[];
}

async function pagesOf(listing: Listing, found: readonly OutputCells[], query: TraceQuery): Promise<TracedRows[]> {
  const pages = [];
  for (const each of found)
    pages.push(
      await listRows(listing, each, query.offset, (query.only ?? each.output) === each.output ? query.limit : 0),
    );
  return pages;
}

/** Follows a value back to the cells that it came from. */
export class Traces {
  constructor(
    private readonly results: Results,
    private readonly enqueue: Enqueue,
  ) {}

  /** How one node made the value from its inputs. */
  step(job: Job, query: TraceQuery): Promise<TraceStep> {
    return this.about(job, query, async ({ analysis, listing, value, type }) => {
      const { definition, settings } = requireNode(analysis, parseRef(query.output).node);
      const found = await pagesOf(listing, await inputCells(this.results, analysis, query), query);
      const source = found.find(({ output }) => output === query.output);
      const inputs = source ? [] : found;
      return { value, type, sentence: definition?.describe(settings) ?? "", inputs, source };
    });
  }

  sources(job: Job, query: TraceQuery): Promise<TracedSources> {
    return this.about(job, query, async ({ analysis, listing, value, type }) => {
      const { sources, path } = await sourceCells(this.results, analysis, query);
      return { value, type, sources: await pagesOf(listing, sources, query), path };
    });
  }

  /** The sources column by column, with up to `limit` rows of each. */
  cells(job: Job, cell: CellAddress, limit: number): Promise<TracedCells> {
    return this.about(job, cell, async ({ analysis, listing, value, type }) => {
      const sources = [];
      for (const each of (await sourceCells(this.results, analysis, cell)).sources)
        sources.push(...(await listCells(listing, each, limit)));
      return { value, type, sources };
    });
  }

  private about<T>(job: Job, { output, row, column }: CellAddress, work: (asked: Asked) => Promise<T>): Promise<T> {
    const { results } = this;
    const wire = parseRef(output);
    return this.enqueue(job, [wire.node], true, async (analysis) => {
      const plan = requirePlan(analysis, wire);
      const names = namesOf(plan.columns);
      const index = names.indexOf(column);
      const type = plan.columns[index]?.type;
      if (!type) throw new Fault(`${output} has no column ${quote(column)}${suggestion(column, names)}`);
      const cells = await requireRow(results, output, await results.reusable(plan), row);
      const listing: Listing = { reader: results, placesOf: () => Promise.resolve(undefined) };
      return work({ analysis, listing, cells, value: cells[index] ?? null, type });
    });
  }
}
