import { realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Project } from "../../schemas/project.ts";
import { parseProject, requireCurrent } from "../../engine/document/project.ts";
import { Connections, CONNECTIONS_FILE } from "../../engine/files/connections.ts";
import { locateFrom } from "../../engine/files/locations.ts";
import { readProjectText } from "../../engine/files/project-file.ts";
import { Engine } from "../../engine/run/engine.ts";
import type { Job } from "../../engine/run/job.ts";
import { quote, suggestion } from "../../engine/words.ts";
import { registry } from "../../nodes/definitions.ts";
import { showProgress } from "./progress.ts";
import { beforeStopping } from "./stopping.ts";
import { UsageFault } from "./terminal.ts";

export interface JobOptions {
  readonly memory?: string;
  readonly param?: ReadonlyMap<string, string>;
}

export async function openProject(path: string): Promise<Project> {
  return requireCurrent(parseProject(await readProjectText(path, path), path), path);
}

/** The command line is not confined: a project runs with the user's own rights, as a script does. */
export async function withJob<T>(
  path: string,
  { param, memory }: JobOptions,
  work: (engine: Engine, job: Job) => Promise<T>,
): Promise<T> {
  const project = await openProject(path);
  const declared = (project.parameters ?? []).map(({ name }) => String(name));
  for (const name of param?.keys() ?? [])
    if (!declared.includes(name))
      throw new UsageFault(`${path} has no parameter ${quote(name)}${suggestion(name, declared)}`);
  const folder = dirname(resolve(path));
  const connections = new Connections([folder, "."].map((each) => resolve(each, CONNECTIONS_FILE)));
  const stop = new AbortController();
  const job = {
    project,
    file: await realpath(path),
    locate: locateFrom(folder),
    parameters: param,
    connections,
    signal: stop.signal,
  };
  const engine = await Engine.open(registry, { memory });
  beforeStopping(() => {
    stop.abort();
    return engine.leaveServers();
  });
  const hideProgress = showProgress(() => engine.progress());
  try {
    return await work(engine, job);
  } finally {
    hideProgress();
    await engine.close();
  }
}

export function requireNodeId(path: string, { nodes }: Project, id: string): void {
  const ids = nodes.map((node) => node.id);
  if (!ids.includes(id)) throw new UsageFault(`${path} has no node ${quote(id)}${suggestion(id, ids)}`);
}
