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
import { WHOLE_PARTITION, type WindowCall } from "../plan/windows.ts";
import { explainFormula } from "./formula-sources.ts";
import { partitionOf, requireRow, rowAt } from "./row-lookups.ts";
import { sourceBounds } from "./source-bounds.ts";
import type { RowReader } from "../plan/row-reader.ts";
import { type WindowRows, windowRowsOf } from "./window-rows.ts";

/** A week is the commonest frame, so its sentence quotes every value. */
export const QUOTED_VALUES = 7;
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

/** One partition in window order, with each row's bounds. It is kept, so the next cell in it costs next to nothing. */
function partitionPlan(
  { spec, id }: WindowRows,
  own: Plan,
  call: WindowCall,
): [Plan, Record<"id" | "place" | "value" | "counts" | "from" | "to" | "rank" | "size" | "second", Expression>] {
  const within = { partitionBy: [], orderBy: spec.orderBy };
  const [placed, [place]] = withWindows(own, within, [{ kind: "ranking", function: "row_number" }]);
  const { rows, from, to, counts } = sourceBounds(placed, within, place, call);
  const [bounded, [rank = place, size = place]] =
    call.kind === "ranking" ? withWindows(rows, within, STANDING) : [rows, []];
  return picked(sort(bounded, [ascending(place)]), {
    id,
    place,
    value: call.kind === "ranking" ? (spec.orderBy[0]?.value ?? TRUE) : call.value,
    counts,
    from,
    to,
    rank,
    size,
    second: (call.kind === "framed" && call.with) || TRUE,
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
  const [[, place, own = null, , from = null, to = null, rank, size] = []] = await results.cells(
    filter(partition, test("equal", each.id, whole(Number(inputRow)))),
  );
  const leavesOut = call.kind === "framed" && call.frame.excludeCurrent;
  const sources = filter(
    partition,
    allOf([
      test("between", each.place, literal(from, INTEGER), literal(to, INTEGER)),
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
    lit: lit.flatMap(({ shownRow }) => (shownRow !== null && shownRow >= top && shownRow <= bottom ? shownRow : [])),
  };
}
