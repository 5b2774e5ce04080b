// DuckDB counts values, not lines, so a JSON file with a fault is read again to find the place.
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { createInterface } from "node:readline";
import { parse } from "lossless-json";
import { messageOf } from "../../errors.ts";

/** The file is parsed in memory, which a line number is not worth beyond this size. */
const LARGEST_FILE_BYTES = 64 * 1024 * 1024;

function faultOffset(text: string): number | undefined {
  try {
    parse(text, null, { parseNumber: Number, onDuplicateKey: () => undefined });
    return undefined;
  } catch (error) {
    const offset = /at position (\d+)$/.exec(messageOf(error))?.[1];
    return offset === undefined ? undefined : Number(offset);
  }
}

/** Unless it `hasLines`, or its first line is a whole value, the file is taken as one document. */
export async function findBrokenLine(path: string, hasLines: boolean): Promise<number | undefined> {
  if ((await stat(path)).size > LARGEST_FILE_BYTES) return undefined;
  const text = new TextDecoder().decode(await readFile(path)).trimEnd();
  const lines = text.split("\n");
  const broken = lines.findIndex((line) => line.trim() !== "" && faultOffset(line) !== undefined);
  if (broken < 0) return undefined;
  if (hasLines || lines.slice(0, broken).some((line) => line.trim())) return broken + 1;
  const offset = faultOffset(text);
  return offset === undefined ? undefined : text.slice(0, offset).split("\n").length;
}

/** For each blank line, the number of rows above it. */
export async function blankLines(path: string): Promise<number[]> {
  const blanks: number[] = [];
  let rows = 0;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity }))
    if (line.trim()) rows++;
    else blanks.push(rows);
  return blanks;
}
