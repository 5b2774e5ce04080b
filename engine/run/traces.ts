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
import type { Database } from "../backends/duckdb/driver/database.ts";
import { Fault } from "../errors.ts";
import type { Analysis } from "../graph/analysis.ts";
import { requireNode, requirePlan } from "../graph/analysis-lookups.ts";
import { planOf } from "../graph/compiled-nodes.ts";
import { parseRef } from "../graph/wiring.ts";
import { noSuchRow } from "../insights/row-lookups.ts";
import { withExplainedRows } from "../insights/tracing/backward/explained-rows.ts";
import { inputCells, type OutputCells, sourceCells } from "../insights/tracing/backward/node-cells.ts";
import { listCells, type Listing, listRows } from "../insights/tracing/listing.ts";
import { stepWords } from "../insights/tracing/wording/step-words.ts";
import { quote, suggestion } from "../message-text.ts";
import { namesOf } from "../plan/column-names.ts";
import { chainOf } from "../plan/row-preserving-chains.ts";
import { limit } from "../plan/steps.ts";
import { type Download, leaving } from "./download.ts";
import type { Enqueue } from "./insights.ts";
import type { Job } from "./job.ts";
import type { Results } from "./results/results.ts";
import type { FileSources } from "./sources/files.ts";
import { pageOf } from "./paging/execute.ts";
import { serverOf } from "../backends/placement.ts";

/** A step's words name one row of an input, which may be on either side of a join to itself. */
const WORDED_ROWS = 2;

interface Asked extends TypedValue {
  readonly analysis: Analysis;
  readonly listing: Listing;
  /** The whole row that the value is in. */
  readonly cells: readonly Cell[];
}

async function pagesOf(
  listing: Listing,
  found: readonly OutputCells[],
  query: Omit<TraceQuery, keyof CellAddress>,
): Promise<TracedRows[]> {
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
    private readonly database: Database,
    private readonly results: Results,
    private readonly enqueue: Enqueue,
    private readonly files: FileSources,
  ) {}

  /** How one node made the value from its inputs. */
  step(job: Job, query: TraceQuery): Promise<TraceStep> {
    return this.about(job, query, (asked) => this.stepOf(asked, query));
  }

  sources(job: Job, query: TraceQuery): Promise<TracedSources> {
    return this.about(job, query, async ({ analysis, listing, value, type }) => {
      const { sources, path } = await sourceCells(this.results, analysis, query);
      return { value, type, sources: await pagesOf(listing, sources, query), path };
    });
  }

  /** The sources column by column, with up to `most` rows of each. */
  cells(job: Job, cell: CellAddress, most: number): Promise<TracedCells> {
    return this.about(job, cell, async ({ analysis, listing, value, type }) => {
      const sources = [];
      for (const each of (await sourceCells(this.results, analysis, cell)).sources)
        sources.push(...(await listCells(listing, each, most)));
      return { value, type, sources };
    });
  }

  /** The steps in words and all the sources' rows, in a temporary file for the caller to pass on. */
  async workbook(job: Job, cell: CellAddress): Promise<Download> {
    // Loaded on demand, so that other work does not wait for a zip library.
    const { traceWorkbook } = await import("./trace-workbook/workbook.ts");
    const { database, results } = this;
    return this.about(job, cell, (asked) =>
      leaving(results, asked.analysis, parseRef(cell.output), job, async () => {
        const { sentence } = await this.stepOf(asked, { ...cell, offset: 0, limit: WORDED_ROWS });
        const { sources, path } = await sourceCells(results, asked.analysis, cell);
        const traced = { ...asked, cell, sentence, path, file: job.file };
        return traceWorkbook({ database, results }, asked.listing, traced, sources);
      }),
    );
  }

  private async stepOf({ analysis, listing, cells, value, type }: Asked, query: TraceQuery): Promise<TraceStep> {
    const node = requireNode(analysis, parseRef(query.output).node);
    // What a preview of an input would store is computed once, for the rows' numbers, their pages and the next step.
    for (const feed of node.compiledNode?.feeds ?? [])
      await this.results.reusable(chainOf(planOf(feed), (step) => this.results.isStored(step)).base);
    const found = await inputCells(this.results, analysis, query);
    const listed = query.limit ? await withExplainedRows(this.results, analysis, query, cells, found) : found;
    const pages = await pagesOf(listing, listed, query);
    const source = pages.find(({ output }) => output === query.output);
    const hasFirstRows = query.offset === 0 && query.limit >= WORDED_ROWS && query.only === undefined;
    // Only a source's own words name a line, so a click on any other node has no file searched.
    const worded = source ? listing : { ...listing, placesOf: () => Promise.resolve(undefined) };
    const first =
      hasFirstRows && listed === found ? pages : await pagesOf(worded, found, { offset: 0, limit: WORDED_ROWS });
    const place = source && first[0]?.rows[0]?.place;
    const words = await stepWords(this.results, node, query, {
      cells,
      inputs: source ? [] : first,
      found,
      place,
    });
    return { value, type, ...words, inputs: source ? [] : pages, source };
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
      const { rows, rowCount } = await pageOf(results, plan, { offset: row - 1, limit: 1 });
      const [cells] = row > rowCount ? [] : await results.cells(rows);
      if (!cells) throw noSuchRow(output, rowCount, row);
      const listing: Listing = {
        reader: results,
        // A server's page would be fetched whole, where only some of its rows are wanted.
        sliceOf: async (rows, offset, count) =>
          serverOf(rows) ? limit(rows, count, offset) : (await pageOf(results, rows, { offset, limit: count })).rows,
        placesOf: ({ node, port }, rows) => this.files.placesOf(node, port, rows, job),
      };
      return work({ analysis, listing, cells, value: cells[index] ?? null, type });
    });
  }
}
