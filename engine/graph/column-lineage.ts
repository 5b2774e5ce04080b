// Which node made a column.
import { namesOf } from "../plan/column-names.ts";
import { type InputColumn, sourceColumnOf } from "../plan/step-traits.ts";
import type { Plan } from "../plan/steps.ts";
import type { Mention } from "../validation/report.ts";
import type { Analysis } from "./analysis.ts";
import { type CompiledOutput, planOf } from "./compiled-nodes.ts";
import { portIndex } from "./node-analysis.ts";
import type { OutputRef } from "./wiring.ts";

export interface OutputColumn {
  readonly output: CompiledOutput;
  readonly name: string;
}

/** The input column that an output column is a copy of. `mentions` are those of the output's node. */
export function copiedFrom(
  { output, name }: OutputColumn,
  mentions: readonly Mention[] = [],
): OutputColumn | undefined {
  const { feeds } = output.compiledNode;
  const feedOf = (plan: Plan): CompiledOutput | undefined => feeds.find((feed) => planOf(feed) === plan);
  for (let at: InputColumn | undefined = { input: planOf(output), name }; at; at = sourceColumnOf(at.input, at.name)) {
    const feed = feedOf(at.input);
    if (feed) return { output: feed, name: at.name };
  }
  // A node that only merges, fills or recomputes a column does not declare it.
  const isDeclared = mentions.some((each) => each.kind === "declaration" && each.name === name);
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
  const earlier = (column: OutputColumn): OutputColumn | undefined =>
    copiedFrom(column, analysis.nodes.get(column.output.compiledNode.id)?.mentions);
  let made: OutputColumn = { output: { compiledNode, port: portIndex(definition, port) }, name };
  for (let from = earlier(made); from; from = earlier(from)) made = from;
  return { node: made.output.compiledNode.id, name: made.name };
}
