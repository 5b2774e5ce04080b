// A compiled node that can be compiled again over other inputs.
import { type Plan, values } from "../plan/steps.ts";
import { inputsFirst } from "../plan/topological-order.ts";
import type { CompileContext, Compiled } from "./node-definition.ts";

export interface Feed {
  readonly stage: Stage;
  readonly port: number;
}

export interface Stage {
  readonly id: string;
  readonly feeds: readonly Feed[];
  readonly compiled: Compiled;
  compile(context: CompileContext): Compiled;
}

const NO_INPUT = values([], []);

export const planOf = ({ stage, port }: Feed): Plan => stage.compiled.outputs[port] ?? NO_INPUT;

function contextOf(feeds: readonly Feed[]): CompileContext {
  const inputs = feeds.map(planOf);
  return {
    input: inputs[0] ?? NO_INPUT,
    inputs,
    outputsOf: (earlier) => earlierStages(feeds).find(({ id }) => id === earlier)?.compiled.outputs ?? [],
    recomputed: (earlier, change) => rebuilt(feeds, earlier, change).map(planOf)[0] ?? NO_INPUT,
    chain() {
      const stages = [];
      for (let line = feeds; line.length === 1 && line[0]?.port === 0; line = line[0].stage.feeds)
        stages.push(line[0].stage);
      return stages;
    },
  };
}

export function compileStage(id: string, feeds: readonly Feed[], compile: Stage["compile"]): Stage {
  return { id, feeds, compile, compiled: compile(contextOf(feeds)) };
}

/** What a node with one input would be over another. */
export const recompiled = ({ feeds, compile }: Stage, input: Plan): Compiled =>
  compile({ ...contextOf(feeds), input, inputs: [input] });

/** The stages that lead to these feeds, nearest first. */
export function earlierStages(feeds: readonly Feed[]): Stage[] {
  const found = new Set(feeds.map(({ stage }) => stage));
  for (const stage of found) for (const feed of stage.feeds) found.add(feed.stage);
  return [...found];
}

function rebuilt(feeds: readonly Feed[], id: string, change: (plan: Plan) => Plan): Feed[] {
  const done = new Map<Stage, Stage>();
  const renewed = (old: readonly Feed[]): Feed[] =>
    old.map(({ stage, port }) => ({ stage: done.get(stage) ?? stage, port }));
  const stagesOf = (each: readonly Feed[]): Stage[] => each.map(({ stage }) => stage);
  for (const stage of inputsFirst(stagesOf(feeds), (each) => (each.id === id ? [] : stagesOf(each.feeds)))) {
    // The change is part of the stage, so that it lasts when a node further on rebuilds it once more.
    const changed: Stage["compile"] = (context) => {
      const [first, ...others] = stage.compile(context).outputs;
      return { outputs: [change(first), ...others.map(change)] };
    };
    if (stage.id === id || stage.feeds.some((feed) => done.has(feed.stage)))
      done.set(stage, compileStage(stage.id, renewed(stage.feeds), stage.id === id ? changed : stage.compile));
  }
  return renewed(feeds);
}
