import type { NodeDefinition } from "../../../engine/graph/contract.ts";
import { registry } from "../../../nodes/definitions.ts";

/** Lower is better; undefined is no match. */
function distance({ title, summary, keywords, group }: NodeDefinition, search: string): number | undefined {
  const name = title.toLowerCase();
  const text = [name, summary, group, ...keywords].join(" ").toLowerCase();
  const tests = [
    name === search,
    name.startsWith(search),
    keywords.includes(search),
    keywords.some((word) => word.startsWith(search)),
    search.split(/\s+/).every((word) => text.includes(word)),
  ];
  return tests.includes(true) ? tests.indexOf(true) : undefined;
}

/** The node types that match, the likeliest first. */
export function searchNodes(typed: string): [string, NodeDefinition][] {
  const found = Object.entries(registry).flatMap((entry) => {
    const rank = distance(entry[1], typed.trim().toLowerCase());
    return rank === undefined ? [] : { entry, rank };
  });
  return found.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}
