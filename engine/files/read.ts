import type { FileFormat } from "../../schemas/files.ts";
import { loadCsv } from "./csv.ts";
import { loadJson } from "./json.ts";
import type { Loaded, Loading } from "./loading.ts";
import { loadParquet } from "./parquet.ts";

const LOADERS: Record<FileFormat, (loading: Loading) => Promise<Loaded>> = {
  csv: loadCsv,
  tsv: loadCsv,
  json: loadJson,
  jsonl: loadJson,
  parquet: loadParquet,
};

export async function loadFile(loading: Loading): Promise<Loaded> {
  try {
    return await LOADERS[loading.spec.format](loading);
  } finally {
    await loading.database.drop("staged", "objects");
  }
}
