// A table's new rows go into a working table first, so that a failed run leaves it as it was.
import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { ProjectProblem } from "../../schemas/problem.ts";
import type { TableName, TableWriteSpec } from "../../schemas/tables.ts";
import { ConnectionFault } from "../drivers/server-faults.ts";
import type { RowExport, ServerSession, TableShape } from "../drivers/server.ts";
import { Fault } from "../errors.ts";
import { copyQuery } from "../files/writing/copy.ts";
import type { Analysis } from "../graph/analysis.ts";
import { requirePlan } from "../graph/findings.ts";
import type { Plan } from "../plan/steps.ts";
import { isNested, namesOf } from "../plan/types.ts";
import { DIALECTS } from "../sql/dialects.ts";
import { serverOf } from "../sql/placement.ts";
import { queryOf } from "../sql/query.ts";
import { columnList } from "../sql/steps.ts";
import { tableSql } from "../sql/syntax.ts";
import { listed, quote } from "../words.ts";
import { appendSql, hasSameColumns, misfit, mismatch } from "./appending.ts";
import type { Machinery } from "./job.ts";
import { addressOf, missingSchema, tableTitle } from "./tables.ts";

export class TableWrite {
  private stage = "";
  private fillsInPlace = false;

  private constructor(
    readonly node: string,
    private readonly spec: TableWriteSpec,
    private readonly plan: Plan,
    readonly session: ServerSession,
    private readonly table: TableName,
    private readonly shape: TableShape | undefined,
  ) {}

  /** Finds every target, and refuses what can be told before any row is computed. */
  static async all({ servers }: Machinery, analysis: Analysis): Promise<TableWrite[]> {
    // By the server's own names, since validation cannot tell that two spellings are one table.
    const keyOf = (address: string, { schema, name }: TableName): string => JSON.stringify([address, schema, name]);
    const users = new Map<string, string>();
    for (const { node, table: { table } = {} } of analysis.nodes.values())
      if (table) users.set(keyOf(table.address, table), `is read by ${node.id}`);
    const writes: TableWrite[] = [];
    for (const { node, writesTable: spec } of analysis.nodes.values()) {
      if (!spec) continue;
      const session = await blamed(node.id, "connection", () => servers.session(spec.connection));
      await blamed(node.id, "table", async () => {
        const { shape, ...table } = await session.find(spec);
        const key = keyOf(addressOf(session.login), table);
        if (users.has(key))
          throw new Fault(
            `${tableTitle(table)} ${users.get(key)}, so it cannot be written here; choose another table.`,
          );
        users.set(key, `is written by ${node.id}`);
        const write = new TableWrite(node.id, spec, requirePlan(analysis, { node: node.id }), session, table, shape);
        await write.check();
        writes.push(write);
      });
    }
    return writes;
  }

  get title(): string {
    return `${this.table.schema}.${this.table.name} on ${this.spec.connection}`;
  }

  get warnings(): ProjectProblem[] {
    const changed = namesOf(this.plan.columns).filter((name) => name !== name.toLowerCase());
    if (this.session.login.kind !== "trino" || this.spec.mode === "append" || changed.length === 0) return [];
    return [
      {
        node: this.node,
        path: "table",
        severity: "warning",
        message: `Trino has every name in lower case, and so ${listed(changed.map(quote))} too.`,
      },
    ];
  }

  /** Computes the rows into the working table, and gives their number. */
  async prepare(machinery: Machinery): Promise<number> {
    const { plan, session, shape, spec } = this;
    this.stage = await blamed(this.node, "table", () => session.stage(this.table, plan.columns));
    const rowCount = await machinery.database.doing(`Computing and writing ${this.title}`, () => this.fill(machinery));
    const isAppend = spec.mode === "append";
    if (shape && (isAppend || (session.hasTransactions && hasSameColumns(plan.columns, shape, session)))) {
      const problem = await misfit(session, this.stage, plan.columns, shape);
      if (problem && isAppend) throw Fault.at(this.node, "table", `${tableTitle(this.table)} ${problem}`);
      this.fillsInPlace = !problem;
    }
    return rowCount;
  }

  publish(): Promise<void> {
    const { plan, session, shape, stage, table } = this;
    return blamed(this.node, "table", async () => {
      if (!shape || !this.fillsInPlace) return session.publish(stage, table, !!shape);
      if (this.spec.mode === "replace") await session.change(`TRUNCATE ${tableSql(table)}`);
      await session.change(appendSql(stage, plan.columns, table, shape));
    });
  }

  private async check(): Promise<void> {
    const { node, plan, session, shape, spec, table } = this;
    const nested = plan.columns.find(({ type }) => isNested(type));
    if (nested) throw new Fault(`${quote(nested.name)} is a list of lists, which cannot be written to a table.`);
    const missing = !shape && (await missingSchema(session, table));
    if (missing) throw Fault.of([{ node, ...missing }]);
    if (shape && spec.mode === "create")
      throw Fault.at(
        node,
        "mode",
        `${tableTitle(table)} is there already; choose "append" or "replace", or another name.`,
      );
    if (spec.mode !== "append") return;
    if (!shape)
      throw Fault.at(node, "mode", `There is no table ${tableTitle(table)} to append to; choose "create" first.`);
    const [problem] = plan.columns.flatMap((column) => mismatch(column, shape, session) ?? []);
    if (problem) throw new Fault(`${tableTitle(table)} ${problem}`);
  }

  private async fill({ database, results }: Machinery): Promise<number> {
    const { plan, session, stage } = this;
    const server = serverOf(plan);
    if (server?.connection === this.spec.connection) {
      const query = queryOf(await results.withinLimits(plan), { dialect: DIALECTS[server.kind] });
      // PostgreSQL tends to give rows back as they went in. On a cluster a sort would be for nothing.
      return session.change(
        `INSERT INTO ${stage} ${query[server.kind === "postgres" ? "select" : "unordered"](columnList(plan))}`,
      );
    }
    const path = join(database.scratch, randomUUID());
    const exported: RowExport = async (list, options) => {
      await copyQuery(database, queryOf(await results.inFull(plan)).select(list), options, path);
      return path;
    };
    return session.upload(stage, plan.columns, exported).finally(() => rm(path, { force: true }));
  }
}

async function blamed<T>(node: string, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Fault) || error.problems.length) throw error;
    throw Fault.at(node, error instanceof ConnectionFault ? "connection" : path, error.message);
  }
}
