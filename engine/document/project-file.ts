import { readFile, stat } from "node:fs/promises";
import { requireSize } from "./project.ts";
import { onFile, utf8Text } from "../filesystem/faults.ts";

export function readProjectText(path: string, shownAs: string): Promise<string> {
  return onFile("open", shownAs, async () => {
    requireSize((await stat(path)).size, "it");
    return utf8Text(await readFile(path));
  });
}
