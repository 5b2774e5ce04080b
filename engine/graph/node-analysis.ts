import type { Column } from "../../schemas/column.ts";
import type { FileDescription, FileSpec } from "../../schemas/files.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { ProjectNode } from "../../schemas/project.ts";
import { type Plan, values } from "../plan/steps.ts";
import { counted, quote } from "../words.ts";
import type { Compiled, NodeDefinition } from "./contract.ts";
import type { NodeReading } from "./node-reading.ts";
import type { Parameters } from "./parameters.ts";
import { isError, Report } from "./report.ts";
import { inputsOf, type OutputRef } from "./wiring.ts";

/** `waiting` is for a file that has not been described yet, here or upstream. */
export type NodeState = "ready" | "unset" | "invalid" | "blocked" | "waiting";

export interface NodeAnalysis {
  readonly node: ProjectNode;
  readonly definition?: NodeDefinition;
  /** Missing for an opaque node. */
  readonly settings?: unknown;
  readonly state: NodeState;
  readonly problems: readonly Problem[];
  /** The columns on each input port, where they are known. */
  readonly inputs: readonly (readonly Column[] | undefined)[];
  /** Present when the node is ready. */
  readonly compiled?: Compiled;
  readonly reads?: FileSpec;
  readonly writes?: FileSpec;
}

/** All that a node's analysis depends on. */
export interface Surroundings {
  readonly reading: NodeReading;
  readonly parameters: Parameters;
  /** The analysis of the node on each input port; missing where there is no such node. */
  readonly feeders: readonly (NodeAnalysis | undefined)[];
  readonly reads?: FileSpec;
  readonly writes?: FileSpec;
  readonly file?: FileDescription;
  /** Why the node may not write its file. */
  readonly clash?: string;
}

const NO_INPUT = values([], []);

export function portIndex(definition: NodeDefinition | undefined, port: string | undefined): number {
  return definition?.outputs.findIndex(({ name }) => name === port) ?? -1;
}

export function analyseNode(node: ProjectNode, surroundings: Surroundings): NodeAnalysis {
  const { reading, parameters, feeders, reads, writes, file, clash } = surroundings;
  const { definition, settings } = reading;
  const known = { node, definition, settings, reads, writes };
  if (!definition || !settings) return { ...known, state: "invalid", problems: reading.problems, inputs: [] };

  const wiring = new Report();
  const plans = inputPlans(definition, inputsOf(node), feeders, wiring);
  const inputs = plans.map((plan) => plan?.columns);
  const stalled = feeders.filter((feeder) => feeder && feeder.state !== "ready");
  const waiting = stalled.every((feeder) => feeder?.state === "waiting");
  if (stalled.length || (reads && !file))
    return { ...known, inputs, state: waiting ? "waiting" : "blocked", problems: [] };

  const report = new Report();
  const connected = plans.filter((plan) => plan !== undefined);
  const columns = connected.map((plan) => plan.columns);
  const checked = wiring.problems.length
    ? undefined
    : definition.validate(settings, { report, columns: columns[0] ?? [], inputs: columns, parameters, file });
  if (clash) report.at("path").error(clash);

  const problems = [...wiring.problems, ...merged(report.problems, reading.problems)];
  if (problems.some(isError) || checked === undefined) {
    if (!reading.blank) return { ...known, inputs, state: "invalid", problems };
    return { ...known, inputs, state: "unset", problems: reading.problems };
  }
  const compiled = definition.compile(checked, { input: connected[0] ?? NO_INPUT, inputs: connected });
  return { ...known, inputs, state: "ready", problems, compiled };
}

function inputPlans(
  definition: NodeDefinition,
  refs: readonly (OutputRef | null)[],
  feeders: Surroundings["feeders"],
  report: Report,
): (Plan | undefined)[] {
  const labels = definition.inputs;
  if (refs.slice(labels.length).some(Boolean))
    report
      .at("inputs")
      .error(`${definition.title} takes ${labels.length ? counted(labels.length, "input") : "no input"}.`);
  return labels.map((label, index) => {
    const [ref, feeder, place] = [refs[index], feeders[index], report.at("inputs", index)];
    if (!ref) return place.error(`Connect a node to the ${quote(label)} port.`);
    if (!feeder) return place.error(`There is no node ${quote(ref.node)} to take rows from.`);
    const port = portIndex(feeder.definition, ref.port);
    if (port < 0) return place.error(`${quote(ref.node)} has no output called ${quote(ref.port ?? "")}.`);
    return feeder.compiled?.outputs[port];
  });
}

/** A choice that could not be read looks unmade to the validator; the reading's message is the one that helps. */
function merged(validated: readonly Problem[], read: readonly Problem[]): Problem[] {
  const replaced = validated.map((problem) => read.find(({ path }) => path === problem.path) ?? problem);
  return [...new Set([...replaced, ...read])];
}
