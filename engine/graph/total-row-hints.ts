// A function that takes in total rows along with the rows that they total, and so counts those twice.
import type { Fix } from "../../schemas/changes.ts";
import { quoteColumn, quoteText } from "../formula/quoting.ts";
import { listed, quote } from "../message-text.ts";
import { anyOf, type Expression, fixedValue, isTrue, not, ref, test, whole } from "../plan/expressions.ts";
import { aggregate, type Plan } from "../plan/steps.ts";
import { mayHaveTotalRows, type TotalRows, totalRowsOf } from "../plan/total-rows.ts";
import type { Aggregate, AggregateFunction } from "../plan/windows.ts";
import { type CompiledNode, earlierNodes, ownSteps } from "./compiled-nodes.ts";
import type { Hint } from "./node-insights.ts";

/** These take one row's value, which may well be meant to be the total's. */
const PICKS: readonly AggregateFunction[] = ["first", "last", "nth", "only"];

/** Rows that are worked on together: those with equal keys that meet one of the conditions. */
interface Grouping {
  readonly rows: Plan;
  readonly keys: readonly Expression[];
  readonly conditions: readonly (Expression | undefined)[];
}

const conditionsOf = (each: Aggregate): (Expression | undefined)[] =>
  PICKS.includes(each.function) ? [] : [each.where];

function groupingsOf(node: CompiledNode): Grouping[] {
  const { derivation } = node.compiled;
  if (derivation) {
    const conditions = derivation.columns.flatMap((column) =>
      "call" in column && column.call.kind === "framed" ? conditionsOf(column.call) : [undefined],
    );
    return [{ rows: derivation.rows, keys: derivation.spec.partitionBy, conditions }];
  }
  return ownSteps(node).flatMap((step) => {
    if (step.kind !== "aggregate") return [];
    const conditions = step.aggregates.flatMap(({ aggregate }) => conditionsOf(aggregate));
    return { rows: step.input, keys: step.groupBy, conditions };
  });
}

const measured = (rows: Plan, keys: readonly Expression[], aggregates: readonly Aggregate[]): Plan =>
  aggregate(
    rows,
    keys,
    aggregates.map((aggregate, index) => ({ name: `measure${index}`, aggregate })),
  );

/** A condition on what the rows show that may tell the ordinary ones, as a formula and as it is computed. */
function ordinaryRowsTest({ marked, kinds }: TotalRows): { formula: string; value: Expression } | undefined {
  // The first kind is the finest, so that its level is the highest that a total has.
  const [{ sign } = {}] = kinds.values();
  const column = marked.columns.find(({ name }) => name === sign?.name);
  if (!sign || !column || column.type.kind !== sign.value.type.kind) return undefined;
  const [name, given] = [quoteColumn(column.name), fixedValue(sign.value) ?? ""];
  return column.type.kind === "text"
    ? { formula: `${name} is distinct from ${quoteText(given)}`, value: test("distinct", ref(column), sign.value) }
    : { formula: `${name} > ${given}`, value: isTrue(test("greater", ref(column), sign.value)) };
}

/** One row: whether rows of different levels meet, whether any row is ordinary, and whether `passes` misjudges any. */
function evidenceOf(totals: TotalRows, { keys, conditions }: Grouping, passes: Expression | undefined): Plan {
  const { marked, spanCount } = totals;
  const isOrdinary = test("equal", spanCount, whole(0));
  const distinct = [...new Map(conditions.map((where) => [JSON.stringify(where), where])).values()];
  const groups = measured(marked, keys, [
    { function: "any", value: isOrdinary },
    { function: "any", value: test("distinct", isOrdinary, passes ?? not(isOrdinary)) },
    ...distinct.flatMap((where): Aggregate[] => [
      { function: "min", value: spanCount, where },
      { function: "max", value: spanCount, where },
    ]),
  ]);
  const [hasOrdinary, isMisjudged, ...ends] = groups.columns.map(ref) as [Expression, Expression, ...Expression[]];
  const mixes = distinct.map((_, index) => isTrue(test("less", ...ends.slice(2 * index, 2 * index + 2))));
  const found = [anyOf(mixes), hasOrdinary, isMisjudged];
  return measured(
    groups,
    [],
    found.map((value) => ({ function: "any", value })),
  );
}

export function totalRowHints(node: CompiledNode): Hint[] {
  const groupings = groupingsOf(node).filter(({ rows, conditions }) => conditions.length && mayHaveTotalRows(rows));
  // A node with totals of its own groups its rows several times. The fewest keys bring the most together.
  const [grouping] = groupings.toSorted((a, b) => a.keys.length - b.keys.length);
  const totals = grouping && totalRowsOf(grouping.rows);
  if (!totals) return [];
  const sources = [...totals.kinds.values()].map(({ source }) => source);
  const makers = earlierNodes(node.feeds).filter((each) => ownSteps(each).some((step) => sources.includes(step)));
  const ordinary = ordinaryRowsTest(totals);
  const filtering: Fix | undefined = ordinary && {
    kind: "insertBefore",
    label: "Leave out the total rows",
    node: { type: "filter", condition: ordinary.formula },
  };
  const advise: Hint["advise"] = ([isMixed, hasOrdinary, isMisjudged]) => {
    if (isMixed !== "true") return undefined;
    const fix = hasOrdinary === "true" && isMisjudged === "false" ? filtering : undefined;
    const from = listed(makers.map(({ id }) => quote(id)));
    const remedy = fix ? "" : " Filter them out first, or add the totals after this node.";
    return {
      message: `This node takes in the total rows from ${from} along with the rows that they total, so those count more than once.${remedy}`,
      fix,
    };
  };
  return [{ evidence: evidenceOf(totals, grouping, ordinary?.value), advise }];
}
