import { parseProject, printProject } from "../../engine/document/project.ts";
import { definitionOf } from "../../engine/graph/node-definition.ts";
import { registry } from "../../nodes/registry.ts";

/** A Table node: `table({ day: "date" }, [["2025-03-01"]])`. */
export const table = (types, rows = []) => ({
  type: "table",
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
  rows,
});

/** A Table node with the one column `x`. */
export const column = (type, values) =>
  table(
    { x: type },
    values.map((value) => [value]),
  );

/** The same Table node without its rows. */
export const emptied = (node) => ({ ...node, rows: [] });

/** Gives a table a list column, `all`, that collects one of its columns. */
export const listing = (name) => ({
  type: "window",
  aggregations: [{ name: "all", function: "collect", column: name }],
});

export const read = (path, settings) => ({ type: "read", path, ...settings });
export const write = (path, settings) => ({ type: "write", path, ...settings });

/** A project's text. Unless a node says otherwise, its id is like `window1`, and the node before it is its input. */
export function projectText(nodes, more = {}) {
  const wired = [];
  for (const node of nodes) {
    const id = node.type + (wired.filter(({ type }) => type === node.type).length + 1);
    const isFed = wired.length > 0 && definitionOf(registry, node.type)?.inputs.length !== 0;
    wired.push({ id, ...(isFed && { inputs: [wired.at(-1).id] }), ...node });
  }
  return printProject({ format: "mullion", version: 1, ...more, nodes: wired });
}

export const projectOf = (nodes, more) => parseProject(projectText(nodes, more), "test.mullion.json");

/** A node's line for the canvas, and its line for the log. */
export function descriptionsOf(node) {
  const definition = registry[node.type];
  const settings = definition.settings.parse(node);
  return [definition.describe(settings), definition.describeForLog(settings)];
}
