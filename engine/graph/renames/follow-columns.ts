// Each node is analysed twice, with the edits reverted and as it is now. Its mentions are resolved in the first, and
// rewritten to the names that the same columns have in the second. Column identities then show whether that kept
// every value.
import type { Column } from "../../../schemas/column-types.ts";
import type { Project, ProjectNode } from "../../../schemas/project.ts";
import { append, applyChanges, set } from "../../document/changes.ts";
import { valueAt } from "../../document/json.ts";
import { sourceColumnOf } from "../../plan/step-traits.ts";
import { isError, type Mention } from "../../validation/report.ts";
import type { Analysis } from "../analysis.ts";
import { freeId } from "../edits.ts";
import { analyseNode, type NodeAnalysis, portIndex } from "../node-analysis.ts";
import type { NodeRegistry } from "../node-definition.ts";
import { parseNode } from "../node-parsing.ts";
import { feedersOf, inputsOf, inRunOrder, nodesById, printRef } from "../wiring.ts";
import { differenceText, listedNames, matchColumns, namesAcrossSwap, reusedNames } from "./column-matching.ts";
import type { Loss, Update } from "./offer.ts";
import { type PendingEdit, type Rename, reverting, swappedNode } from "./pending-edits.ts";
import { rewriting } from "./rewriting.ts";
import { orPassingOn, withNames } from "./substitute-analyses.ts";

interface Versions {
  readonly before: NodeAnalysis;
  readonly after: NodeAnalysis;
}

type Feeders = readonly (Versions | undefined)[];

const inverted = (names: Iterable<readonly [string, string]>): Map<string, string> =>
  new Map([...names].map(([from, to]) => [to, from]));

/** The old and the new name of each column that the node itself names otherwise now. */
function declaredRenames(before: NodeAnalysis, after: NodeAnalysis): [string, string][] {
  const [old = [], now = []] = [before, after].map(({ mentions }) =>
    mentions?.filter(({ kind, column }) => kind === "declaration" && !column),
  );
  return old.flatMap(({ name }, index) => {
    const renamed = old.length === now.length ? now[index]?.name : undefined;
    return name && renamed && renamed !== name ? [[name, renamed]] : [];
  });
}

class Follower {
  project: Project;
  readonly renames = new Map<string, string>();
  readonly losses: Loss[] = [];
  readonly unfinished: PendingEdit[] = [];
  private readonly earlier: readonly ReadonlyMap<string, ProjectNode>[];
  private readonly versions = new Map<string, Versions>();
  /** The name that each column of a `before` has now. */
  private readonly names = new Map<Column, string>();

  constructor(
    private readonly edits: readonly PendingEdit[],
    private readonly analysis: Analysis,
    start: Project,
    private readonly registry: NodeRegistry,
  ) {
    this.project = start;
    this.earlier = edits.map(({ since }) => nodesById(since));
  }

  visit(node: ProjectNode): void {
    const feeders = inputsOf(node).map((input) => (input ? this.versions.get(input.node) : undefined));
    const edits = this.edits.filter((edit) => edit.node === node.id);
    const isAffected = edits.length > 0 || feeders.some((each) => each?.before !== each?.after);
    this.versions.set(node.id, isAffected ? this.follow(node, edits, feeders) : this.unaffected(node, feeders));
  }

  private unaffected(node: ProjectNode, feeders: Feeders): Versions {
    const known = this.analysis.nodes.get(node.id);
    const isCurrent = known?.node === node && known.state === "ready";
    const given = feeders.map((each) => each?.after);
    const after = isCurrent ? known : orPassingOn(this.analyse(node, given), given);
    return { before: after, after };
  }

  private follow(node: ProjectNode, edits: readonly PendingEdit[], given: Feeders): Versions {
    const renames = edits.filter((edit) => edit.kind === "rename");
    const isSwapped = edits.length > renames.length;
    const oldColumns = isSwapped
      ? this.analyse(
          node,
          given.map((each) => each?.before),
        ).inputs
      : [];
    const unswapped = isSwapped ? swappedNode(node, this.registry, oldColumns) : node;
    const old = applyChanges(unswapped, reverting(renames));
    const oldFeeders = (isSwapped ? given.toReversed() : given).map((each) => each?.before);
    const before = this.analyse(old, oldFeeders);

    const changes = rewriting(unswapped, this.newNames(before, unswapped, renames));
    const rewritten = applyChanges(unswapped, changes);
    const newColumns = before.inputs.map((columns) => columns?.map((each) => ({ ...each, name: this.nameOf(each) })));
    const updated =
      changes.length === 0 ? node : isSwapped ? swappedNode(rewritten, this.registry, newColumns) : rewritten;
    const followed = new Map(
      before.inputs.flatMap((columns = []) => columns.flatMap((column) => this.renamed(column))).reverse(),
    );
    const [wired, feeders] = this.withInputsAligned(
      this.withMirroredWires(updated),
      before,
      followed,
      given.map((each) => each?.after),
    );
    this.replace(node, wired);
    const after = this.analyse(wired, feeders);

    if (edits.length > 0 && !after.compiled) this.unfinished.push(...edits);
    else if (before.compiled && !after.compiled)
      this.lose(node, `would have an error: ${after.problems.find(isError)?.message}`, true);
    else if (!after.compiled && (!after.settings || given.length > 1) && this.hasReaders(node))
      this.lose(node, "has an error, so the nodes after it cannot be updated with certainty.");

    // A source's columns come from its description, which reverting its settings does not change.
    if (after.source || this.isNew(node) || !before.compiled || !after.compiled) {
      const oldNames = inverted([...followed, ...declaredRenames(before, after)]);
      return this.backdated(orPassingOn(after, feeders), () => oldNames);
    }
    const mended = rewriting(old, this.namesMendedByHand(before));
    const meant = mended.length ? this.analyse(applyChanges(old, mended), oldFeeders) : before;
    const reused = after.sink ? reusedNames(before.inputs[0] ?? [], followed) : [];
    // Whoever reads a file or a table goes by its headings, and no update reaches them.
    if (reused.length) this.lose(node, `now writes other values under ${listedNames(reused)}.`);
    const crossed =
      isSwapped && before.compiledNode && after.compiledNode
        ? namesAcrossSwap(before.compiledNode, after.compiledNode, (name) => followed.get(name) ?? name)
        : [];
    const expected = new Map([...followed, ...crossed]);
    return this.compared(meant.compiled ? meant : before, after, expected, edits.length === 0 || this.hasReaders(node));
  }

  /** The old name of each column that the user has since chosen by its new one. */
  private namesMendedByHand({ node, inputs, mentions = [] }: NodeAnalysis): Map<Mention, string> {
    return new Map(
      mentions.flatMap((mention) => {
        const { kind, column, name } = mention;
        const columns = inputs.find((each) => column && each?.includes(column));
        const meant = columns?.find((each) => each !== column && this.names.get(each) === name);
        return kind === "column" && meant && this.isWrittenSince(node.id, mention) ? [[mention, meant.name]] : [];
      }),
    );
  }

  private nameOf(column: Column): string {
    return this.names.get(column) ?? column.name;
  }

  private renamed(column: Column, name = this.nameOf(column)): [string, string][] {
    return name === column.name ? [] : [[column.name, name]];
  }

  private newNames(
    { definition, settings, inputs, mentions = [] }: NodeAnalysis,
    node: ProjectNode,
    renames: readonly Rename[],
  ): Map<Mention, string> {
    const found = new Map<Mention, string>();
    const columns = inputs.map((each) => each ?? []);
    const inFormulas = settings
      ? definition?.namesInFormulas?.(settings, columns, (each) => this.nameOf(each))
      : undefined;
    const atPaths = new Map(renames.map(({ path }) => [path.join("."), String(valueAt(node, path) ?? "")]));
    for (const mention of mentions) {
      const { kind, column, path, span } = mention;
      const own = atPaths.get(path.join("."));
      if (column && kind === "declaration") this.names.set(column, own || column.name);
      const now = span && inFormulas?.get(mention.name);
      for (const [from, to] of column && kind === "column" && own === undefined ? this.renamed(column, now) : []) {
        if (this.isWrittenSince(node.id, mention)) continue;
        found.set(mention, to);
        this.renames.set(from, to);
        if (!span) atPaths.set(path.join("."), to);
      }
    }
    return found;
  }

  /** The port that now has the rows that one of a node's had. */
  private portNow({ node, definition }: NodeAnalysis, port: number): number {
    const mirror = definition?.outputs[port]?.mirror;
    const isSwapped = this.edits.some((edit) => edit.kind === "swap" && edit.node === node.id);
    return mirror && isSwapped ? portIndex(definition, mirror) : port;
  }

  /** A wire from before a swap moves to the port that now has its rows. */
  private withMirroredWires(node: ProjectNode): ProjectNode {
    const changes = inputsOf(node).flatMap((input, index) => {
      const feeder = input && this.versions.get(input.node)?.after;
      const port = feeder?.definition?.outputs[this.portNow(feeder, portIndex(feeder.definition, input?.port))]?.name;
      if (!input || !port || port === input.port) return [];
      const [from, to] = [printRef(input), printRef({ ...input, port })];
      if (this.earlier.some((nodes) => valueAt(nodes.get(node.id), ["inputs", index]) !== from)) return [];
      this.renames.set(from, to);
      return set(["inputs", index], to);
    });
    return applyChanges(node, changes);
  }

  /** Where inputs are matched by name, a rename on one is made on the others too, by a new node before each. */
  private withInputsAligned(
    node: ProjectNode,
    before: NodeAnalysis,
    wanted: ReadonlyMap<string, string>,
    given: readonly (NodeAnalysis | undefined)[],
  ): [ProjectNode, (NodeAnalysis | undefined)[]] {
    const { definition, inputs } = before;
    let wired = node;
    const feeders = given.map((feeder, port) => {
      const input = inputsOf(node)[port];
      const columns = feeder?.compiled?.outputs[portIndex(feeder.definition, input?.port)]?.columns;
      const names = new Map(
        (inputs[port] ?? []).flatMap((column) => {
          const [has, needs] = [this.names.get(column) ?? column.name, wanted.get(column.name) ?? column.name];
          return has === needs ? [] : [[has, needs] as const];
        }),
      );
      if (!definition?.renamingNode || !input || !columns || names.size === 0) return feeder;
      const { type, ...settings } = definition.renamingNode(columns, names);
      const added = { id: freeId(this.project, type), type, inputs: [printRef(input)], ...settings };
      this.project = applyChanges(this.project, [append(["nodes"], added)]);
      wired = applyChanges(wired, [set(["inputs", port], added.id)]);
      for (const [from, to] of names) this.renames.set(from, to);
      const analysis = this.analyse(added, [feeder]);
      if (!analysis.compiled)
        this.lose(
          node,
          `has another input, in which ${listedNames([...names.keys()])} cannot take the new name.`,
          true,
        );
      return orPassingOn(analysis, [feeder]);
    });
    return [wired, feeders];
  }

  private compared(
    before: NodeAnalysis,
    after: NodeAnalysis,
    followed: ReadonlyMap<string, string>,
    matters: boolean,
  ): Versions {
    const outputs = after.compiled?.outputs ?? [];
    const matches = (before.compiled?.outputs ?? []).flatMap((output, port) => {
      const now = outputs[this.portNow(after, port)];

      return now ? matchColumns(output, now, (name) => followed.get(name) ?? name) : [];
    });
    for (const [column, name] of matches.flatMap(({ names }) => [...names])) this.names.set(column, name);
    const [lost, changed] = [matches.flatMap((each) => each.lost), matches.flatMap((each) => each.changed)];
    const hasSameRows = matches.every((each) => each.hasSameRows);
    if (!matters || (hasSameRows && lost.length + changed.length === 0)) return { before, after };

    const swaps = this.edits.filter(({ kind }) => kind === "swap").map(({ node }) => node);
    const swap = swaps.includes(after.node.id) ? "here" : swaps.length ? "earlier" : undefined;
    this.lose(after.node, differenceText({ lost, changed, hasSameRows }, swap), lost.length > 0);
    // The nodes after it are judged from here, so that only the cause is reported.
    return this.backdated(after, (port) =>
      inverted([...(matches[port]?.names ?? [])].map(([{ name }, now]) => [name, now])),
    );
  }

  /** Takes the node to have given what it does now, under the old names. */
  private backdated(after: NodeAnalysis, oldNamesOn: (port: number) => ReadonlyMap<string, string>): Versions {
    const before = withNames(after, oldNamesOn);
    for (const output of before.compiled?.outputs ?? [])
      for (const column of output.columns)
        this.names.set(column, sourceColumnOf(output, column.name)?.name ?? column.name);
    return { before, after };
  }

  private analyse(node: ProjectNode, feeders: readonly (NodeAnalysis | undefined)[]): NodeAnalysis {
    const { source, sink, description, discovered } = this.analysis.nodes.get(node.id) ?? {};
    const { environment } = this.analysis;
    return analyseNode(node, {
      parsed: parseNode(node, this.registry),
      environment,
      feeders,
      source,
      sink,
      description,
      discovered,
    });
  }

  private replace(node: ProjectNode, updated: ProjectNode): void {
    if (updated !== node)
      this.project = applyChanges(this.project, [set(["nodes", this.project.nodes.indexOf(node)], updated)]);
  }

  private isNew({ id }: ProjectNode): boolean {
    return this.earlier.some((nodes) => !nodes.has(id));
  }

  /** A name that was chosen after the edits, and resolves, already means what the user saw. */
  private isWrittenSince(id: string, { path, name }: Mention): boolean {
    const { node, mentions = [] } = this.analysis.nodes.get(id) ?? {};
    const resolves = mentions.some(
      (each) => each.kind === "column" && each.column?.name === name && String(each.path) === String(path),
    );
    return resolves && this.earlier.some((nodes) => valueAt(nodes.get(id), path) !== valueAt(node, path));
  }

  private hasReaders({ id }: ProjectNode): boolean {
    return this.project.nodes.some((node) => feedersOf(node).includes(id));
  }

  private lose({ id }: ProjectNode, message: string, isRefusal = false): void {
    // What follows a refusal is only its consequence.
    if (!this.losses.some((loss) => loss.isRefusal)) this.losses.push({ node: id, message, isRefusal });
  }
}

/** Goes on from the update that `start` has made. */
export function followColumns(
  edits: readonly PendingEdit[],
  analysis: Analysis,
  start: Update,
  registry: NodeRegistry,
): Update {
  if (edits.every(({ node }) => node === null)) return start;
  const follower = new Follower(edits, analysis, start.project, registry);
  for (const node of inRunOrder(start.project).ordered) follower.visit(node);
  return {
    project: follower.project,
    renames: [...start.renames, ...[...follower.renames].map(([from, to]) => ({ from, to }))],
    losses: follower.losses,
    unfinished: [...start.unfinished, ...follower.unfinished],
  };
}
