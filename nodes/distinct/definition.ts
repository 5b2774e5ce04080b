import type { z } from "zod";
import { names } from "../../schemas/json.ts";
import { defineNode, ONE_INPUT } from "../../engine/graph/node-definition.ts";
import { test, whole } from "../../engine/plan/expressions.ts";
import { filter, keep, type Plan, withWindows } from "../../engine/plan/steps.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { ANY, checkColumns } from "../shared/columns.ts";
import { firstAlike, rowName, valuesText } from "../shared/fates.ts";
import { caseSettings, keysOf } from "../shared/keys.ts";

const settings = caseSettings.extend({ columns: names.optional() });
export type DistinctSettings = z.infer<typeof settings>;

export default defineNode({
  title: "Distinct",
  group: "Transform",
  summary: "Keep the first of each set of duplicate rows",
  keywords: ["duplicates", "unique", "dedupe", "deduplicate"],
  inputs: ONE_INPUT,
  worksUnset: true,
  outputs: [{ label: "First" }, { name: "rest", label: "Rest" }],
  settings,

  validate: (settings, { columns, report }) => ({
    partitionBy: keysOf(
      settings.columns?.length ? checkColumns(settings.columns, columns, report.at("columns"), ANY) : columns,
      settings,
    ),
    alike: settings.columns?.length ? `the same ${listed(settings.columns)}` : "the same values",
  }),

  compile({ partitionBy, alike }, { input }) {
    const [numbered, [place]] = withWindows(input, { partitionBy, orderBy: [] }, [
      { kind: "ranking", function: "row_number" },
    ]);
    const where = (comparison: "equal" | "greater"): Plan =>
      keep(filter(numbered, test(comparison, place, whole(1))), input.columns);
    return {
      outputs: [where("equal"), where("greater")],
      wording: ({ port }) =>
        port
          ? `Set aside as it was, since an earlier row has ${alike}.`
          : `Kept as it was, since no earlier row has ${alike}.`,
      async fate(row, reader) {
        if (!row.isDropped) return undefined;
        const [first] = await firstAlike(input, row, { keys: partitionBy }, reader);
        const kept = Number(first);
        return {
          sentence: `It repeats ${rowName(row, 0, kept)}, which was kept: in both, ${valuesText(row, partitionBy)}.`,
          blamed: [{ input: 0, row: kept }],
        };
      },
    };
  },

  describe: ({ columns = [] }) =>
    columns.length ? `The first row for each ${listed(columns)}` : "The first of rows that are alike in every column",
  describeForLog: ({ columns = [] }) =>
    `Distinct on ${columns.length ? counted(columns.length, "column") : "all columns"}`,
});
