// Unsaved edits are kept in the user's data folder, so that nothing is written among their own files.
import { createHash } from "node:crypto";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { onFile } from "../../engine/filesystem/faults.ts";
import { replaceFile } from "../../engine/filesystem/pending-file.ts";
import { draft, type Draft, type KeptDraft } from "../../schemas/messages.ts";
import { dataFolder } from "./data-folder.ts";

async function readDraft(path: string): Promise<KeptDraft> {
  return { ...draft.parse(JSON.parse(await readFile(path, "utf8"))), keptAt: (await stat(path)).mtimeMs };
}

export class Drafts {
  private readonly folder: string;
  private readonly queue = pLimit(1);

  constructor(workspaceRoot: string) {
    const name = createHash("sha256").update(workspaceRoot).digest("hex").slice(0, 24);
    this.folder = join(dataFolder(), "drafts", name);
  }

  /** The newest first. */
  async list(): Promise<KeptDraft[]> {
    const found: KeptDraft[] = [];
    for (const name of await readdir(this.folder).catch(() => [])) {
      const path = join(this.folder, name);
      // Another tab may discard it while it is being read.
      const kept = name.endsWith(".json") && (await readDraft(path).catch(() => undefined));
      if (kept) found.push(kept);
    }
    return found.sort((a, b) => b.keptAt - a.keptAt);
  }

  keep(given: Draft): Promise<void> {
    return this.enqueue(given.id, (path) => replaceFile(path, JSON.stringify(given)));
  }

  discard(id: string): Promise<void> {
    return this.enqueue(id, (path) => rm(path, { force: true }));
  }

  /** In the order asked, so that a slow write cannot bring back a draft that has been discarded. */
  private enqueue(id: string, work: (path: string) => Promise<void>): Promise<void> {
    return this.queue(() => onFile("keep a draft in", this.folder, () => work(join(this.folder, `${id}.json`))));
  }
}
