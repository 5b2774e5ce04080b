// Which node made a column.
import { namesOf } from "../plan/column-names.ts";
import { type InputColumn, sourceColumnOf } from "../plan/step-traits.ts";
import type { Plan } from "../plan/steps.ts";
import type { Analysis } from "./analysis.ts";
import { type CompiledOutput, planOf } from "./compiled-nodes.ts";
import { portIndex } from "./node-analysis.ts";
import type { OutputRef } from "./wiring.ts";

interface Made {
  readonly output: CompiledOutput;
  readonly name: string;
}

/** The input column that an output column is a copy of. */
function copiedFrom(analysis: Analysis, { output, name }: Made): Made | undefined {
  const { feeds, id } = output.compiledNode;
  const feedOf = (plan: Plan): CompiledOutput | undefined => feeds.find((feed) => planOf(feed) === plan);
  for (let at: InputColumn | undefined = { input: planOf(output), name }; at; at = sourceColumnOf(at.input, at.name)) {
    const feed = feedOf(at.input);
    if (feed) return { output: feed, name: at.name };
  }
  // A node that only merges, fills or recomputes a column does not declare it.
  const isDeclared = analysis.nodes
    .get(id)
    ?.mentions?.some((each) => each.kind === "declaration" && each.name === name);
  const feed = isDeclared ? undefined : feeds.find((each) => namesOf(planOf(each).columns).includes(name));
  return feed && { output: feed, name };
}

/** The node in which a column of this output first appears, and its name there. */
export function makerOf(
  analysis: Analysis,
  { node, port }: OutputRef,
  name: string,
): { node: string; name: string } | undefined {
  const { compiledNode, definition } = analysis.nodes.get(node) ?? {};
  if (!compiledNode) return undefined;
  let made: Made = { output: { compiledNode, port: portIndex(definition, port) }, name };
  for (let from = copiedFrom(analysis, made); from; from = copiedFrom(analysis, from)) made = from;
  return { node: made.output.compiledNode.id, name: made.name };
}
