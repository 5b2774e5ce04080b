// Input rows that are not simply one link with its quantity.
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { quote } from "../../engine/message-text.ts";
import { allOf, type Expression, isPresent, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { aggregate, filter } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { question } from "../../engine/validation/questions.ts";
import { oddRowsWarning, rowsText } from "../shared/odd-rows.ts";
import { REPEATS } from "./labels.ts";
import type { Links } from "./links.ts";
import type { Hierarchy } from "./settings.ts";
import { memberText } from "./wording.ts";

/** Such a row may be a second line of a bill of materials, or a copy of the first. */
function repeatsQuestion({ rows, row, parent, child, isLink }: Links, quantity: Expression, of: Hierarchy): DataCheck {
  const keys = [child, parent, quantity];
  const alike = aggregate(filter(rows, allOf([isLink, isPresent(quantity)])), keys, [
    ...keys.map((value, index) => ({ name: `key${index}`, aggregate: { function: "first", value } as const })),
    { name: "first", aggregate: { function: "min", value: row } },
    { name: "last", aggregate: { function: "max", value: row } },
    { name: "count", aggregate: { function: "count", value: TRUE } },
  ]);
  return {
    severity: "warning",
    offenders: filter(alike, test("greater", ref({ name: "count", type: INTEGER }), whole(1))),
    finding: ([below, above, amount, first, last, count]) =>
      question({
        setting: "repeats",
        title: "Should a repeated row count again?",
        cause: `${memberText(below, of.type)} is under ${memberText(above, of.type)} with the same quantity, ${amount}, in ${rowsText([first, last], Number(count))}`,
        answers: [
          { value: "add", label: REPEATS.add, gives: `its quantity there is ${count} times ${amount}` },
          { value: "once", label: REPEATS.once, gives: `${amount} counts once` },
        ],
      }),
  };
}

export function oddRowChecks(links: Links, hierarchy: Hierarchy): DataCheck[] {
  const { child, quantity, isLink } = links;
  const childless = oddRowsWarning(
    links,
    test("is_null", child),
    "child",
    (rows) =>
      `${quote(hierarchy.child.name)} is null in ${rows}, so there is no link there, though a parent still counts as a member.`,
  );
  if (!quantity || !hierarchy.quantity) return [childless];
  const { name } = hierarchy.quantity;
  const unknown = oddRowsWarning(
    links,
    allOf([isLink, test("is_null", quantity)]),
    "quantity",
    (rows) => `${quote(name)} is null in ${rows}, so every product through there is null, and a sum will leave it out.`,
  );
  return [childless, unknown, ...(hierarchy.repeats ? [] : [repeatsQuestion(links, quantity, hierarchy)])];
}
