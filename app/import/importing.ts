// Pure, so the editor converts a dropped file in the browser, and its credentials reach no server or workspace.
import type { Project } from "../../schemas/project.ts";
import { Fault } from "../../engine/errors.ts";
import { fileFault, utf8Text } from "../../engine/filesystem/faults.ts";
import { fromClinker } from "./clinker/pipeline.ts";
import { fromHop } from "./hop/pipeline.ts";
import { LARGEST_FILE_MB } from "./limits.ts";

export interface PipelineFile {
  readonly name: string;
  readonly size: number;
  bytes(): Promise<Uint8Array | ArrayBuffer>;
  /** The way from the file's folder to its Hop project's. */
  readonly home?: string;
}

/** The project's paths are relative to the pipeline's own folder. */
export async function importPipeline(file: PipelineFile): Promise<Project> {
  try {
    if (file.size > LARGEST_FILE_MB * 1e6) throw new Fault(`it is larger than ${LARGEST_FILE_MB} MB`);
    const text = utf8Text(await file.bytes());
    if (!text.trim()) throw new Fault("it is empty");
    const isXml = /\.(hpl|ktr)$/i.test(file.name) || text.trimStart().startsWith("<");
    return isXml ? fromHop(text, file.name, file.home ?? ".") : fromClinker(text, file.name);
  } catch (error) {
    throw error instanceof Fault ? fileFault("import", file.name, error.message) : error;
  }
}
