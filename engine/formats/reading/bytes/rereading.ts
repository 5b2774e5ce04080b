// Reads a text file again after its load, when the plain copies of it have gone.
import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import iconv from "iconv-lite";
import type { Packing } from "./unpacking.ts";

export interface TextFile {
  readonly path: string;
  readonly packing?: Packing;
  /** Missing for UTF-8. */
  readonly encoding?: string;
}

const PIECE_BYTES = 256 * 1024;

async function* unpackedBytes({ path, packing }: TextFile): AsyncGenerator<Buffer> {
  if (packing?.kind !== "zip") {
    const bytes = createReadStream(path, { highWaterMark: PIECE_BYTES });
    return yield* packing ? pipeline(bytes, createGunzip({ chunkSize: PIECE_BYTES }), () => undefined) : bytes;
  }
  const { openPromise } = await import("yauzl");
  const zip = await openPromise(path, { autoClose: false });
  try {
    for await (const entry of zip.eachEntry())
      if (entry.fileName === packing.entry) return yield* (await zip.openReadStreamPromise(entry)) as Readable;
  } finally {
    zip.close();
  }
}

/** The file's text as UTF-8, from a byte of that on. */
export async function* utf8From(file: TextFile, start: number): AsyncGenerator<Buffer> {
  const { path, packing, encoding } = file;
  if (!packing && !encoding) return yield* createReadStream(path, { start, highWaterMark: PIECE_BYTES });
  const pieces: AsyncIterable<Buffer | string> = encoding
    ? pipeline(unpackedBytes(file), iconv.decodeStream(encoding), () => undefined)
    : unpackedBytes(file);
  let offset = 0;
  for await (const piece of pieces) {
    const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
    if (offset + bytes.length > start) yield bytes.subarray(Math.max(0, start - offset));
    offset += bytes.length;
  }
}
