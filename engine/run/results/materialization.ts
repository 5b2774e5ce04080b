// Chooses the steps that are computed into tables of their own. It does no I/O.
import type { Server } from "../../../schemas/tables.ts";
import { serverOf } from "../../backends/placement.ts";
import { fingerprint } from "../../plan/fingerprint.ts";
import { takesPairsInTurn } from "../../plan/one-to-one.ts";
import { depthOf } from "../../plan/recurrences.ts";
import { stepInputs, traitsOf } from "../../plan/step-traits.ts";
import type { Plan, Step } from "../../plan/steps.ts";
import { topologicalOrder } from "../../plan/topological-order.ts";
import { stepsOf } from "../../plan/traversal.ts";
import { usedColumns } from "../../plan/used-columns.ts";
import { hasWideList } from "../../plan/collected-lists.ts";

/** In steps, of which a projection counts for little. The time to plan a query grows much faster than its length. */
const LONGEST_QUERY = 24;
const weightOf = ({ kind }: Plan): number => (kind === "project" ? 0.1 : 1);

/** The fingerprints of the costly steps that several of these statements would each compute in DuckDB. */
export function sharedSteps(statements: readonly Plan[]): Set<string> {
  const all = topologicalOrder(statements, stepInputs, (step) => !!serverOf(step));
  // Equal steps of different nodes are one. The first of each comes after its inputs.
  const steps = new Map<string, Plan>();
  for (const step of all) if (!steps.has(fingerprint(step))) steps.set(fingerprint(step), step);

  const readers = new Map([...steps.keys()].map((key) => [key, new Set<unknown>()]));
  statements.forEach((plan, index) => readers.get(fingerprint(plan))?.add(index));
  const shared = new Set<string>();
  for (const [key, step] of [...steps].reverse()) {
    const own = readers.get(key) ?? new Set();
    if (own.size > 1) shared.add(key);
    for (const input of stepInputs(step))
      for (const reader of own.size > 1 ? [key] : own) readers.get(fingerprint(input))?.add(reader);
  }

  const costly = new Set<string>();
  for (const [key, step] of steps) {
    const inputs = stepInputs(step).map(fingerprint);
    if (traitsOf(step).isCostly || inputs.some((input) => costly.has(input) && !shared.has(input))) costly.add(key);
  }
  return new Set([...shared].filter((key) => costly.has(key)));
}

export type Materialization =
  | { readonly reason: "server"; readonly step: Plan; readonly server: Server }
  /** Only if it proves too large for one query. */
  | { readonly reason: "batches"; readonly step: Step<"recurrence"> }
  /** Only its pairs of rows. */
  | { readonly reason: "pairs"; readonly step: Step<"join"> }
  | { readonly reason: "shared" | "length" | "links"; readonly step: Plan };

/**
 * A tally is read by several statements, and DuckDB hashes a walk's links only once if it can tell how many they are.
 * That hash does not spill, so a walk's lists are stored before a later step, such as a sort, needs the memory.
 */
function storedForLinks(step: Plan, plan: Plan): Plan[] {
  if (step.kind === "tally") return [step.input, step];
  if (step.kind !== "walk") return [];
  const used = usedColumns([plan], "some").get(step);
  const isWide = step !== plan && step.columns.some(({ name, type }) => type.kind === "list" && used?.has(name));
  return [step.start, step.links, ...(isWide ? [step] : [])];
}

/** What must be in tables before DuckDB runs the plan, each after those that it reads. */
export function materializations(
  plan: Plan,
  isStored: (step: Plan) => boolean,
  shared: ReadonlySet<string>,
): Materialization[] {
  const found: Materialization[] = [];
  const lengths = new Map<Plan, number>();
  const steps = stepsOf(plan, (step) => {
    const server = serverOf(step);
    if (server) found.push({ reason: "server", step, server });
    return !!server || isStored(step);
  });
  for (const step of steps) {
    const length = Math.max(0, ...stepInputs(step).map((input) => lengths.get(input) ?? 0)) + weightOf(step);
    if (step.kind === "recurrence" && depthOf(step) > 0) found.push({ reason: "batches", step });
    for (const each of storedForLinks(step, plan)) if (!serverOf(each)) found.push({ reason: "links", step: each });
    if (step.kind === "join" && takesPairsInTurn(step)) found.push({ reason: "pairs", step });
    if (shared.has(fingerprint(step))) found.push({ reason: "shared", step });
    else if (length > LONGEST_QUERY && step !== plan && !hasWideList(step)) found.push({ reason: "length", step });
    else lengths.set(step, length);
  }
  return found;
}
