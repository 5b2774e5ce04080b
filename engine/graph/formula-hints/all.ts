// Hints on the formulas of any node, found from the parts of its plan that they came to.
import type { ProjectNode } from "../../../schemas/project.ts";
import { valueAt } from "../../document/json.ts";
import { type CompiledNode, ownSteps } from "../compiled-nodes.ts";
import { quote } from "../../message-text.ts";
import type { Hint } from "../node-insights.ts";
import { type Expression, subexpressions } from "../../plan/expressions.ts";
import { withOperands } from "../../plan/recurrences.ts";
import { stepExpressions, stepInputs } from "../../plan/step-traits.ts";
import type { Plan } from "../../plan/steps.ts";
import type { Report } from "../../validation/report.ts";
import { midnightHints } from "./midnights.ts";
import { nearMissHints } from "./near-misses.ts";
import { overflowHints } from "./overflows.ts";
import type { Source } from "./source.ts";

/** Each hint is a query, and one formula may serve hundreds of columns. */
const MOST_SUBJECTS = 20;

/** The evidence is one column's, so it is no ground for changing the formula of the others. */
const about = (subject: string, { evidence, advise }: Hint): Hint => ({
  evidence,
  advise(row) {
    const advice = advise(row);
    return advice && { message: `For ${quote(subject)}: ${advice.message}` };
  },
});

export function formulaHints(node: ProjectNode, compiledNode: CompiledNode, origins: Report["origins"]): Hint[] {
  function sourceOf(part: Expression): Source | undefined {
    const { path, span } = origins.get(part) ?? {};
    const formula = path && valueAt(node, path);
    if (!path || !span || typeof formula !== "string") return undefined;
    return { path, span, formula, text: formula.slice(span.from, span.to) };
  }

  // A part may be computed in several steps. The first has the node's own input.
  const rowsOf = new Map<Expression, Plan>();
  for (const step of ownSteps(compiledNode)) {
    const [input, ...others] = stepInputs(step);
    if (!input || others.length) continue;
    const rows = step.kind === "recurrence" ? withOperands(step) : input;
    for (const part of stepExpressions(step).flatMap(subexpressions)) if (!rowsOf.has(part)) rowsOf.set(part, rows);
  }

  // A formula for several columns has each of its parts once for each.
  const subjectsAt = new Map<string, Set<string | undefined>>();
  return [...rowsOf].flatMap(([part, rows]) => {
    const { path, span, subject } = origins.get(part) ?? {};
    const place = JSON.stringify([path, span]);
    const subjects = subjectsAt.get(place) ?? new Set();
    if (span && (subjects.has(subject) || subjects.size >= MOST_SUBJECTS)) return [];
    subjectsAt.set(place, subjects.add(subject));
    const hints = [midnightHints, nearMissHints, overflowHints].flatMap((find) => find(part, rows, sourceOf));
    return subject ? hints.map((hint) => about(subject, hint)) : hints;
  });
}
