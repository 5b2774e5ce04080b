import type { ProjectNode } from "../../schemas/project.ts";
import type { Environment } from "../validation/environment.ts";
import { type Mention, Report } from "../validation/report.ts";
import type { NodeRegistry } from "./node-definition.ts";
import { parseNode } from "./node-parsing.ts";

/** Parameters do not depend on columns, so they are found by validating without any, whatever feeds the node. */
export function parameterMentions(node: ProjectNode, environment: Environment, registry: NodeRegistry): Mention[] {
  const { definition, settings } = parseNode(node, registry);
  const report = new Report();
  if (settings)
    definition?.validate(settings, {
      ...environment,
      report,
      columns: [],
      inputs: [],
      ports: [],
      earlier: () => new Map(),
    });
  return report.mentions.filter(({ kind }) => kind === "parameter" || kind === "placeholder");
}
