import type { Change } from "../../schemas/changes.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { Project } from "../../schemas/project.ts";
import { set } from "../document/changes.ts";
import { parsePath, valueAt } from "../document/json.ts";
import { quoteColumn } from "../formula/quoting.ts";
import type { Analysis } from "./analysis.ts";
import { changeNode } from "./edits.ts";
import type { NodeAnalysis } from "./node-analysis.ts";
import { ancestorsOf, nodesById } from "./wiring.ts";

function renamedIn({ node, problems, inputs }: NodeAnalysis, old: string, name: string): Change[] {
  if (!inputs.some((columns) => columns?.some((column) => column.name === name))) return [];
  const mentions = problems.filter(({ missing }) => missing === old);
  return [...new Set(mentions.map(({ path }) => path))].map((place) => {
    const path = parsePath(place);
    const replace = (text: string, { span }: Problem): string =>
      span ? text.slice(0, span.from) + quoteColumn(name) + text.slice(span.to) : name;
    // From the right, so that the places still to come stay where they are.
    const here = mentions
      .filter((each) => each.path === place)
      .sort((a, b) => (b.span?.from ?? 0) - (a.span?.from ?? 0));
    return set(path, here.reduce(replace, String(valueAt(node, path))));
  });
}

/**
 * Makes the nodes after one use a column's new name. Each validator already says where a missing column is asked for,
 * so no node has to know of renaming. Mending one node unblocks the next.
 */
export function followRename(
  start: Project,
  id: string,
  old: string,
  name: string,
  analyse: (project: Project) => Analysis,
): Project {
  for (let project = start; ;) {
    const nodes = nodesById(project);
    const mended = [...analyse(project).nodes.values()].reduce((current, each) => {
      const changes = renamedIn(each, old, name);
      return changes.length && ancestorsOf(nodes, each.node.id).has(id)
        ? changeNode(current, each.node.id, changes)
        : current;
    }, project);
    if (mended === project) return project;
    project = mended;
  }
}
