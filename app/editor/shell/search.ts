import type { NodeDefinition } from "../../../engine/graph/node-definition.ts";
import { registry } from "../../../nodes/registry.ts";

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
  // The number in "top 3" or "7 day average" is a setting, not a name.
  const search = typed
    .toLowerCase()
    .replace(/\b\d+\b-?/g, "")
    .trim();
  const found = Object.entries(registry).flatMap((entry) => {
    const rank = distance(entry[1], search);
    return rank === undefined ? [] : { entry, rank };
  });
  // On a tie, a node with inputs ranks above a source: "lookup" more often means Join than Table.
  const isSource = ([, { inputs }]: [string, NodeDefinition]): number => Number(search !== "" && inputs.length === 0);
  return found.sort((a, b) => a.rank - b.rank || isSource(a.entry) - isSource(b.entry)).map(({ entry }) => entry);
}
