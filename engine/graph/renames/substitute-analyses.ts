// Analyses that stand in for a node's own, so that the nodes after it can be validated as if it gave other columns.
import { ref } from "../../plan/expressions.ts";
import { type Plan, project } from "../../plan/steps.ts";
import { type CompiledNode, type CompiledOutput, compileNode } from "../compiled-nodes.ts";
import { type NodeAnalysis, portIndex } from "../node-analysis.ts";
import { inputsOf } from "../wiring.ts";

function compiledAs(
  analysis: NodeAnalysis,
  feeds: readonly CompiledOutput[],
  compile: CompiledNode["compile"],
): NodeAnalysis {
  const compiledNode = compileNode(analysis.node.id, feeds, compile);
  return { ...analysis, state: "ready", compiledNode, compiled: compiledNode.compiled };
}

/** A node that is not ready is taken to pass its first input on, so that a rename does not stop at it. */
export function orPassingOn(analysis: NodeAnalysis, feeders: readonly (NodeAnalysis | undefined)[]): NodeAnalysis {
  if (analysis.compiledNode) return analysis;
  const feeds = inputsOf(analysis.node).flatMap((input, port) => {
    const { compiledNode, definition } = feeders[port] ?? {};
    return input && compiledNode ? { compiledNode, port: portIndex(definition, input.port) } : [];
  });
  const others = analysis.definition?.outputs.slice(1) ?? [];
  return compiledAs(analysis, feeds, ({ input }) => ({ outputs: [input, ...others.map(() => input)] }));
}

/** The same values under other names. `namesOn` gives each output's, by the name that it has. */
export function withNames(
  analysis: NodeAnalysis,
  namesOn: (port: number) => ReadonlyMap<string, string>,
): NodeAnalysis {
  const { compiledNode } = analysis;
  if (!compiledNode) return analysis;
  function renamed(output: Plan, port: number): Plan {
    const names = namesOn(port);
    const taken = new Set(output.columns.flatMap(({ name }) => names.get(name) ?? []));
    const values = output.columns.flatMap((column) => {
      const name = names.get(column.name) ?? (taken.has(column.name) ? undefined : column.name);
      return name === undefined ? [] : { name, value: ref(column) };
    });
    return project(output, values);
  }
  return compiledAs(analysis, compiledNode.feeds, (context) => {
    const [first, ...others] = compiledNode.compile(context).outputs;
    return { outputs: [renamed(first, 0), ...others.map((output, index) => renamed(output, index + 1))] };
  });
}
