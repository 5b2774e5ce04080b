// One formula for several columns.
import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import type { Problem } from "../../schemas/problem.ts";
import { checkFormula, type FormulaScope } from "../../engine/formula/compile.ts";
import { quote, someOf } from "../../engine/message-text.ts";
import { columnsUsed, type Expression, type NamedExpression } from "../../engine/plan/expressions.ts";
import { Report } from "../../engine/validation/report.ts";
import { ANY, checkColumns } from "../shared/columns.ts";

export const eachItem = z.object({ columns: z.array(z.string()).optional(), expression: z.string().optional() });
export type EachItem = z.infer<typeof eachItem>;

const MOST_NAMED = 3;

/** Columns that fail alike share a message. */
function reportFailures(failures: readonly (Problem & { name: string })[], report: Report): void {
  for (const message of new Set(failures.map((failure) => failure.message))) {
    const alike = failures.filter((failure) => failure.message === message);
    const names = someOf(
      alike.map(({ name }) => quote(name)),
      MOST_NAMED,
    );
    report.error(`For ${names}: ${message.charAt(0).toLowerCase()}${message.slice(1)}`, alike[0]?.span);
  }
}

/** The formula's value for each column for which it has one. */
function valuesFor(subjects: readonly Column[], formula: string | undefined, scope: FormulaScope): NamedExpression[] {
  const { report } = scope;
  // Mentions, and the mistakes that no column causes, are recorded once.
  const known = report.problems.length;
  checkFormula(formula, { ...scope, subject: null });
  if (report.problems.length > known) return [];

  const failures: (Problem & { name: string })[] = [];
  const values = subjects.flatMap((subject) => {
    const { name } = subject;
    const own = new Report();
    const value = checkFormula(formula, { ...scope, subject, making: name, report: own });
    failures.push(...own.problems.map((problem) => ({ ...problem, name })));
    for (const [part, { span }] of own.origins)
      report.produces(part, span, columnsUsed(part as Expression).includes(name) ? name : undefined);
    return value ? { name, value } : [];
  });
  reportFailures(failures, report);
  return values;
}

/** The listed columns' new values. All are computed from the columns as they were, so the list's order does not matter. */
export function checkEach({ columns: names = [], expression }: EachItem, scope: FormulaScope): NamedExpression[] {
  const { columns, broken, report } = scope;
  if (names.length === 0) report.at("columns").error("Choose at least one column.");
  const listed = new Set(checkColumns(names, columns, report.at("columns"), ANY));
  const subjects = [...listed].filter(({ name }) => !broken?.has(name));
  return valuesFor(subjects, expression, { ...scope, report: report.at("expression") });
}
