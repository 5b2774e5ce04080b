// Cuts delimited text into records, where DuckDB would.
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { CsvError, type Info, type Options, parse } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import { cellsOf, type CsvDialect, parserOptions, type RawRecord } from "./csv-dialect.ts";

export const LONGEST_ROW_MB = 16;
const OPENS_AFTER_SPACE = /^ "[^"]*(?:""[^"]*)*$/;

export const lineEndsIn = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

const optionsOf = (dialect: CsvDialect): Options => ({
  ...parserOptions(dialect),
  max_record_size: LONGEST_ROW_MB * 1e6,
});

/** The parser's own text of a record lacks all but the first byte of a separator or a trimmed space, so this cuts it from the file. */
async function* withWholeText(path: string, dialect: CsvDialect): AsyncGenerator<RawRecord> {
  let [unread, start] = [Buffer.alloc(0), 0];
  async function* keeping(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      unread = Buffer.concat([unread, chunk]);
      yield chunk;
    }
  }
  const records = pipeline(
    createReadStream(path),
    keeping,
    parse({ ...optionsOf(dialect), info: true }),
    () => undefined,
  );
  for await (const { record, info } of records as AsyncIterable<{ record: string[]; info: Info }>) {
    const raw = unread.toString("utf8", 0, info.bytes - start);
    yield { record, raw: start === 0 ? raw.replace(/^\uFEFF/, "") : raw };
    [unread, start] = [unread.subarray(info.bytes - start), info.bytes];
  }
}

const parsed = (path: string, dialect: CsvDialect): AsyncIterable<RawRecord> =>
  dialect.isSpaced || Buffer.byteLength(dialect.delimiter) > 1
    ? withWholeText(path, dialect)
    : pipeline(createReadStream(path), parse({ ...optionsOf(dialect), raw: true }), () => undefined);

/** Only a parser that trims sees a quote after a space. It finds where each record ends, and the usual one its cells. */
async function* pastSpaces(path: string, dialect: CsvDialect, skipped: number): AsyncGenerator<RawRecord> {
  const options = { ...parserOptions(dialect), to: 1, skip_records_with_error: true };
  let count = 0;
  for await (const { raw, record } of parsed(path, { ...dialect, isSpaced: true })) {
    if (++count <= skipped) continue;
    const untrimmed = /[^\S\r\n]/.test(raw) ? parseText(raw, options)[0] : record;
    yield { raw, record: cellsOf({ raw, record: untrimmed ?? record }, dialect) };
  }
}

/** The record, if it has a quoted cell of several lines after a space, rather than a stray quote. */
async function wholeRecord(records: AsyncGenerator<RawRecord>): Promise<RawRecord | undefined> {
  try {
    const { value, done } = await records.next();
    return !done && value.record.some(lineEndsIn) ? value : undefined;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return undefined;
  }
}

export async function* csvRecords(path: string, dialect: CsvDialect): AsyncGenerator<RawRecord> {
  let [count, mayLookAgain] = [0, !dialect.isSpaced && dialect.delimiter !== " "];
  try {
    for await (const found of parsed(path, dialect)) {
      const record = cellsOf(found, dialect);
      if (mayLookAgain && record.some((cell) => OPENS_AFTER_SPACE.test(cell))) {
        // Looking again starts from the top, so it is done once.
        mayLookAgain = false;
        const rest = pastSpaces(path, dialect, count);
        const whole = await wholeRecord(rest);
        if (whole) {
          yield whole;
          return yield* rest;
        }
        await rest.return(undefined);
      }
      count++;
      yield { raw: found.raw, record };
    }
  } catch (error) {
    // The parser reads ahead, so it may fail on such a cell's closing quote before it has given the cell.
    if (!(error instanceof CsvError) || !mayLookAgain) throw error;
    yield* pastSpaces(path, dialect, count);
  }
}
