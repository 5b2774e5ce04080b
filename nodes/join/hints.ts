// A Join on an amount is likely a reconciliation, in which one right row should not settle several left rows.
import { set } from "../../engine/document/changes.ts";
import type { Hint } from "../../engine/graph/node-insights.ts";
import { counted } from "../../engine/message-text.ts";
import { type Expression, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { aggregate, filter, join } from "../../engine/plan/steps.ts";
import { measured } from "../shared/hints/evidence.ts";
import { type Matched, type Matching, numbered } from "./matching.ts";
import { isMoney } from "./reconciling.ts";

export function reusedRowHints({ on }: Matching, sides: Matched): Hint[] {
  const amount = on.find((pair) => isMoney(pair.left) || isMoney(pair.right));
  const { left, right, spec, numbers } = numbered(sides);
  if (!amount || spec.oneToOne || spec.condition) return [];
  // Without a time, the left rows with one key share their right rows, which need not be joined to them.
  const uses = aggregate(
    join(left, right, { ...spec, how: spec.asOf ? "inner" : "semi" }),
    spec.asOf ? [ref(numbers.right)] : spec.on.map((pair) => pair.left),
    [
      { name: "rows", aggregate: { function: "count", value: TRUE } },
      { name: "amount", aggregate: { function: "first", value: ref(amount.left) } },
    ],
  );
  const [rows, example] = uses.columns.map(ref) as [Expression, Expression];
  return [
    {
      evidence: measured(filter(uses, test("greater", rows, whole(1))), [
        { function: "sum", value: rows },
        { function: "first", value: example },
      ]),
      advise: ([count, first]) =>
        first
          ? {
              message: `${counted(Number(count), "left row")} share their right row with another, first where ${amount.left.name} is ${first}. To reconcile two lists, use each row once.`,
              fix: { kind: "change", label: "Use each row only once", changes: [set(["oneToOne"], true)] },
            }
          : undefined,
    },
  ];
}
