import { NODE_GROUPS, type NodeDefinition, type NodeRegistry } from "../engine/graph/node-definition.ts";
import * as definitions from "./definitions.ts";

const inPaletteOrder = (a: NodeDefinition, b: NodeDefinition): number =>
  NODE_GROUPS.indexOf(a.group) - NODE_GROUPS.indexOf(b.group) ||
  (b.prominence ?? 0) - (a.prominence ?? 0) ||
  a.title.localeCompare(b.title, "en");

export const registry: NodeRegistry = Object.fromEntries(
  Object.entries<NodeDefinition>(definitions).sort(([, a], [, b]) => inPaletteOrder(a, b)),
);
