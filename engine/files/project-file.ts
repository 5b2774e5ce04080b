import { readFile } from "node:fs/promises";
import { Fault } from "../errors.ts";
import { onFile } from "./faults.ts";

/** A project's text. Bytes that are not UTF-8 are refused, since saving would replace them with something else. */
export function readProjectText(path: string, shownAs: string): Promise<string> {
  return onFile("open", shownAs, async () => {
    const bytes = await readFile(path);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      throw new Fault("it is not UTF-8 text, as a project must be");
    }
  });
}
