import { buffer } from "node:stream/consumers";
import writeExcel from "write-excel-file/node";
import { ZipFile } from "yazl";
import { analyse, columnsOf, engine, faultOf, jobOf, linesOf, problemsOf, rowsOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { read } from "../support/projects.ts";

export async function contentsOf(folder, path, settings) {
  const nodes = [read(path, settings)];
  return { columns: await columnsOf(nodes, { folder }), rows: await rowsOf(nodes, { folder }) };
}

export const reading = (path, content, settings) => contentsOf(folderWith({ [path]: content }), path, settings);

export const problemsIn = (path, content, settings) =>
  problemsOf([read(path, settings)], { folder: folderWith({ [path]: content }) });

/** What follows `Cannot read "in.csv": ` in the fault that the file must give. */
export const reasonAgainst = async (path, content, settings) =>
  (await faultOf(reading(path, content, settings))).replace(`read1 path: Cannot read "${path}": `, "");

/** The header and each row as one line, with - for null. */
export const linesIn = (files, path, settings, node?) =>
  linesOf([read(path, settings)], { folder: folderWith(files), node });

export const problemsAmong = (files, path, settings) =>
  problemsOf([read(path, settings)], { folder: folderWith(files) });

export function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export const book = (sheets) => writeExcel(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

/** Loads a Read, and gives its analysis with a function from row numbers, and a port's index, to their places. */
export async function placing(folder, path, settings) {
  const nodes = [read(path, settings)];
  const node = (await analyse(nodes, { folder })).nodes.get("read1");
  const placesOf = (rows, port = 0, signal) =>
    engine.files.placesOf(node, port, rows, jobOf(nodes, { folder, signal }));
  return { nodes, node, placesOf };
}
