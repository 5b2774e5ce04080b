import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { chmod, mkdir, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode, requireOrdinaryFile } from "./faults.ts";

/** A file that is written under a working name, and takes its real one only when it is whole. */
export class PendingFile {
  private constructor(readonly path: string) {
    process.once("exit", this.discard);
  }

  static async in(folder: string): Promise<PendingFile> {
    const path = join(folder, `.mullion-${randomUUID()}.tmp`);
    await mkdir(folder, { recursive: true });
    await writeFile(path, "", { flag: "wx" });
    return new PendingFile(path);
  }

  /** In the target's folder, so that renaming is atomic, and with the permissions of the file that it will replace. */
  static async beside(target: string): Promise<PendingFile> {
    const old = await stat(target).catch(() => undefined);
    if (old) requireOrdinaryFile(old);
    const pending = await PendingFile.in(dirname(target));
    if (old) await chmod(pending.path, old.mode);
    return pending;
  }

  replace(target: string): Promise<void> {
    return rename(this.path, target);
  }

  /** Takes the name only if no file has it. */
  async claim(target: string): Promise<boolean> {
    try {
      await writeFile(target, "", { flag: "wx" });
    } catch (error) {
      if (errorCode(error) === "EEXIST") return false;
      throw error;
    }
    await this.replace(target);
    return true;
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    rmSync(this.path, { force: true });
  };
}

/** Not with write-file-atomic, which takes a write that a full disk has cut short for a whole one. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const pending = await PendingFile.beside(path);
  try {
    await writeFile(pending.path, text, { flush: true });
    await pending.replace(path);
  } finally {
    pending.discard();
  }
}
