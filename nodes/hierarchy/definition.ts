import type { Column } from "../../schemas/column-types.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { Report } from "../../engine/validation/report.ts";
import { cycleCheck } from "./cycles.ts";
import { explainerOf } from "./explanation.ts";
import { sizeCheck } from "./limits.ts";
import { linksOf } from "./links.ts";
import { oddRowChecks } from "./odd-rows.ts";
import { pathsOf, roundingChecks } from "./paths.ts";
import { checkMembers, checkQuantity, type Hierarchy, type HierarchySettings, settings } from "./settings.ts";
import { summaryPlan } from "./summary.ts";

function check(settings: HierarchySettings, columns: readonly Column[], report: Report): Hierarchy | undefined {
  const members = checkMembers(settings, columns, report);
  const quantity =
    settings.quantity === undefined ? undefined : checkQuantity(settings.quantity, columns, report.at("quantity"));
  return members && { ...members, quantity, repeats: settings.repeats };
}

export default defineNode({
  title: "Hierarchy",
  group: "Reshape",
  summary: "List everything below each member, at any depth",
  keywords: [
    "parent child",
    "tree",
    "ancestors",
    "descendants",
    "recursive",
    "recursive cte",
    "connect by",
    "closure generator",
    "transitive closure",
    "flatten",
    "levels",
    "iterative macro",
  ],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate: (settings, { columns, report }) => check(settings, columns, report),

  compile(hierarchy, { input }) {
    const links = linksOf(input, hierarchy);
    const output = pathsOf(links);
    return {
      outputs: [output],
      checks: [
        cycleCheck(links, hierarchy),
        sizeCheck(links.members),
        ...oddRowChecks(links, hierarchy),
        ...roundingChecks(links, hierarchy),
      ],
      explainers: [explainerOf(output, links, hierarchy)],
    };
  },

  probe(settings, [input]) {
    const hierarchy = check(settings, input.columns, new Report());
    return hierarchy && summaryPlan(linksOf(input, hierarchy));
  },

  describe: ({ child = "…", parent = "…", quantity }) =>
    `${child} under ${parent}${quantity === undefined ? "" : `, multiplying ${quantity}`}`,
  describeForLog: ({ quantity }) => `List a hierarchy's paths${quantity === undefined ? "" : ", with quantities"}`,
});
