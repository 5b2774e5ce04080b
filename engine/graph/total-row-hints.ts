// A warning, and a hint with its fix, for a node that counts total rows again and has no setting to ask for.
import { quoteColumn, quoteText } from "../formula/quoting.ts";
import { type Expression, fixedValue, isTrue, ref, test } from "../plan/expressions.ts";
import type { Plan } from "../plan/steps.ts";
import { mayHaveTotalRows, type TotalRows, totalRowsOf } from "../plan/total-rows.ts";
import { type CompiledNode, earlierNodes, ownSteps, planOf } from "./compiled-nodes.ts";
import type { DataCheck } from "./node-definition.ts";
import type { Hint } from "./node-insights.ts";
import { conditionsOf, countedAgain, makersOf, type Meeting, mixingOf, readMixing } from "./totals-again.ts";

interface Grouping extends Meeting {
  readonly rows: Plan;
}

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

export function totalRowAdvice(node: CompiledNode): { check: DataCheck; hints: Hint[] } | undefined {
  if (node.compiled.asksAboutTotals || !node.feeds.map(planOf).some(mayHaveTotalRows)) return undefined;
  const groupings = groupingsOf(node).filter(({ rows, conditions }) => conditions.length && mayHaveTotalRows(rows));
  // The fewest keys bring the most together.
  const [grouping] = groupings.toSorted((a, b) => a.keys.length - b.keys.length);
  const totals = grouping && totalRowsOf(grouping.rows);
  if (!totals) return undefined;
  const makers = (): string => makersOf(totals, earlierNodes(node.feeds));
  const ordinary = ordinaryRowsTest(totals);
  const evidence = mixingOf(totals, grouping, ordinary?.value);
  const finding: DataCheck["finding"] = () => ({
    path: "",
    message: `${countedAgain(makers())}; filter them out first, or add the totals after this node.`,
  });
  const advise: Hint["advise"] = (first) => {
    const { hasOrdinary, isMisjudged } = readMixing(first);
    if (!ordinary || !hasOrdinary || isMisjudged) return undefined;
    return {
      message: `A Filter before this node can leave out the total rows from ${makers()}.`,
      fix: {
        kind: "insertBefore",
        label: "Leave out the total rows",
        node: { type: "filter", condition: ordinary.formula },
      },
    };
  };
  return { check: { severity: "warning", offenders: evidence, finding }, hints: [{ evidence, advise }] };
}
