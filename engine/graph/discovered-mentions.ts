// A discovered column flows through later nodes, but none may name it: other rows would not bring it, and `check` cannot see it.
import type { Problem } from "../../schemas/problem.ts";
import { quote } from "../message-text.ts";
import { namesOf } from "../plan/column-names.ts";
import { type Mention, present } from "../validation/report.ts";
import { copiedFrom, type OutputColumn } from "./column-lineage.ts";
import { type CompiledOutput, planOf } from "./compiled-nodes.ts";
import type { DiscoveredColumn, NodeDiscovery, ValueColumn } from "./discovery.ts";
import type { Feeders } from "./node-analysis.ts";

interface Found {
  readonly discovery: NodeDiscovery;
  readonly column: DiscoveredColumn;
}

const discoveredBy = ({ columns }: NodeDiscovery): readonly DiscoveredColumn[] => columns;
const listedBy = ({ listed }: NodeDiscovery): DiscoveredColumn[] => listed.map((name) => ({ name }));

/** The discovery that a column of one of these feeders is there by, unless it would be there anyway. */
function discoveryBehind(start: OutputColumn, feeders: Feeders, columnsOf = discoveredBy): Found | undefined {
  let found: Found | undefined;
  const paths = [{ at: start, feeders }];
  for (const { at, feeders } of paths) {
    const { name, output } = at;
    const owner = feeders.find((each) => each?.compiledNode === output.compiledNode);
    if (!owner?.discoveries?.length) return undefined;
    const column = owner.discovery && columnsOf(owner.discovery).find((each) => each.name === name);
    if (owner.discovery && column) {
      found ??= { discovery: owner.discovery, column };
      continue;
    }
    // Inputs that are matched by name each bring the column.
    const sources = owner.definition?.renamingNode
      ? output.compiledNode.feeds.flatMap((feed) =>
          namesOf(planOf(feed).columns).includes(name) ? { output: feed, name } : [],
        )
      : present([copiedFrom(at, owner.mentions)]);
    if (sources.length === 0) return undefined;
    paths.push(...sources.map((source) => ({ at: source, feeders: owner.feeders ?? [] })));
  }
  return found;
}

/** The first input's columns that come from the values of a node that discovers. */
export function valueColumnsOf(feeders: Feeders, output: CompiledOutput | undefined): ValueColumn[] {
  if (!output || !feeders[0]?.discoveries?.length) return [];
  return planOf(output).columns.flatMap(({ name }) => {
    const added = discoveryBehind({ output, name }, feeders);
    const found = added ?? discoveryBehind({ output, name }, feeders, listedBy);
    return found ? { name, node: found.discovery.node, isListed: !added } : [];
  });
}

function problemAt({ name, path, span }: Mention, { discovery, column }: Found, isReplaced: boolean): Problem {
  const { node, listName } = discovery;
  const place = { path: path.join("."), span, severity: "error" } as const;
  if (isReplaced)
    return {
      ...place,
      message: `This would replace ${quote(name)}, which ${node} makes from a value in its rows; choose another name.`,
    };
  const cause = `${quote(name)} comes from a value that ${node} does not list, so a later node cannot count on it`;
  const message = `${cause}; add the value to the ${listName} in ${node}.`;
  if (!column.listing) return { ...place, message };
  const remedy = {
    kind: "change",
    node,
    label: `List it in ${node}`,
    gives: "the column is there even when no row has the value",
    changes: column.listing,
  } as const;
  const title = `Should ${quote(name)} always be there?`;
  return { ...place, message, question: { title, cause: `${cause}.`, answers: [], remedies: [remedy] } };
}

/** An error for each discovered column that is named. */
export function discoveredMentions(
  mentions: readonly Mention[],
  feeds: readonly CompiledOutput[],
  feeders: Feeders,
): Problem[] {
  const seen = new Set<unknown>();
  return mentions.flatMap((mention) => {
    const { kind, column, path } = mention;
    if (kind !== "column" || !column || seen.has(column)) return [];
    seen.add(column);
    const output = feeds.find((feed) => planOf(feed).columns.includes(column));
    const found = output && discoveryBehind({ output, name: column.name }, feeders);
    if (!found) return [];
    const isReplaced = mentions.some((each) => each.kind === "declaration" && String(each.path) === String(path));
    return problemAt(mention, found, isReplaced);
  });
}

/** Until the rows have been seen, a column that is missing may be one that they bring. */
export function withListingAdvice(problem: Problem, mentions: readonly Mention[], pending?: NodeDiscovery): Problem {
  const isAboutMissing = ({ kind, column, path, name }: Mention): boolean =>
    kind === "column" && !column && path.join(".") === problem.path && problem.message.includes(quote(name));
  if (!pending || !mentions.some(isAboutMissing)) return problem;
  const advice = `If ${pending.node} makes it from a value in its rows, add the value to its ${pending.listName}.`;
  return { ...problem, message: `${problem.message} ${advice}` };
}
