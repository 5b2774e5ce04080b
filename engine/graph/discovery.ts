// Some nodes get columns from the values in their input. Analysis runs no query, so it is given those values afterwards.
import type { Change } from "../../schemas/changes.ts";
import type { Cell, DataType } from "../../schemas/column-types.ts";
import type { ProjectProblem } from "../../schemas/problem.ts";
import { fingerprint } from "../plan/fingerprint.ts";
import type { Plan } from "../plan/steps.ts";
import type { Report } from "../validation/report.ts";

export type DiscoveredRows = readonly (readonly Cell[])[];

/** A column that a node has only because of its rows. */
export interface DiscoveredColumn {
  readonly name: string;
  /** The changes to the node that would give it this column whatever the rows, where some can. */
  readonly listing?: readonly Change[];
}

/** What a node must find in its input before all its columns are known. */
export interface Discovery<Checked> {
  /** Gives few rows. */
  readonly plan: Plan;
  /** The type of the columns that it may add. */
  readonly type: DataType;
  /** What messages call the list of values that always have a column. */
  readonly listName: string;
  /** The columns of those values. */
  readonly listed: readonly string[];
  /** Pure. The rows may be an earlier plan's, until this one's arrive. */
  extend(rows: DiscoveredRows, report: Report): { checked: Checked; columns: readonly DiscoveredColumn[] };
}

/** What a discovery's plan gave. */
export interface Discovered {
  readonly fingerprint: string;
  readonly rows: DiscoveredRows;
  /** Why it gave nothing. The cause may be in an earlier node. */
  readonly failure?: readonly ProjectProblem[];
}

/** By node id, so that a node that is being edited keeps its columns until the new ones are known. */
export type Discoveries = ReadonlyMap<string, Discovered>;

/** How a node's discovery stands in an analysis. */
export interface NodeDiscovery extends Omit<Discovery<unknown>, "extend"> {
  readonly node: string;
  /** Whether the plan has yet to be run. The columns are then those of an earlier plan, if any. */
  readonly isPending: boolean;
  readonly columns: readonly DiscoveredColumn[];
}

/** An input column that an earlier node made from one of the values in its rows. */
export interface ValueColumn {
  readonly name: string;
  readonly node: string;
  /** Whether that node has it whatever the rows. */
  readonly isListed: boolean;
}

export function applyDiscovery<Checked>(
  node: string,
  { extend, ...wanted }: Discovery<Checked>,
  discovered: Discovered | undefined,
  report: Report,
): { checked?: Checked; discovery: NodeDiscovery } {
  const isPending = discovered?.fingerprint !== fingerprint(wanted.plan);
  report.problems.push(...(discovered?.failure ?? []));
  const { checked, columns = [] } = discovered && !discovered.failure ? extend(discovered.rows, report) : {};
  return { checked, discovery: { ...wanted, node, isPending, columns } };
}
