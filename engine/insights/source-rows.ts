// Finds the input rows behind a value, with the very frame that computed it.
import type { CellQuery, WindowExplanation } from "../../schemas/insights.ts";
import { Fault } from "../errors.ts";
import type { NodeAnalysis } from "../graph/node-analysis.ts";
import { listed, quote } from "../message-text.ts";
import { namesOf } from "../plan/column-names.ts";
import {
  allOf,
  ascending,
  type Expression,
  firstOf,
  isPresent,
  literal,
  ref,
  test,
  TRUE,
  whole,
} from "../plan/expressions.ts";
import {
  aggregate,
  filter,
  join,
  limit,
  type Plan,
  project,
  sort,
  withRowNumbers,
  withWindows,
} from "../plan/steps.ts";
import { INTEGER } from "../plan/type-rules.ts";
import { type FramedCall, nearestValue, ROWS_SO_FAR, WHOLE_PARTITION, type WindowCall } from "../plan/windows.ts";
import { explainFormula } from "./formula-sources.ts";
import { partitionOf, requireRow, rowAt } from "./row-lookups.ts";
import type { RowReader } from "../plan/row-reader.ts";
import { type WindowRows, windowRowsOf } from "./window-rows.ts";

/** A week is the commonest frame, so its sentence quotes every value. */
const QUOTED_VALUES = 7;
const THROUGH_TIES = { unit: "groups", from: "start", to: 0, excludeCurrent: false } as const;
/** A row's rank, and the size of its partition. */
const STANDING: readonly WindowCall[] = [
  { kind: "ranking", function: "rank" },
  { kind: "framed", function: "count", value: TRUE, frame: WHOLE_PARTITION },
];

/** Columns under these names, and a reference to each. */
function picked<Name extends string>(plan: Plan, values: Record<Name, Expression>): [Plan, Record<Name, Expression>] {
  const rows = project(
    plan,
    Object.entries<Expression>(values).map(([name, value]) => ({ name, value })),
  );
  return [
    rows,
    Object.fromEntries(rows.columns.map((column) => [column.name, ref(column)])) as Record<Name, Expression>,
  ];
}

const isPick = (call: WindowCall): boolean =>
  call.kind === "offset" || (call.kind === "framed" && ["first", "last", "nth"].includes(call.function));

/** Calls that give the first and last place of a row's sources. In window order, a frame has no holes but this row. */
function boundCalls(call: WindowCall, place: Expression): [WindowCall, WindowCall] {
  if (call.kind === "interpolated") {
    const ofValue = firstOf(INTEGER, [[isPresent(call.value), place]]);
    return [nearestValue(ofValue, "before"), nearestValue(ofValue, "after")];
  }
  if (call.kind === "smoothed")
    return boundCalls({ kind: "framed", function: "count", value: call.value, frame: ROWS_SO_FAR }, place);
  if (call.kind !== "ranking" && isPick(call)) {
    const value = call.ignoreNulls ? firstOf(INTEGER, [[isPresent(call.value), place]]) : place;
    const source = { ...call, value, fallback: undefined, minValues: undefined };
    return [source, source];
  }
  const frame = call.kind === "framed" ? { ...call.frame, excludeCurrent: false } : THROUGH_TIES;
  const bound = (name: "min" | "max"): FramedCall => ({ kind: "framed", function: name, value: place, frame });
  return [bound("min"), bound("max")];
}

/** One partition in window order, with each row's bounds. It is kept, so the next cell in it costs next to nothing. */
function partitionPlan(
  { spec, id }: WindowRows,
  own: Plan,
  call: WindowCall,
): [
  Plan,
  Record<"id" | "place" | "value" | "counts" | "from" | "to" | "enough" | "rank" | "size" | "second", Expression>,
] {
  const within = { partitionBy: [], orderBy: spec.orderBy };
  const [placed, [place]] = withWindows(own, within, [{ kind: "ranking", function: "row_number" }]);
  const framed = call.kind === "framed" ? call : undefined;
  const counting: WindowCall = framed?.minValues
    ? { ...framed, function: "count", minValues: undefined }
    : { kind: "ranking", function: "row_number" };
  const [bounded, [from, to, valueCount, rank = place, size = place]] = withWindows(placed, within, [
    ...boundCalls(call, place),
    counting,
    ...(call.kind === "ranking" ? STANDING : []),
  ]);
  return picked(sort(bounded, [ascending(place)]), {
    id,
    place,
    value: call.kind === "ranking" ? (spec.orderBy[0]?.value ?? TRUE) : call.value,
    counts: call.kind === "interpolated" ? isPresent(call.value) : (framed?.where ?? TRUE),
    from,
    to,
    enough: isPick(call) ? test("greater_or_equal", valueCount, whole(framed?.minValues ?? 0)) : TRUE,
    rank,
    size,
    second: framed?.with ?? TRUE,
  });
}

export async function explainCell(
  results: RowReader,
  analysis: NodeAnalysis,
  query: CellQuery,
): Promise<WindowExplanation> {
  const windowRows = windowRowsOf(analysis, query.inWindowOrder);
  const derived = windowRows.columns.find(({ name }) => name === query.column);
  const column = windowRows.shown.columns.find(({ name }) => name === query.column);
  if (!derived || !column)
    throw new Fault(
      `${analysis.node.id} computes ${listed(namesOf(windowRows.columns).map(quote))}, not ${quote(query.column)}.`,
    );
  if (!("call" in derived)) return explainFormula(results, analysis.node.id, windowRows, derived, query);
  const { call } = derived;

  const [shownPlan, onScreen] = picked(windowRows.shown, { key: windowRows.id, result: ref(column) });
  const shown = await results.reusable(shownPlan);
  const [inputRow, value = null] = await requireRow(results, analysis.node.id, shown, query.row);

  const [plan, each] = partitionPlan(windowRows, await partitionOf(results, windowRows, Number(inputRow)), call);
  const partition = await results.reusable(plan);
  const [[, place, own = null, , from = null, to = null, enough, rank, size] = []] = await results.cells(
    filter(partition, test("equal", each.id, whole(Number(inputRow)))),
  );
  const leavesOut = call.kind === "framed" && call.frame.excludeCurrent;
  const sources = filter(
    partition,
    allOf([
      test("between", each.place, literal(enough === "true" ? from : null, INTEGER), literal(to, INTEGER)),
      each.counts,
      ...(leavesOut ? [test("unequal", each.place, whole(Number(place)))] : []),
    ]),
  );

  const isPaired = call.kind === "framed" && call.with !== undefined;
  const counts = [TRUE, isPaired ? firstOf(each.value.type, [[isPresent(each.second), each.value]]) : each.value].map(
    (value, index) => ({
      name: `count${index}`,
      aggregate: { function: "count", value } as const,
    }),
  );
  const [count = 0, filled = 0] = (await rowAt(results, aggregate(sources, [], counts), 1)).map(Number);
  const [numbered, shownRow] = withRowNumbers(shown);
  const on = [{ left: each.id, right: onScreen.key }];
  const wanted = { id: each.id, shownRow, value: each.value, second: each.second };
  const listing = async (some: Plan, among: Plan, how: "left" | "inner"): Promise<WindowExplanation["sources"]> =>
    (await results.cells(picked(join(some, among, { how, on }), wanted)[0])).map(([id, row, value = null, second]) => ({
      inputRow: Number(id),
      shownRow: row ? Number(row) : null,
      value,
      ...(isPaired && { with: second }),
    }));
  // Each query takes a server a while, so none is made whose answer is known.
  const page = count ? await listing(limit(sources, query.limit, query.offset), numbered, "left") : [];
  const hasFirst = page.length === count || (!query.offset && page.length >= QUOTED_VALUES);
  const first = hasFirst
    ? page.slice(0, QUOTED_VALUES)
    : await listing(limit(sources, QUOTED_VALUES), numbered, "left");
  const { first: top = 1, last: bottom = 0 } = query.shown ?? {};
  const onScreenRows = limit(numbered, Math.max(0, bottom - top + 1), Math.max(0, top - 1));
  const lit = query.shown && page.length < count ? await listing(sources, onScreenRows, "inner") : page;
  const standing = call.kind === "ranking" && { ahead: Number(rank) - 1, partitionSize: Number(size) };
  return {
    value,
    type: column.type,
    sentence: derived.explain({ value, own, count, nulls: count - filled, first, ...standing }),
    count,
    sources: page,
    hasValues: call.kind === "ranking" ? windowRows.spec.orderBy.length > 0 : call.value.kind !== "literal",
    lit: lit.flatMap(({ shownRow }) => (shownRow !== null && shownRow >= top && shownRow <= bottom ? shownRow : [])),
  };
}
