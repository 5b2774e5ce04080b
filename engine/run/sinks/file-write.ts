// A file's new rows go beside it first, and its old ones are kept until the whole run has succeeded.
import { rm } from "node:fs/promises";
import type { WriteSpec } from "../../../schemas/files.ts";
import type { Finding } from "../../../schemas/problem.ts";
import { QueryFault } from "../../backends/query-faults.ts";
import { Fault } from "../../errors.ts";
import { onFile } from "../../filesystem/faults.ts";
import type { Locate } from "../../filesystem/locations.ts";
import { PendingFile } from "../../filesystem/pending-file.ts";
import { whyProtected } from "../../filesystem/protected-paths.ts";
import { formatOf } from "../../formats/formats.ts";
import { findFiles } from "../../formats/reading/find-files.ts";
import { copyRows } from "../../formats/writing/copy.ts";
import type { Analysis } from "../../graph/analysis.ts";
import { ResourceUsers, type SinkUsers } from "../../graph/write-conflicts.ts";
import type { Plan } from "../../plan/steps.ts";
import { present } from "../../validation/report.ts";
import type { EngineServices, Job } from "../job.ts";

/** By real path, since validation cannot see through links or tell that two spellings are one file. */
export async function filesInUse(analysis: Analysis, job: Job): Promise<ResourceUsers> {
  const users = new ResourceUsers("file");
  users.add(present([job.file]), "the project itself");
  for (const { node, source } of analysis.nodes.values()) {
    const files = source?.kind === "file" ? await findFiles(source, job.locate).catch(() => []) : [];
    users.add(
      files.map(({ path }) => path),
      `read by ${node.id}`,
    );
  }
  return users;
}

/** File work for one node: a failure names the node and its file. */
async function forNode<T>(node: string, { path }: WriteSpec, work: () => Promise<T>): Promise<T> {
  try {
    return await onFile("write", path, work);
  } catch (error) {
    throw error instanceof Fault ? Fault.at(node, "path", error.message) : error;
  }
}

export class FileWrite {
  private pending: PendingFile | undefined;
  private old: PendingFile | undefined;

  private constructor(
    readonly node: string,
    private readonly spec: WriteSpec,
    private readonly plan: Plan,
    private readonly target: string,
  ) {}

  static async find(locate: Locate, node: string, spec: WriteSpec, plan: Plan): Promise<FileWrite> {
    return new FileWrite(node, spec, plan, await forNode(node, spec, () => locate(spec.path)));
  }

  get title(): string {
    return this.spec.path;
  }

  /** Refuses a file that may not be replaced, and takes it for this node. */
  async claim(users: SinkUsers): Promise<void> {
    const conflict = users.file.claim([{ key: this.target, title: this.title }], this.node);
    if (conflict) throw Fault.at(this.node, "path", conflict);
    const reason = whyProtected(this.target);
    if (reason) await this.onTarget(() => Promise.reject(new Fault(reason)));
  }

  async question(): Promise<Finding | undefined> {
    if (formatOf(this.target) !== "xlsx" && this.spec.format !== "xlsx") return undefined;
    // Loaded on demand, so that other formats do not wait for an XML parser.
    const { overwriteProblem } = await import("../../formats/writing/overwriting.ts");
    return this.onTarget(() => overwriteProblem(this.spec, this.target));
  }

  async open(): Promise<void> {
    this.pending = await this.onTarget(() => PendingFile.beside(this.target));
  }

  /** Computes the rows into the temporary file, and gives their number. */
  async prepare({ database, results }: EngineServices): Promise<number> {
    const plan = await results.executablePlan(this.plan);
    try {
      return await database.withProgress(`Computing and writing ${this.title}`, () =>
        copyRows(database, plan, this.spec, this.working.path),
      );
    } catch (error) {
      // A fault in the rows is blamed on the node that computes them.
      if (error instanceof QueryFault && !error.isShortage) throw error;
      return this.onTarget(() => Promise.reject(error));
    }
  }

  /** Unless it `isLast` of all that the run does, what the file held can be put back. */
  replace(isLast: boolean): Promise<void> {
    return this.onTarget(async () => {
      if (!isLast) this.old = await PendingFile.copyOf(this.target);
      await this.working.replace(this.target);
    });
  }

  putBack(): Promise<void> {
    return this.old?.replace(this.target) ?? rm(this.target);
  }

  discard(): void {
    for (const file of [this.pending, this.old]) file?.discard();
  }

  private get working(): PendingFile {
    if (!this.pending) throw new Error("The file has not been opened.");
    return this.pending;
  }

  private onTarget<T>(work: () => Promise<T>): Promise<T> {
    return forNode(this.node, this.spec, work);
  }
}
