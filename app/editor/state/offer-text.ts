// Words the offer that follows a rename or a swap.
import { labelOf } from "../../../engine/graph/analysis-lookups.ts";
import type { Analysis } from "../../../engine/graph/analysis.ts";
import type { Loss, Update } from "../../../engine/graph/renames/offer.ts";
import { counted, listed, quote } from "../../../engine/message-text.ts";
import { nodeMessage } from "./messages.ts";

const MOST_LISTED = 4;

export function offerSentences({ renames, losses, project }: Update, analysis: Analysis): string[] {
  function sentenceOf({ node: id, message }: Loss): string {
    const node = analysis.nodes.get(id);
    return `${node ? `${labelOf(node)} (${id})` : id} ${nodeMessage(node?.node, message)}`;
  }
  const refusal = losses.find(({ isRefusal }) => isRefusal);
  if (refusal)
    return ["Later nodes cannot be kept as they were.", sentenceOf(refusal), "Undo the change, or mend them by hand."];

  const pairs = renames.slice(0, MOST_LISTED).map(({ from, to }) => `${quote(from)} is now ${quote(to)}`);
  if (renames.length > MOST_LISTED)
    pairs.push(counted(renames.length - MOST_LISTED, "other name has changed", "other names have changed"));
  const added = project.nodes.length - analysis.project.nodes.length;
  return [
    ...(pairs.length > 0 ? [`Later nodes still use old names: ${listed(pairs)}.`] : []),
    ...(added > 0 ? [`Updating adds ${counted(added, "node")}, so that every input has the same names.`] : []),
    ...losses.map(sentenceOf),
  ];
}
