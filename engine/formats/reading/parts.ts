// Reads each file alone, up to the point where its rows can be stacked with the others'.
import { EVERY_SHEET, type FileFormat } from "../../../schemas/files.ts";
import { QueryFault } from "../../backends/query-faults.ts";
import { Fault } from "../../errors.ts";
import { fileFault, onFile } from "../../filesystem/faults.ts";
import { quote } from "../../message-text.ts";
import { textLiteral } from "../../sql/syntax.ts";
import { type Unpacked, unpacked } from "./bytes/unpacking.ts";
import { stageDelimited } from "./cells/delimited.ts";
import { stageJson } from "./json/json.ts";
import { footerOf } from "./layout/footer.ts";
import { rawGridOf } from "./layout/raw-grid.ts";
import { withoutRules } from "./layout/rules.ts";
import { labelOf, LineFault, type Loading, type SourceFile } from "./loading.ts";
import { stageParquet } from "./parquet/parquet.ts";
import { NotedLines } from "./places/row-lines.ts";
import { named } from "./stacking/naming.ts";
import type { Part } from "./stacking/stack.ts";
import { placeByNumber, type Staged, type StagedFile } from "./staging.ts";
import { decideFooter, type Foot, hasFooter } from "./verdicts/footer.ts";
import { decideIrregularRows } from "./verdicts/rows.ts";

const STAGERS: Record<FileFormat, (file: Unpacked, loading: Loading) => Promise<StagedFile | StagedFile[]>> = {
  csv: stageDelimited,
  tsv: stageDelimited,
  json: stageJson,
  jsonl: stageJson,
  parquet: stageParquet,
  // Loaded on demand, so that other formats do not wait for an XML parser.
  xlsx: async (...args) => (await import("./cells/sheet.ts")).stageWorkbook(...args),
};

interface Unfinished {
  readonly part: Part;
  readonly foot?: Foot;
}

async function withFooterEvidence(file: SourceFile, staged: StagedFile, loading: Loading): Promise<Unfinished> {
  const label = labelOf(file, loading.spec.sheet === EVERY_SHEET ? staged.sheet : undefined);
  if (!staged.grid) return { part: { ...staged, file, label } };
  const unruled = await withoutRules(staged, loading);
  return {
    part: { ...unruled.staged, file, label },
    foot: { ...unruled, ...(await footerOf(unruled, loading)), label },
  };
}

async function withoutFooter({ part, foot }: Unfinished, othersHaveFooter: boolean, loading: Loading): Promise<Staged> {
  const { database, detected } = loading;
  const { from, grid, irregular, standalone, label } = part;
  if (!foot || !grid) return part;
  const { kept, rejectsLast } = await decideFooter(foot, othersHaveFooter, loading);
  if (detected.raw === grid.raw) detected.raw = rawGridOf(grid, { tail: foot.tail, kept });
  if (rejectsLast && irregular)
    await database.run(
      `UPDATE ${from} SET ${irregular.fault} = 'is short and has no line end, so the file may be cut off' WHERE rowid = ${kept - 1}`,
    );
  const isCut = kept < part.rowCount;
  if (isCut) await database.run(`DELETE FROM ${from} WHERE rowid >= ${kept}`);
  const staged = isCut
    ? { ...part, rowCount: kept, standalone: standalone && `(FROM ${standalone} LIMIT ${kept})` }
    : part;
  await decideIrregularRows(staged, label, loading);
  return staged;
}

/** A file that cannot be read is one bad row. */
function brokenPart(file: SourceFile, error: Fault): Part {
  const fault = error.message.replace(/\.?$/, ".");
  const line = error instanceof LineFault ? error.line : undefined;
  const origin = {
    line: String(line ?? "NULL"),
    text: "NULL",
    fault: textLiteral(`The whole file is left out: ${fault}`),
  };
  return {
    file,
    label: labelOf(file),
    fault,
    from: "range(1)",
    row: "range",
    rowCount: 1,
    columns: [],
    origin,
    placeOf: placeByNumber,
    lines: NotedLines.of(line ?? 1),
  };
}

export async function partsOf(files: readonly SourceFile[], loading: Loading): Promise<Part[]> {
  const { spec, report } = loading;
  const all: Unfinished[] = [];
  for (const file of files)
    await onFile("read", file.shownAs, async () => {
      try {
        const source = await unpacked(file, loading);
        const found = [await STAGERS[source.format](source, loading)].flat();
        for (const staged of found) all.push(await withFooterEvidence(file, staged, loading));
      } catch (error) {
        const isOfFile = error instanceof Fault && !(error instanceof QueryFault && error.isShortage);
        if (!isOfFile || spec.badRows !== "reject" || files.length === 1) throw error;
        all.push({ part: brokenPart(file, error) });
      }
    });

  const broken = all.filter(({ part }) => part.fault !== undefined).map(({ part }) => part);
  if (broken[0] && broken.length === all.length) throw fileFault("read", broken[0].file.shownAs, broken[0].fault ?? "");
  for (const { file, fault } of broken) report.at("path").warn(`${quote(file.shownAs)} is left out, since ${fault}`);

  const haveFooter =
    all.length > 1 && all.some(({ foot }) => foot && spec.skipFooter && hasFooter(foot, spec.skipFooter));
  const parts: Part[] = [];
  for (const each of all) {
    const { part } = each;
    const finish = async (): Promise<Staged> => named(await withoutFooter(each, haveFooter, loading), loading);
    parts.push(part.fault ? part : { ...part, ...(await onFile("read", part.file.shownAs, finish)) });
  }
  return parts;
}
