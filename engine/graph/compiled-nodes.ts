// A compiled node that can be compiled again over other inputs.
import { stepInputs } from "../plan/step-traits.ts";
import { type Plan, values } from "../plan/steps.ts";
import { topologicalOrder } from "../plan/topological-order.ts";
import { totalRowsOf } from "../plan/total-rows.ts";
import type { CompileContext, Compiled } from "./node-definition.ts";

export interface CompiledOutput {
  readonly compiledNode: CompiledNode;
  readonly port: number;
}

export interface CompiledNode {
  readonly id: string;
  readonly feeds: readonly CompiledOutput[];
  readonly compiled: Compiled;
  compile(context: CompileContext): Compiled;
}

const NO_INPUT = values([], []);

export const planOf = ({ compiledNode, port }: CompiledOutput): Plan => compiledNode.compiled.outputs[port] ?? NO_INPUT;

function contextOf(feeds: readonly CompiledOutput[]): CompileContext {
  const inputs = feeds.map(planOf);
  return {
    input: inputs[0] ?? NO_INPUT,
    inputs,
    earlier: () => earlierNodes(feeds),
    outputsOf: (earlier) => earlierNodes(feeds).find(({ id }) => id === earlier)?.compiled.outputs ?? [],
    recomputed: (earlier, change) => rebuilt(feeds, earlier, change).map(planOf)[0] ?? NO_INPUT,
    chain() {
      const nodes = [];
      for (let line = feeds; line.length === 1 && line[0]?.port === 0; line = line[0].compiledNode.feeds)
        nodes.push(line[0].compiledNode);
      return nodes;
    },
  };
}

export function compileNode(
  id: string,
  feeds: readonly CompiledOutput[],
  compile: CompiledNode["compile"],
): CompiledNode {
  return { id, feeds, compile, compiled: compile(contextOf(feeds)) };
}

/** The steps that a node adds to its inputs, each after those that it reads. */
export function ownSteps({ compiled, feeds }: CompiledNode): Plan[] {
  const inputs = feeds.map(planOf);
  // An input with its totals marked is a copy of earlier nodes' steps.
  const marked = compiled.asksAboutTotals ? inputs.flatMap((input) => totalRowsOf(input)?.marked ?? []) : [];
  const given = new Set([...inputs, ...marked]);
  return topologicalOrder(compiled.outputs, stepInputs, (step) => given.has(step));
}

/** What a node with one input would be over another. */
export const recompiled = ({ feeds, compile }: CompiledNode, input: Plan): Compiled =>
  compile({ ...contextOf(feeds), input, inputs: [input] });

/** The nodes that lead to these feeds, nearest first. */
export function earlierNodes(feeds: readonly CompiledOutput[]): CompiledNode[] {
  const found = new Set(feeds.map(({ compiledNode }) => compiledNode));
  for (const compiledNode of found) for (const feed of compiledNode.feeds) found.add(feed.compiledNode);
  return [...found];
}

const originals = new WeakMap<Plan, Plan>();

/** For an output that a later node had computed again, the one that its own node gives. Any other plan is its own. */
export const originalOf = (plan: Plan): Plan => originals.get(plan) ?? plan;

function rebuilt(feeds: readonly CompiledOutput[], id: string, change: (plan: Plan) => Plan): CompiledOutput[] {
  const done = new Map<CompiledNode, CompiledNode>();
  const renewed = (old: readonly CompiledOutput[]): CompiledOutput[] =>
    old.map(({ compiledNode, port }) => ({ compiledNode: done.get(compiledNode) ?? compiledNode, port }));
  const nodesOf = (each: readonly CompiledOutput[]): CompiledNode[] => each.map(({ compiledNode }) => compiledNode);
  for (const compiledNode of topologicalOrder(nodesOf(feeds), (each) => (each.id === id ? [] : nodesOf(each.feeds)))) {
    if (compiledNode.id !== id && !compiledNode.feeds.some((feed) => done.has(feed.compiledNode))) continue;
    const { feeds: given, compiled, compile } = compiledNode;
    // The change is part of the node, so that it lasts when a node further on rebuilds it once more.
    const changed: CompiledNode["compile"] = (context) => {
      const isAsBefore = given.every((feed, index) => planOf(feed) === context.inputs[index]);
      const [first, ...others] = (isAsBefore ? compiled : compile(context)).outputs;
      return { outputs: [change(first), ...others.map(change)] };
    };
    const copy = compileNode(compiledNode.id, renewed(given), compiledNode.id === id ? changed : compile);
    for (const [port, output] of compiled.outputs.entries())
      originals.set(copy.compiled.outputs[port] ?? output, originalOf(output));
    done.set(compiledNode, copy);
  }
  return renewed(feeds);
}
