import { columnsOf, faultOf, rowsOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { read } from "../support/projects.ts";

export async function contentsOf(folder, path) {
  return { columns: await columnsOf([read(path)], { folder }), rows: await rowsOf([read(path)], { folder }) };
}

export const reading = (path, content) => contentsOf(folderWith({ [path]: content }), path);

/** What follows `Cannot read "in.csv": ` in the fault that the file must give. */
export const reasonAgainst = async (path, content) =>
  (await faultOf(reading(path, content))).replace(`read1 path: Cannot read "${path}": `, "");
