import type { NodeRegistry } from "../engine/graph/contract.ts";
import aggregate from "./aggregate/definition.ts";
import analyticQuery from "./analytic-query/definition.ts";
import check from "./check/definition.ts";
import distinct from "./distinct/definition.ts";
import fill from "./fill/definition.ts";
import fillPeriods from "./fill-periods/definition.ts";
import filter from "./filter/definition.ts";
import formula from "./formula/definition.ts";
import join from "./join/definition.ts";
import limit from "./limit/definition.ts";
import pivot from "./pivot/definition.ts";
import rank from "./rank/definition.ts";
import read from "./read/definition.ts";
import readTable from "./read-table/definition.ts";
import select from "./select/definition.ts";
import sessionize from "./sessionize/definition.ts";
import shift from "./shift/definition.ts";
import sort from "./sort/definition.ts";
import table from "./table/definition.ts";
import union from "./union/definition.ts";
import unpivot from "./unpivot/definition.ts";
import window from "./window/definition.ts";
import write from "./write/definition.ts";
import writeTable from "./write-table/definition.ts";

/** Every node type, under its name in the file format. The palette lists them in this order. */
export const definitions = {
  read,
  "read-table": readTable,
  table,
  window,
  shift,
  rank,
  "analytic-query": analyticQuery,
  fill,
  "fill-periods": fillPeriods,
  sessionize,
  filter,
  formula,
  select,
  sort,
  distinct,
  limit,
  check,
  join,
  union,
  aggregate,
  pivot,
  unpivot,
  write,
  "write-table": writeTable,
} satisfies NodeRegistry;

export const registry: NodeRegistry = definitions;
