import type { z } from "zod";
import type { Cell, Column } from "../../schemas/column.ts";
import type { FileDescription, ReadSpec, WriteSpec } from "../../schemas/files.ts";
import type { Finding, Severity } from "../../schemas/problem.ts";
import type { TableDescription, TableSpec, TableWriteSpec } from "../../schemas/tables.ts";
import type { Plan } from "../plan/steps.ts";
import type { Environment } from "../validation/environment.ts";
import type { Derivation, Hint } from "./node-insights.ts";
import type { Parameters } from "../validation/parameters.ts";
import type { Report } from "../validation/report.ts";

export const NODE_GROUPS = ["Sources", "Windows", "Transform", "Combine", "Reshape", "Outputs"] as const;

export interface OutputPort {
  /** What follows the dot in `filter1.rest`. The first port has none. */
  readonly name?: string;
  readonly label: string;
}

export interface ValidationContext extends Environment {
  readonly report: Report;
  /** The first input's columns. */
  readonly columns: readonly Column[];
  /** Every input's columns, in port order. */
  readonly inputs: readonly (readonly Column[])[];
  /** The port that each of `inputs` is on, from 0. Some ports may be empty. */
  readonly ports: readonly number[];
  /** The columns of each node before this one, by id. */
  earlier(): ReadonlyMap<string, readonly Column[]>;
  /** What the file named by `reads` holds. */
  readonly file?: FileDescription;
  /** What the table named by `readsTable` holds. */
  readonly table?: TableDescription;
}

export interface CompileContext {
  /** The first input. */
  readonly input: Plan;
  readonly inputs: readonly Plan[];
  /** The outputs of an earlier node. */
  outputsOf(earlier: string): readonly Plan[];
  /** The first input as it would be if an earlier node's outputs were changed. */
  recomputed(earlier: string, change: (output: Plan) => Plan): Plan;
  /** The nodes that lead here in a single line, each by its first output, nearest first. */
  chain(): readonly { readonly id: string; readonly compiled: Compiled }[];
}

/** A problem that only the data can show. It arises when `offenders` has a row. */
export interface DataCheck {
  /** An error stops even a preview. A warning that is a question stops a run. */
  readonly severity: Severity;
  readonly offenders: Plan;
  /** How many rows `finding` wants to see, if more than one. */
  readonly sampleSize?: number;
  finding(first: readonly Cell[], sample: readonly (readonly Cell[])[]): Finding;
}

export interface Compiled {
  /** A plan for each output port, in port order. */
  readonly outputs: readonly [Plan, ...Plan[]];
  readonly checks?: readonly DataCheck[];
  readonly derivation?: Derivation;
  /** The rows that were set aside as bad, which a run counts. */
  readonly rejected?: Plan;
  /** The rows that the node leaves out, and the columns that decide it. */
  readonly removes?: { readonly rows: Plan; readonly by: readonly string[] };
  hints?(): readonly Hint[];
}

/**
 * Everything that the engine knows of a node type. `Settings` is a read-only view of the saved JSON in which anything
 * may be missing; `Checked` is what the validator made of it, with nothing left to doubt.
 */
export interface NodeDefinition<Settings = unknown, Checked = unknown> {
  readonly title: string;
  readonly group: (typeof NODE_GROUPS)[number];
  /** Puts it earlier in its group, where the others go by title. */
  readonly prominence?: number;
  /** One line for the palette. */
  readonly summary: string;
  /** Other words that people search for. */
  readonly keywords: readonly string[];
  /** The labels of the input ports. */
  readonly inputs: readonly string[];
  /** Whether any number of inputs may follow, and any port but one be empty. */
  readonly takesMoreInputs?: true;
  /** Whether a node without settings is complete, and so never "not set". */
  readonly worksUnset?: true;
  readonly outputs: readonly [OutputPort, ...OutputPort[]];
  /** How many of the outputs can have rows with these settings. The canvas leaves out the rest. */
  portsInUse?(settings: Settings): number;
  readonly settings: z.ZodType<Settings>;
  /** The file that the node reads or writes, named by its `path` setting. */
  reads?(settings: Settings, parameters: Parameters): ReadSpec | undefined;
  writes?(settings: Settings, parameters: Parameters): WriteSpec | undefined;
  /** The same for a table on a server. */
  readsTable?(settings: Settings): TableSpec | undefined;
  writesTable?(settings: Settings): TableWriteSpec | undefined;
  /** The settings that hold another node's id. */
  readonly nodeSettings?: readonly string[];
  /** Whether a run includes this node even when it leads to no output. */
  guardsRun?(settings: Settings): boolean;
  /** Pure. Reports every problem; what it returns is used only when none is an error. */
  validate(settings: Settings, context: ValidationContext): Checked | undefined;
  compile(checked: Checked, context: CompileContext): Compiled;
  /** A few rows that the form shows or fills itself from. The settings may be unfinished. */
  probe?(settings: Settings, inputs: readonly [Plan, ...Plan[]]): Plan | undefined;
  /** One line for the canvas. */
  describe(settings: Settings): string;
  /** The same without anything that the user typed: the only one that goes into a log. */
  describeForLog(settings: Settings): string;
}

export type NodeRegistry = Readonly<Record<string, NodeDefinition>>;

export function defineNode<Settings, Checked>(
  definition: NodeDefinition<Settings, Checked>,
): NodeDefinition<Settings, Checked> {
  return definition;
}

export function definitionOf(registry: NodeRegistry, type: unknown): NodeDefinition | undefined {
  return typeof type === "string" && Object.hasOwn(registry, type) ? registry[type] : undefined;
}

export const isWriter = (definition: NodeDefinition | undefined): boolean =>
  !!(definition?.writes ?? definition?.writesTable);

export const ONE_INPUT = ["Input"] as const;
export const ONE_OUTPUT = [{ label: "Output" }] as const;
