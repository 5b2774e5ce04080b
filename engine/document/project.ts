import { freeze } from "immer";
import type { Json } from "../../schemas/json.ts";
import { LARGEST_PROJECT_MB, MOST_NODES } from "../../schemas/limits.ts";
import type { ProjectProblem } from "../../schemas/problem.ts";
import { envelope, FORMAT_VERSION, header, NODE_ID, type Project } from "../../schemas/project.ts";
import { Fault } from "../errors.ts";
import { counted, quote } from "../message-text.ts";
import { applyChanges, set } from "./changes.ts";
import { describeIssue } from "./schema-errors.ts";
import { parseJson, printJson, valueAt } from "./json.ts";

export const EMPTY_PROJECT: Project = freeze({ format: "mullion", version: FORMAT_VERSION, nodes: [] }, true);

export function requireSize(size: number, fileName: string): void {
  if (size > LARGEST_PROJECT_MB * 1e6)
    throw new Fault(
      `${fileName} is larger than ${LARGEST_PROJECT_MB} MB, the most for a project; keep rows in a file, and read that.`,
    );
}

/** Opens a project of any version; ask `isNewer` before changing or running it. */
export function parseProject(text: string, fileName: string): Project {
  requireSize(text.length, fileName);
  const json = parseJson(text, fileName);
  if (valueAt(json, ["format"]) !== "mullion")
    throw new Fault(`${fileName} is not a Mullion project: it lacks "format": "mullion".`);
  const nodes = valueAt(json, ["nodes"]);
  if (Array.isArray(nodes) && nodes.length > MOST_NODES)
    throw new Fault(
      `${fileName} has ${counted(nodes.length, "node")}, and ${MOST_NODES.toLocaleString("en")} is the most; split it.`,
    );
  const problems = structureProblems(json);
  if (problems.length === 0) return freeze(json as Project, true);
  requireCurrent(json as Project, fileName);
  throw new Fault(`${fileName} cannot be opened: ${Fault.of(problems).message}`, problems);
}

export function printProject(project: Project): string {
  return `${printJson(project, 2)}\n`;
}

const versionOf = (project: Project): number => header.safeParse(project).data?.version ?? 0;

export const isNewer = (project: Project): boolean => versionOf(project) > FORMAT_VERSION;

/**
 * An edit raises the version, since an older Mullion would pass over settings that it does not know. Moving nodes
 * changes the layout and nothing else.
 */
export function edited(project: Project, edit: (project: Project) => Project): Project {
  const next = edit(project);
  const isMoveOnly = Object.keys({ ...project, ...next }).every(
    (key) => key === "layout" || next[key] === project[key],
  );
  return isMoveOnly || versionOf(next) >= FORMAT_VERSION
    ? next
    : applyChanges(next, [set(["version"], FORMAT_VERSION)]);
}

export function requireCurrent(project: Project, fileName: string): Project {
  if (!isNewer(project)) return project;
  throw new Fault(
    `${fileName} needs a newer Mullion: it is format version ${String(project.version)}, and this one reads up to ${FORMAT_VERSION}.`,
  );
}

/** For a file that is about to be replaced: a broken one may be, a newer one never. */
export function refuseNewer(text: string, fileName: string): void {
  let json: Json;
  try {
    json = parseJson(text, fileName);
  } catch {
    return;
  }
  requireCurrent(json as Project, fileName);
}

function structureProblems(json: Json): ProjectProblem[] {
  const issues = [header, envelope].flatMap((schema) => schema.safeParse(json).error?.issues ?? []);
  if (issues.length === 0) return idProblems(json as Project);
  return issues.map((issue) => ({ node: null, ...describeIssue(issue, json) }));
}

function idProblems(project: Project): ProjectProblem[] {
  const seen = new Set<string>();
  return project.nodes.flatMap(({ id }): ProjectProblem[] => {
    const place = { node: id, path: "id", severity: "error" } as const;
    if (seen.has(id)) return [{ ...place, message: `Two nodes have the id ${quote(id)}.` }];
    seen.add(id);
    if (NODE_ID.test(id)) return [];
    return [{ ...place, message: `The id ${quote(id)} must be a letter followed by letters, digits, "_" or "-".` }];
  });
}
