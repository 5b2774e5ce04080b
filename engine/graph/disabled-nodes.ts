// A disabled node keeps its settings and its wires, and passes its first input on.
import type { Project, ProjectNode } from "../../schemas/project.ts";
import { values } from "../plan/steps.ts";
import { type CompiledNode, type CompiledOutput, compileNode, planOf } from "./compiled-nodes.ts";
import type { Compiled } from "./node-definition.ts";
import { feedersOf } from "./wiring.ts";

export const isDisabled = ({ disabled }: ProjectNode): boolean => disabled === true;

export const disabledIds = ({ nodes }: Project): string[] => nodes.filter(isDisabled).map(({ id }) => id);

/** The nodes whose rows this one uses. */
export const usedFeedersOf = (node: ProjectNode): string[] =>
  feedersOf(node).slice(0, isDisabled(node) ? 1 : undefined);

/** The empty ports keep the columns that they have in `enabled`, where it compiles, so the nodes after them stay valid. */
export function passingOn(id: string, feed: CompiledOutput, portCount: number, enabled?: Compiled): CompiledNode {
  const empty = Array.from({ length: portCount - 1 }, (_, index) =>
    values((enabled?.outputs[index + 1] ?? planOf(feed)).columns, []),
  );
  return compileNode(id, [feed], ({ input }) => ({ outputs: [input, ...empty] }));
}
