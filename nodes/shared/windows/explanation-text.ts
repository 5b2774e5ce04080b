// The sentence that says how a value came about.
import type { Cell, DataType } from "../../../schemas/column-types.ts";
import type { ExplanationFacts } from "../../../engine/graph/node-insights.ts";
import type { FramedCall, OffsetCall, RankingCall, WindowCall } from "../../../engine/plan/windows.ts";
import { counted, listed, quote } from "../../../engine/message-text.ts";
import { FUNCTIONS } from "../functions.ts";

export function formatValue(cell: Cell, { kind }: DataType): string {
  if (cell === null) return "null";
  return kind === "text" ? quote(cell) : kind === "number" ? String(Number(Number(cell).toPrecision(10))) : cell;
}

function values({ first, count }: ExplanationFacts, type: DataType): string {
  const rest = count - first.length;
  return listed([
    ...first.map(({ value }) => formatValue(value, type)),
    ...(rest ? [`${rest.toLocaleString("en")} more`] : []),
  ]);
}

function tellAggregate(call: FramedCall, facts: ExplanationFacts, label: string): string {
  const { count, nulls } = facts;
  const { type } = call.value;
  const rows = counted(count, "row") + (call.where ? ` that ${count === 1 ? "meets" : "meet"} the condition` : "");
  if (count === 0) return call.where ? "No row of the frame meets the condition." : "The frame holds no rows.";
  if (call.value.kind === "literal" && call.function === "count" && count >= (call.minValues ?? 0))
    return `Count of ${rows}.`;
  if (count - nulls < (call.minValues ?? 0))
    return `Null, because the frame has ${counted(count - nulls, "value")} and needs ${call.minValues}.`;
  if (FUNCTIONS[call.function].hasCondition) return `The condition on ${rows}: ${values(facts, type)}.`;
  const what = call.function === "share" ? `${formatValue(facts.own, type)} over the sum` : label;
  return `${what} of ${rows}: ${values(facts, type)}${nulls ? "; nulls are skipped" : ""}.`;
}

function tellRanking({ function: name, buckets }: RankingCall, { count, value }: ExplanationFacts): string {
  if (name === "rank") {
    const before = Number(value) - 1;
    return `One more than the ${counted(before, "row")} ahead of it${count > before + 1 ? `; ${counted(count - before, "row")} tie here` : ""}.`;
  }
  const meaning = {
    dense_rank: "The different values so far",
    row_number: "Its place in window order",
    percent_rank: "The share of other rows before its ties",
    cume_dist: "The share of rows so far",
    ntile: `Bucket ${value} of ${buckets}`,
  }[name];
  return `${meaning}: ${counted(count, "row")} so far, ties included.`;
}

/** "row 3 of the input". */
export const sourceOf = ({ first: [source] }: ExplanationFacts): string | undefined =>
  source && `row ${source.inputRow.toLocaleString("en")} of the input`;

function tellPick(call: FramedCall | OffsetCall, facts: ExplanationFacts, label: string): string {
  const source = sourceOf(facts);
  if (source) return `${label}: ${values(facts, call.value.type)}, from ${source}.`;
  if (call.kind === "offset") return `There is no such row, so this is ${call.fallback ? "the default" : "null"}.`;
  return call.minValues ? "The frame has no such row, or too few values." : "The frame has no such row.";
}

export const explanationText =
  (call: WindowCall, label = "") =>
  (facts: ExplanationFacts): string => {
    if (call.kind === "ranking") return tellRanking(call, facts);
    if (call.kind === "offset")
      return tellPick(call, facts, label || FUNCTIONS[call.offset < 0 ? "lag" : "lead"].label);
    const { family, label: usual } = FUNCTIONS[call.function];
    return (family === "pick" ? tellPick : tellAggregate)(call, facts, label || usual);
  };
