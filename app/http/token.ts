import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dataFolder } from "./data-folder.ts";

const SECRET_BYTES = 32;

/** Where nothing can be kept, the secret lasts for this run only. */
async function userSecret(): Promise<Buffer> {
  const folder = dataFolder();
  const file = join(folder, "secret");
  const fresh = randomBytes(SECRET_BYTES);
  await mkdir(folder, { recursive: true })
    .then(() => writeFile(file, fresh, { flag: "wx", mode: 0o600 }))
    .catch(() => undefined);
  const kept = await readFile(file).catch(() => undefined);
  return kept?.length === SECRET_BYTES ? kept : fresh;
}

/** The same on every start in one folder, so that an open tab can go on after a restart, but never in another folder. */
export async function tokenFor(workspaceRoot: string): Promise<string> {
  return createHmac("sha256", await userSecret())
    .update(workspaceRoot)
    .digest("hex")
    .slice(0, 48);
}

export function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
