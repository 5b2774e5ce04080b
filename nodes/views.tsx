import type { z } from "zod";
import type { definitions } from "./definitions.ts";
import type { NodeView } from "./shared/view.ts";
import analyticQuery from "./analytic-query/Form.tsx";
import limit from "./limit/Form.tsx";
import rank from "./rank/Form.tsx";
import read from "./read/Form.tsx";
import select from "./select/Form.tsx";
import shift from "./shift/Form.tsx";
import sort from "./sort/Form.tsx";
import table from "./table/Form.tsx";
import window from "./window/Form.tsx";
import write from "./write/Form.tsx";

type Views = { [Type in keyof typeof definitions]: NodeView<z.infer<(typeof definitions)[Type]["settings"]>> };

/** The icon, form and help of every node type. The compiler checks that each form suits its definition. */
const views: Views = {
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
};

export function viewOf(type: unknown): NodeView<unknown> | undefined {
  return typeof type === "string" && Object.hasOwn(views, type) ? views[type as keyof Views] : undefined;
}
