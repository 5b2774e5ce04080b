import { stat } from "node:fs/promises";
import type { FileDescription, FileSpec } from "../../schemas/files.ts";
import type { Database } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { onFile, requireOrdinaryFile } from "../files/faults.ts";
import type { Locate } from "../files/locations.ts";
import { loadFile } from "../files/read.ts";
import { digest } from "../plan/fingerprint.ts";
import { Shelf } from "./shelf.ts";

const KEPT_FILES = 32;

/** Loads files into the database, once for each state of a file and way of reading it. */
export class Sources {
  readonly shelf: Shelf<FileDescription>;

  constructor(private readonly database: Database) {
    this.shelf = new Shelf(database, KEPT_FILES);
  }

  async describe(spec: FileSpec, locate: Locate): Promise<FileDescription> {
    try {
      return await onFile("read", spec.path, async () => this.load(spec, await locate(spec.path)));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { problems: [{ path: "path", severity: "error", message: error.message }] };
    }
  }

  private async load(spec: FileSpec, path: string): Promise<FileDescription> {
    const file = await stat(path);
    requireOrdinaryFile(file);
    const table = `file_${digest([{ ...spec, path }, file.size, file.mtimeMs, file.ctimeMs])}`;
    return this.shelf.obtain(table, async () => {
      const loaded = await loadFile({ database: this.database, spec, path, table });
      return { loaded: { table, ...loaded }, problems: [] };
    });
  }
}
