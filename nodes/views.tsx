import type { z } from "zod";
import type { definitions } from "./definitions.ts";
import type { NodeView } from "./shared/view.ts";
import aggregate from "./aggregate/Form.tsx";
import analyticQuery from "./analytic-query/Form.tsx";
import check from "./check/Form.tsx";
import distinct from "./distinct/Form.tsx";
import fill from "./fill/Form.tsx";
import fillPeriods from "./fill-periods/Form.tsx";
import filter from "./filter/Form.tsx";
import formula from "./formula/Form.tsx";
import join from "./join/Form.tsx";
import limit from "./limit/Form.tsx";
import pivot from "./pivot/Form.tsx";
import rank from "./rank/Form.tsx";
import read from "./read/Form.tsx";
import readTable from "./read-table/Form.tsx";
import select from "./select/Form.tsx";
import sessionize from "./sessionize/Form.tsx";
import shift from "./shift/Form.tsx";
import sort from "./sort/Form.tsx";
import table from "./table/Form.tsx";
import union from "./union/Form.tsx";
import unpivot from "./unpivot/Form.tsx";
import window from "./window/Form.tsx";
import write from "./write/Form.tsx";
import writeTable from "./write-table/Form.tsx";

type Views = { [Type in keyof typeof definitions]: NodeView<z.infer<(typeof definitions)[Type]["settings"]>> };

/** The icon, form and help of every node type. The compiler checks that each form suits its definition. */
const views: Views = {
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
};

export function viewOf(type: unknown): NodeView<unknown> | undefined {
  return typeof type === "string" && Object.hasOwn(views, type) ? views[type as keyof Views] : undefined;
}
