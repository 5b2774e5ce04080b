import type { NodeRegistry } from "../engine/graph/contract.ts";
import analyticQuery from "./analytic-query/definition.ts";
import limit from "./limit/definition.ts";
import rank from "./rank/definition.ts";
import read from "./read/definition.ts";
import select from "./select/definition.ts";
import shift from "./shift/definition.ts";
import sort from "./sort/definition.ts";
import table from "./table/definition.ts";
import window from "./window/definition.ts";
import write from "./write/definition.ts";

/** Every node type, under its name in the file format. The palette lists them in this order. */
export const definitions = {
  read,
  table,
  window,
  shift,
  rank,
  "analytic-query": analyticQuery,
  select,
  sort,
  limit,
  write,
} satisfies NodeRegistry;

export const registry: NodeRegistry = definitions;
