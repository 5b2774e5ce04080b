// Working files and folders carry their process in their names, so that a later one can clear up after a kill.
import { createHash, randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { errorCode } from "./faults.ts";

/** A shared folder may hold another machine's work, of whose processes nothing is known here. */
const MACHINE = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
const WORKING_NAME = new RegExp(String.raw`^\.?mullion-${MACHINE}-(\d+)-[0-9a-f]{16}(\.tmp)?$`);

export const workingName = (): string => `mullion-${MACHINE}-${process.pid}-${randomBytes(8).toString("hex")}`;

function hasEnded(id: number): boolean {
  try {
    return !process.kill(id, 0);
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

/** Removes what ended processes left in the folder. What cannot be removed is no reason to fail. */
export async function removeAbandonedFiles(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const id = WORKING_NAME.exec(name)?.[1];
    if (id && hasEnded(Number(id)))
      await rm(join(folder, name), { recursive: true, force: true }).catch(() => undefined);
  }
}

const temporary = new Set<string>();

function removeAll(): void {
  for (const path of temporary) removeNow(path);
}

export function removeAtExit(path: string): void {
  if (temporary.size === 0) process.once("exit", removeAll);
  temporary.add(path);
}

export function removeNow(path: string): void {
  temporary.delete(path);
  if (temporary.size === 0) process.off("exit", removeAll);
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
