import { randomUUID } from "node:crypto";
import { join } from "node:path";
import pLimit from "p-limit";
import type { FileDescription, ReadSpec } from "../../schemas/files.ts";
import type { Page, Progress, ReadableQuery, RunResult } from "../../schemas/messages.ts";
import type { ProjectProblem } from "../../schemas/problem.ts";
import type { DialectName, TableDescription, TableSpec } from "../../schemas/tables.ts";
import { Database, type DatabaseOptions } from "../backends/duckdb/driver/database.ts";
import { Fault } from "../errors.ts";
import type { Locate } from "../filesystem/locations.ts";
import { copyRows, type Layout } from "../formats/writing/copy.ts";
import { Analyser, sourceKey, type Analysis, type Description } from "../graph/analysis.ts";
import type { NodeRegistry } from "../graph/node-definition.ts";
import { lineage, problemsOf, requireNode, requirePlan } from "../graph/analysis-lookups.ts";
import type { OutputRef } from "../graph/wiring.ts";
import { traceOf } from "../insights/tracing.ts";
import { limit } from "../plan/steps.ts";
import { serverOf } from "../backends/placement.ts";
import { dataProblems } from "./data-checks.ts";
import { download } from "./download.ts";
import { Inspector } from "./insights.ts";
import { blaming, requireReady, unlessStopped, type Job, type Machinery } from "./job.ts";
import { pageOf, type PagingLimits, type Slice } from "./paging.ts";
import { Results } from "./results.ts";
import { runIds, runNodes } from "./full-run.ts";
import { Servers, type Access } from "./server-sessions.ts";
import { Sources } from "./sources/files.ts";
import { Tables } from "./sources/tables.ts";
import { targetWarnings } from "./sinks/targets.ts";

export interface EngineOptions extends DatabaseOptions {
  readonly paging?: PagingLimits;
}

interface PageQuery extends Slice {
  readonly inWindowOrder?: boolean;
  /** For a caller that will go on to this row: a server is then asked once, not once for each page. */
  readonly readsUpTo?: number;
  /** For a caller that asks for each node's `findings` apart, so that the rows need not wait for them. */
  readonly skipsWarnings?: boolean;
}

/** Runs projects, for the editor and the command line alike. Jobs take turns: each has the whole machine. */
export class Engine {
  readonly inspector: Inspector;
  private readonly sources: Sources;
  private readonly tables: Tables;
  private readonly machinery: Machinery;
  private readonly queue = pLimit(1);

  private constructor(
    private readonly registry: NodeRegistry,
    database: Database,
    private readonly paging?: PagingLimits,
  ) {
    this.sources = new Sources(database);
    const servers = new Servers(database);
    this.tables = new Tables(servers);
    this.machinery = { database, servers, results: new Results(database, servers) };
    this.inspector = new Inspector(this.machinery.results, async (job, ids, isChecked, work) => {
      if (!isChecked) return this.inTurn(job, async () => work(await this.analyseFor(job, ids)));
      return (await this.onRowsOf(job, ids, async (analysis) => ({ answer: await work(analysis) }), true)).answer;
    });
  }

  static async open(registry: NodeRegistry, options: EngineOptions = {}): Promise<Engine> {
    return new Engine(registry, await Database.open(options), options.paging);
  }

  /** Answers at once, out of turn. */
  progress(): Promise<Progress> {
    return this.machinery.database.progress();
  }

  describe(file: ReadSpec, locate: Locate, signal?: AbortSignal): Promise<FileDescription> {
    return this.inTurn({ signal }, () => this.sources.describe(file, locate));
  }

  /** With `afresh`, earlier previews of the table are forgotten. */
  describeTable(table: TableSpec, access: Access, afresh: boolean): Promise<TableDescription> {
    return this.inTurn(access, () => this.tables.describe(table, afresh));
  }

  /** Validates every node against the files as they are now. */
  analyse(job: Job): Promise<Analysis> {
    return this.inTurn(job, () =>
      this.analyseFor(
        job,
        job.project.nodes.map(({ id }) => id),
      ),
    );
  }

  /** A slice of exactly the rows that a full run would give. It writes nothing. */
  preview(job: Job, output: OutputRef, slice: PageQuery): Promise<Page> {
    const { results } = this.machinery;
    return this.onRowsOf(
      job,
      [output.node],
      async (analysis) => {
        const plan = requirePlan(analysis, output);
        const { columns } = plan;
        const marked = slice.inWindowOrder ? traceOf(requireNode(analysis, output.node), true).marked : undefined;
        const { readsUpTo } = slice;
        const fetched =
          readsUpTo && serverOf(plan) && (await results.inFull(readsUpTo < Infinity ? limit(plan, readsUpTo) : plan));
        const { rows, rowCount } = await pageOf(results, marked ?? (fetched || plan), slice, this.paging);
        const cells = await results.few(rows);
        if (!marked) return { columns, rows: cells, rowCount };
        const marks = cells.map((row) => ({ row: Number(row.at(-2)), band: Number(row.at(-1)) }));
        return { columns, rows: cells.map((row) => row.slice(0, columns.length)), rowCount, marks };
      },
      slice.skipsWarnings,
    );
  }

  /** Puts a node's rows, or the slice that a preview would show, in a working file for the caller to pass on. */
  export(
    job: Job,
    output: OutputRef,
    layout: Layout,
    slice?: Slice,
  ): Promise<{ path: string; warnings: ProjectProblem[] }> {
    const { database, results } = this.machinery;
    return this.onRowsOf(job, [output.node], async (analysis) => {
      const plan = requirePlan(analysis, output);
      const path = join(database.scratch, randomUUID());
      await copyRows(
        database,
        slice ? (await pageOf(results, plan, slice, this.paging)).rows : await results.inFull(plan),
        layout,
        path,
      );
      return { path };
    });
  }

  /** As `export`, for a file that leaves Mullion: `losses` says what its format does not keep. */
  download(job: Job, output: OutputRef, layout: Layout): Promise<{ path: string; losses: string[] }> {
    return this.inTurn(job, async () =>
      download(this.machinery, await this.analyseFor(job, [output.node]), output, layout, job),
    );
  }

  /** What one node's rows and target show: the questions and warnings that its settings alone cannot. */
  findings(job: Job, id: string): Promise<ProjectProblem[]> {
    return this.inTurn(job, async () => {
      const node = requireNode(await this.analyseFor(job, [id]), id);
      return [
        ...(await dataProblems(this.machinery.results, [node])),
        ...(await targetWarnings(this.machinery, node, job)),
      ];
    });
  }

  async query(job: Job, output: OutputRef, dialect?: DialectName): Promise<ReadableQuery> {
    // Loaded on demand, so that other work does not wait for a formatter.
    const { readableQuery } = await import("./sql-export.ts");
    return this.inTurn(job, async () => {
      const analysis = await this.analyseFor(job, [output.node]);
      requireReady(analysis, [output.node]);
      return readableQuery(analysis, output, this.machinery.results, dialect);
    });
  }

  /** Runs every node that writes, or that can stop a run. */
  async run(job: Job): Promise<RunResult> {
    const ids = runIds(job.project, this.registry);
    if (ids.length === 0) throw new Fault("There is nothing to run: the project has no Write node.");
    const run = async (): Promise<RunResult> => {
      this.tables.forget();
      return runNodes(this.machinery, await this.analyseFor(job, ids), ids, job).finally(() => this.tables.forget());
    };
    return this.inTurn(job, run, true);
  }

  /** Stops any query on a server, for a process that is about to end. A run that is replacing its targets finishes first. */
  leaveServers(): Promise<unknown> {
    return this.machinery.servers.abandon();
  }

  close(): Promise<void> {
    return this.queue(() => this.machinery.database.close());
  }

  /** Works on some nodes' rows, unless what feeds them has an error. Here a question is only a warning. */
  private onRowsOf<T extends object>(
    job: Job,
    ids: readonly string[],
    work: (analysis: Analysis) => Promise<T>,
    skipsWarnings = false,
  ): Promise<T & { warnings: ProjectProblem[] }> {
    const { results } = this.machinery;
    return this.inTurn(job, async () => {
      const analysis = await this.analyseFor(job, ids);
      const nodes = lineage(analysis, ids);
      requireReady(analysis, ids);
      return blaming(results, nodes, async () => {
        const warnings = unlessStopped([
          ...nodes.flatMap(problemsOf),
          ...(await dataProblems(results, nodes, skipsWarnings)),
        ]);
        for (const node of skipsWarnings ? [] : nodes)
          warnings.push(...(await targetWarnings(this.machinery, node, job)));
        return { ...(await work(analysis)), warnings };
      });
    });
  }

  /** Reads only the files and tables that these nodes depend on. */
  private async analyseFor(job: Job, ids: readonly string[]): Promise<Analysis> {
    const analyser = new Analyser(this.registry, job.parameters);
    const descriptions = new Map<string, Description>();
    for (const { reads, readsTable } of lineage(analyser.analyse(job.project, descriptions), ids)) {
      if (reads) descriptions.set(sourceKey(reads), await this.sources.describe(reads, job.locate));
      if (readsTable) descriptions.set(sourceKey(readsTable), await this.tables.describe(readsTable, false));
    }
    return analyser.analyse(job.project, descriptions);
  }

  private inTurn<T>(access: Access, work: () => Promise<T>, mayWrite = false): Promise<T> {
    const { database, results, servers } = this.machinery;
    return this.queue(async () => {
      for (const shelf of [this.sources.shelf, results.shelf, results.answers]) await shelf.trim();
      return database.interruptible(access.signal, () => servers.during(access, mayWrite, work));
    });
  }
}
