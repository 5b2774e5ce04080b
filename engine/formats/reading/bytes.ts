// DuckDB reads plain UTF-8, so anything else is copied to that first.
import { isUtf8 } from "node:buffer";
import { createReadStream, createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import iconv from "iconv-lite";
import { Fault } from "../../errors.ts";
import { quote } from "../../message-text.ts";
import { errorCode } from "../../filesystem/faults.ts";
import type { Loading, SourceFile } from "./staging.ts";

export const firstBytes = (path: string, count: number): Promise<Buffer> =>
  buffer(createReadStream(path, { end: count - 1 }));

export async function unzipped(path: string, loading: Loading): Promise<string> {
  if ((await firstBytes(path, 2)).toString("hex") !== "1f8b") return path;
  const copy = loading.workingFile();
  await pipeline(createReadStream(path), createGunzip(), createWriteStream(copy)).catch((error: unknown) => {
    throw errorCode(error)?.startsWith("Z_") ? new Fault("its gzip compression is damaged or cut short") : error;
  });
  return copy;
}

/** Up to an ASCII byte at a time, so that no character is cut in two. */
async function isAllUtf8(path: string): Promise<boolean> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 22 }) as AsyncIterable<Buffer>) {
    const cut = chunk.findLastIndex((byte) => byte < 0x80) + 1;
    if (cut && !isUtf8(rest.length ? Buffer.concat([rest, chunk.subarray(0, cut)]) : chunk.subarray(0, cut)))
      return false;
    rest = cut ? chunk.subarray(cut) : Buffer.concat([rest, chunk]);
  }
  return isUtf8(rest);
}

const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^504b0304/, 'a workbook or a zip archive; set "format" to xlsx, or unpack it'],
  [/^d0cf11e0/, "an old or password-protected workbook; save it as xlsx"],
  [/^50415231/, 'Parquet; set "format"'],
];

export function refuseOtherFormats(start: Buffer): void {
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(start.toString("hex")));
  if (other) throw new Fault(`it is ${other[1]}`);
}

/** The path of the file as UTF-8. With `keepsMark`, a byte-order mark may stay, which spares a copy. */
export async function asUtf8(file: SourceFile, loading: Loading, keepsMark: boolean): Promise<string> {
  const path = await unzipped(file.path, loading);
  const start = await firstBytes(path, 4);
  const given = loading.spec.encoding;
  refuseOtherFormats(start);
  if (given !== undefined && !iconv.encodingExists(given))
    throw new Fault(`${quote(given)} is not an "encoding" that Mullion knows`);
  const isWide = /^(fffe|feff|..00..00|00..00..)/.test(start.toString("hex"));
  const encoding = given ?? (isWide ? "UTF-16" : (await isAllUtf8(path)) ? "UTF-8" : "Windows-1252");
  loading.detect({ encoding });
  if (!given && encoding === "Windows-1252")
    loading.report
      .at("encoding")
      .warn(
        `${quote(file.shownAs)} is not UTF-8, so it is read as Windows-1252; set "encoding" if letters look wrong.`,
      );
  const isPlain = /^utf-?8$/i.test(encoding);
  if (given && isPlain && !(await isAllUtf8(path))) throw new Fault('it is not UTF-8 text; set another "encoding"');
  if (isPlain && (keepsMark || !start.toString("hex").startsWith("efbbbf"))) return path;
  const copy = loading.workingFile();
  await pipeline(createReadStream(path), iconv.decodeStream(encoding), createWriteStream(copy));
  return copy;
}
