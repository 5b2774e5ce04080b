import { applyChanges } from "../../engine/document/changes.ts";
import { Analyser } from "../../engine/graph/analysis.ts";
import { changeNode } from "../../engine/graph/edits.ts";
import { pendingAfter, swappedNode } from "../../engine/graph/renames/pending-edits.ts";
import { updateFor } from "../../engine/graph/renames/offer.ts";
import { registry } from "../../nodes/registry.ts";

const analyser = new Analyser(registry);
export const analysed = (project) => analyser.analyse(project, new Map());

/** An edit to a node, or with a null id to the project. */
export const changing =
  (id, ...changes) =>
  (project) =>
    id ? changeNode(project, id, changes) : applyChanges(project, changes);

export const swapping = (id) => (project) => ({
  ...project,
  nodes: project.nodes.map((node) =>
    node.id === id ? swappedNode(node, registry, analysed(project).nodes.get(id).inputs) : node,
  ),
});

/** Makes the edits one by one, as the editor would, and gives what it would then offer. */
export function offerAfter(start, ...edits) {
  let [project, pending] = [start, []];
  for (const edit of edits) {
    const next = edit(project);
    [project, pending] = [next, pendingAfter(pending, analysed(project), next, registry)];
  }
  return updateFor(pending, analysed(project), registry);
}
