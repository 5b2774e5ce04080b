import { printProject } from "../../engine/document/project.ts";
import { openProject } from "../local-job.ts";
import { send } from "./terminal.ts";

export async function format(path: string): Promise<void> {
  await send(printProject(await openProject(path)));
}
