import { valueAt } from "../../document/json.ts";
import { PARAMETER_NAME } from "../../validation/parameters.ts";
import type { Mention } from "../../validation/report.ts";
import type { Analysis } from "../analysis.ts";
import { changeNode } from "../edits.ts";
import type { NodeRegistry } from "../node-definition.ts";
import { parameterMentions } from "../parameter-mentions.ts";
import type { Rename } from "./pending-edits.ts";
import { rewriting } from "./rewriting.ts";
import type { Update } from "./offer.ts";

export function followParameters(edits: readonly Rename[], analysis: Analysis, registry: NodeRegistry): Update {
  let { project } = analysis;
  const declared = (project.parameters ?? []).map(({ name }) => name);
  const names = new Map<unknown, string>();
  const unfinished = edits.filter(({ path, was }) => {
    const name = valueAt(project, path);
    const isUsable =
      typeof name === "string" && PARAMETER_NAME.test(name) && declared.indexOf(name) === declared.lastIndexOf(name);
    if (isUsable) names.set(was, name);
    return !isUsable;
  });
  const renames = new Map<string, string>();
  for (const node of names.size ? project.nodes : []) {
    const found = new Map<Mention, string>();
    for (const mention of parameterMentions(node, analysis.environment, registry)) {
      const name = names.get(mention.name);
      if (name === undefined) continue;
      found.set(mention, name);
      renames.set(`$${mention.name}`, `$${name}`);
    }
    project = changeNode(project, node.id, rewriting(node, found));
  }
  return { project, renames: [...renames].map(([from, to]) => ({ from, to })), losses: [], unfinished };
}
