import type { z } from "zod";
import type * as definitions from "./definitions.ts";
import type { NodeView } from "./shared/view.ts";
import * as listed from "./views.tsx";

type Views = { [Type in keyof typeof definitions]: NodeView<z.infer<(typeof definitions)[Type]["settings"]>> };

/** The compiler checks that every type has a form, and that it suits the definition. */
const views: Views = listed;

export function viewOf(type: unknown): NodeView<unknown> | undefined {
  return typeof type === "string" && Object.hasOwn(views, type) ? views[type as keyof Views] : undefined;
}
