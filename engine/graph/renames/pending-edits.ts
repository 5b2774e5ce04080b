// The edits that later nodes have yet to follow. Each can be reverted, which shows what those nodes meant before it.
import type { Change } from "../../../schemas/changes.ts";
import type { Json, Path } from "../../../schemas/json.ts";
import type { Project, ProjectNode } from "../../../schemas/project.ts";
import { applyChanges, set } from "../../document/changes.ts";
import { printJson, valueAt } from "../../document/json.ts";
import type { Analysis } from "../analysis.ts";
import type { NodeAnalysis } from "../node-analysis.ts";
import type { NodeRegistry } from "../node-definition.ts";
import { parseNode } from "../node-parsing.ts";
import { inputsOf, nodesById, printRef } from "../wiring.ts";

interface Edit {
  /** The project before it, which tells the settings that have been written since. */
  readonly since: Project;
}

export interface Rename extends Edit {
  readonly kind: "rename";
  /** Null for a parameter. */
  readonly node: string | null;
  /** The setting that holds the name. */
  readonly path: Path;
  readonly was: Json | undefined;
}

export type PendingEdit = Rename | (Edit & { readonly kind: "swap"; readonly node: string });

/** Where a setting is after an edit, which may have moved or removed the list item that it is in. */
function pathAfter(before: unknown, after: unknown, [key, ...rest]: Path): Path | undefined {
  if (key === undefined) return [];
  let moved = key;
  if (Array.isArray(before)) {
    if (!Array.isArray(after)) return undefined;
    // An edit shares the items that it leaves alone.
    const item: unknown = before[Number(key)];
    if (after[Number(key)] !== item && after.includes(item)) moved = after.indexOf(item);
    else if (after.length !== before.length && !after.includes(item)) return undefined;
  }
  const inner = pathAfter(valueAt(before as Json, [key]), valueAt(after as Json, [moved]), rest);
  return inner && [moved, ...inner];
}

/** `columns` are those on its input ports. */
export function swappedNode(
  node: ProjectNode,
  registry: NodeRegistry,
  columns: NodeAnalysis["inputs"] = [],
): ProjectNode {
  const { definition, settings } = parseNode(node, registry);
  const inputs = inputsOf(node).map((input) => input && printRef(input));
  const known = columns.map((each) => each ?? []);
  return applyChanges(node, (settings ? definition?.swapInputs?.(settings, inputs, known) : undefined) ?? []);
}

function isSwap({ node: before, inputs }: NodeAnalysis, after: ProjectNode, registry: NodeRegistry): boolean {
  const swapped = swappedNode(before, registry, inputs);
  const meaning = (node: ProjectNode): string =>
    printJson([node.inputs ?? null, parseNode(node, registry).settings as Json]);
  const wires = (node: ProjectNode): string => printJson(node.inputs ?? null);
  // Swapping only the wires is a change of settings and then a swap, and later nodes must follow the second.
  const differing = wires(before) === wires(after) ? meaning : wires;
  return swapped !== before && differing(swapped) === differing(after) && differing(before) !== differing(after);
}

export const reverting = (renames: readonly Rename[]): Change[] => renames.map(({ path, was }) => set(path, was));

/** What is pending once the analysed project has been edited into `project`. A name typed in steps is one rename. */
export function pendingAfter(
  pending: readonly PendingEdit[],
  before: Analysis,
  project: Project,
  registry: NodeRegistry,
): PendingEdit[] {
  const [nodes, since] = [nodesById(project), before.project];
  const owners = [
    {
      node: null,
      old: before.project,
      now: project,
      paths: (before.project.parameters ?? []).map((_, index): Path => ["parameters", index, "name"]),
    },
    ...[...before.nodes.values()].map(({ node, mentions = [] }) => ({
      node: node.id,
      old: node,
      now: nodes.get(node.id),
      paths: mentions.flatMap(({ kind, path }) => (kind === "declaration" ? [path] : [])),
    })),
  ];
  return owners.flatMap(({ node, old, now, paths }): PendingEdit[] => {
    const own = pending.filter((edit) => edit.node === node);
    if (!now || now === old) return now ? own : [];
    const renames = new Map<string, Rename>();
    const fresh = paths.map((path): Rename => ({ kind: "rename", node, path, was: valueAt(old, path), since }));
    // A pending rename comes last, so that its first name is the one that is kept.
    for (const rename of [...fresh, ...own.filter((edit) => edit.kind === "rename")]) {
      const path = pathAfter(old, now, rename.path);
      if (path) renames.set(path.join("."), { ...rename, path });
    }
    const changed = [...renames.values()].filter(({ path, was }) => valueAt(now, path) !== was);
    if (node === null) return changed;
    const swaps = own.filter(({ kind }) => kind === "swap");
    if (!isSwap(before.nodes.get(node) as NodeAnalysis, now as ProjectNode, registry)) return [...changed, ...swaps];
    return swaps.length ? changed : [...changed, { kind: "swap", node, since }];
  });
}
