import type { WriteSpec } from "../../schemas/files.ts";
import type { RunResult } from "../../schemas/messages.ts";
import { QueryFault } from "../drivers/faults.ts";
import { Fault } from "../errors.ts";
import { fileFault, onFile } from "../files/faults.ts";
import { PendingFile } from "../files/pending-file.ts";
import { findFiles } from "../files/reading/finding.ts";
import { copyRows } from "../files/writing/copy.ts";
import type { Analysis } from "../graph/analysis.ts";
import { requirePlan } from "../graph/findings.ts";
import type { Job, Machinery } from "./job.ts";
import { TableWrite } from "./table-writing.ts";

/** File work for one node: a failure names the node and its file. */
async function forNode<T>(node: string, { path }: WriteSpec, work: () => Promise<T>): Promise<T> {
  try {
    return await onFile("write", path, work);
  } catch (error) {
    throw error instanceof Fault ? Fault.at(node, "path", error.message) : error;
  }
}

/** By real path, since validation cannot see through links or tell that two spellings are one file. */
async function filesInUse(analysis: Analysis, job: Job): Promise<Map<string | undefined, string>> {
  const users = new Map([[job.file, "it is the project itself"]]);
  for (const { node, reads } of analysis.nodes.values())
    for (const { path } of reads ? await findFiles(reads, job.locate).catch(() => []) : [])
      users.set(path, `${node.id} reads it`);
  return users;
}

/** Writes every file and table beside its target first, and replaces the targets only when all have succeeded. */
export async function writeOutputs(machinery: Machinery, analysis: Analysis, job: Job): Promise<RunResult> {
  const { database, results } = machinery;
  const tables = await TableWrite.all(machinery, analysis);
  const users = await filesInUse(analysis, job);
  const pending: { node: string; spec: WriteSpec; target: string; file: PendingFile }[] = [];
  try {
    for (const { node, writes: spec } of analysis.nodes.values()) {
      if (!spec) continue;
      await forNode(node.id, spec, async () => {
        const target = await job.locate(spec.path);
        const user = users.get(target);
        if (user) throw new Fault(user);
        users.set(target, `${node.id} writes it too`);
        pending.push({ node: node.id, spec, target, file: await PendingFile.beside(target) });
      });
    }
    const written = [];
    for (const { node, spec, file } of pending) {
      const plan = await results.inFull(requirePlan(analysis, { node }));
      const rowCount = await database
        .doing(`Computing and writing ${spec.path}`, () => copyRows(database, plan, spec, file.path))
        .catch((error: unknown) => {
          if (!(error instanceof QueryFault && error.isShortage)) throw error;
          throw Fault.at(node, "path", fileFault("write", spec.path, error.message).message);
        });
      written.push({ node, path: spec.path, rowCount });
    }
    for (const table of tables)
      written.push({ node: table.node, path: table.title, rowCount: await table.prepare(machinery) });

    // What can still be taken back goes first.
    const isFinal = ({ session }: TableWrite): number => Number(!session.hasTransactions);
    for (const table of tables.toSorted((a, b) => isFinal(a) - isFinal(b))) await table.publish();
    for (const session of new Set(tables.map((table) => table.session))) await session.commit();
    for (const { node, spec, target, file } of pending) await forNode(node, spec, () => file.replace(target));
    return { written, warnings: tables.flatMap(({ warnings }) => warnings) };
  } finally {
    for (const { file } of pending) file.discard();
  }
}
