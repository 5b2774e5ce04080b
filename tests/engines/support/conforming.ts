// Turns the ordinary tests into a conformance suite: their typed-in tables move to a server, so the nodes run there.
import { afterAll, expect } from "vitest";
import { Fault } from "../../../engine/errors.ts";
import { connections } from "./nodes.ts";
import { ask, freshName } from "./servers.ts";

const PLACE = "_place";
const loaded = new Map();

async function load(engine, job, node, kind) {
  const columns = [...node.columns, { name: PLACE, type: "integer" }];
  const rows = (node.rows ?? []).map((row, place) => [...node.columns.map((_, index) => row[index] ?? null), place]);
  const project = { ...job.project, nodes: [{ ...node, columns, rows }] };
  const { sql } = await engine.query({ ...job, project }, { node: node.id }, kind);
  const table = freshName();
  // On Trino a table takes seconds to write. PostgreSQL's are stored backwards, and ordered by a key or a sort in turn.
  const hasKey = kind === "postgres" && loaded.size % 2 === 0;
  if (kind === "trino") await ask(kind, `CREATE VIEW ${table} AS ${sql}`);
  else
    await ask(
      kind,
      `CREATE TABLE ${table} AS ${sql} DESC; ${hasKey ? `ALTER TABLE ${table} ADD PRIMARY KEY (${PLACE})` : ""}`,
    );
  return { table, sortBy: hasKey ? undefined : [{ column: PLACE }] };
}

/** The job with each Table node's rows on the server, and the node itself a Select of them. */
async function moved(engine, job, kind) {
  const analysis = await engine.analyse(job);
  const nodes = [];
  for (const node of job.project.nodes) {
    if (node.type !== "table" || analysis.nodes.get(node.id).state !== "ready") {
      nodes.push(node);
      continue;
    }
    const key = JSON.stringify([node.columns, node.rows]);
    if (!loaded.has(key)) loaded.set(key, await load(engine, job, node, kind));
    const id = `${node.id}_source`;
    const columns = node.columns.map(({ name }) => ({ column: kind === "trino" ? name.toLowerCase() : name, name }));
    nodes.push(
      { id, type: "read-table", connection: kind, ...loaded.get(key) },
      { id: node.id, type: "select", inputs: [id], columns },
    );
  }
  return { ...job, connections, project: { ...job.project, nodes } };
}

const isRefusal = (error) => error instanceof Fault && /cannot run .* exactly/.test(error.message);

/** What a server refuses is left to DuckDB, but no file may have more than one job in ten refused. */
export function conform(engine, kind) {
  let [jobs, refused] = [0, 0];
  const questions = ["explain", "profile", "chart", "counts", "evidence", "probe"];
  for (const [owner, name] of [[engine, "preview"], ...questions.map((question) => [engine.insights, question])]) {
    const own = owner[name].bind(owner);
    owner[name] = async (job, ...rest) => {
      jobs++;
      try {
        return await own(await moved(engine, job, kind), ...rest);
      } catch (error) {
        if (!isRefusal(error)) throw error;
        refused++;
        return own(job, ...rest);
      }
    };
  }
  afterAll(() => expect(refused, "refused jobs").toBeLessThanOrEqual(jobs / 10));
}
