import { printProject } from "../../engine/document/project.ts";
import { openProject } from "./project.ts";

export async function format(path: string): Promise<void> {
  process.stdout.write(printProject(await openProject(path)));
}
