import { distance } from "fastest-levenshtein";
import type { Column } from "../../schemas/column-types.ts";
import type { Finding, Question } from "../../schemas/problem.ts";
import { listed, quote } from "../../engine/message-text.ts";
import { foldName, namesOf } from "../../engine/plan/column-names.ts";
import { commonType } from "../../engine/plan/type-rules.ts";
import { question } from "../../engine/validation/questions.ts";

export const KEEP_APART = "Keep columns that some inputs lack";

const MOST_RENAMES = 2;

function lackedBy(columns: readonly Column[], other: readonly Column[]): Column[] {
  const known = new Set(namesOf(other).map(foldName));
  return columns.filter(({ name }) => !known.has(foldName(name)));
}

/** The likeliest pairs first. The later input is the one renamed, so that the columns keep their order. */
function renames(earlier: readonly Column[], later: readonly Column[], port: number): Question["remedies"] {
  return later
    .flatMap((from) =>
      earlier.filter((to) => commonType(from.type, to.type)).map((to) => [from.name, to.name] as const),
    )
    .sort((a, b) => distance(...a) - distance(...b))
    .slice(0, MOST_RENAMES)
    .map(([column, name]) => ({
      kind: "insertBefore",
      port,
      node: { type: "select", columns: [{ column, name }], keepOthers: true },
      label: `Rename ${quote(column)} to ${quote(name)}`,
      gives: `one column for both, by a Select before Input ${port + 1}`,
    }));
}

/** When two inputs each have a column that the other lacks, one may have been renamed. */
export function missingColumnsQuestion(
  inputs: readonly (readonly Column[])[],
  ports: readonly number[],
): Finding | undefined {
  for (const [second, later] of inputs.entries())
    for (const [first, earlier] of inputs.slice(0, second).entries()) {
      const [own, others] = [lackedBy(earlier, later), lackedBy(later, earlier)];
      if (own.length === 0 || others.length === 0) continue;
      const [from = 0, to = 0] = [ports[first], ports[second]];
      const [ownNames, otherNames] = [own, others].map((columns) => listed(namesOf(columns).map(quote)));
      return question({
        setting: "missingColumns",
        title: "Are these different columns?",
        cause: `Input ${from + 1} has ${ownNames}, and Input ${to + 1} has ${otherNames} instead`,
        otherwise: "rename one with a Select",
        answers: [{ value: "null", label: KEEP_APART, gives: "each is null in the rows of the inputs that lack it" }],
        remedies: renames(own, others, to),
      });
    }
  return undefined;
}
