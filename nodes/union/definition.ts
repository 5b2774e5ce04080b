import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { defineNode, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import type { StepFacts } from "../../engine/graph/node-insights.ts";
import { rowOf } from "../../engine/insights/tracing/wording/phrases.ts";
import { listed, quote } from "../../engine/message-text.ts";
import { foldName } from "../../engine/plan/column-names.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { literal, ref } from "../../engine/plan/expressions.ts";
import { type Plan, project, union } from "../../engine/plan/steps.ts";
import { commonType, typeNoun } from "../../engine/plan/type-rules.ts";
import { renamingInPlace } from "../select/renaming.ts";
import { missingColumnsQuestion } from "./missing-columns.ts";

function merged(known: Column, column: Column, clashes: Set<string>): Column {
  const [name, type] = [quote(known.name), commonType(known.type, column.type)];
  if (known.name !== column.name)
    clashes.add(`${name} and ${quote(column.name)} differ only in case; rename one with a Select first.`);
  else if (!type)
    clashes.add(
      `${name} is ${typeNoun(known.type)} in one input and ${typeNoun(column.type)} in another; convert one with a Select first.`,
    );
  return { name: known.name, type: type ?? known.type };
}

function aligned(input: Plan, columns: readonly Column[]): Plan {
  const own = new Map(input.columns.map((column) => [column.name, ref(column)]));
  return project(
    input,
    columns.map(({ name, type }) => ({ name, value: widened(own.get(name) ?? literal(null, type), type) })),
  );
}

function wording({ inputs, column }: StepFacts): string {
  const input = inputs.find(({ rowCount }) => rowCount > 0);
  if (input?.used.length) return `From ${rowOf(input)}.`;
  return `This row is from ${input ? `${input.name}, which` : "an input that"} has no ${column}, so it is null.`;
}

export default defineNode({
  title: "Union",
  group: "Combine",
  summary: "Put the rows of several inputs one after another",
  keywords: ["append", "stack", "concatenate", "merge", "combine"],
  inputs: [
    { label: "Input 1", isOptional: true },
    { label: "Input 2", isOptional: true },
  ],
  takesMoreInputs: true,
  worksUnset: true,
  outputs: ONE_OUTPUT,
  settings: z.object({ missingColumns: z.enum(["null"]).optional() }),
  renamingNode: (columns, names) => ({ type: "select", ...renamingInPlace(columns, names) }),

  validate({ missingColumns }, { inputs, ports, report }) {
    const found = new Map<string, { column: Column; count: number }>();
    // Several inputs may clash in the same way.
    const clashes = new Set<string>();
    for (const column of inputs.flat()) {
      const known = found.get(foldName(column.name));
      found.set(foldName(column.name), {
        column: known ? merged(known.column, column, clashes) : column,
        count: (known?.count ?? 0) + 1,
      });
    }
    for (const clash of clashes) report.at("inputs").error(clash);
    const partial = [...found.values()].filter(({ count }) => count < inputs.length);
    const names = listed(partial.map(({ column }) => quote(column.name)));
    const asked = partial.length > 1 && !missingColumns && missingColumnsQuestion(inputs, ports);
    if (asked) report.found("warning", asked);
    else if (partial.length && !missingColumns)
      report.at("inputs").warn(`Not every input has ${names}; the other inputs' rows get null there.`);
    return [...found.values()].map(({ column }) => column);
  },

  compile: (columns, { inputs }) => ({ outputs: [union(inputs.map((input) => aligned(input, columns)))], wording }),
  describe: () => "One input after another, columns matched by name",
  describeForLog: () => "Union of the inputs",
});
