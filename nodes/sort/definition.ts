import { z } from "zod";
import { sortKey } from "../../schemas/window.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { sort } from "../../engine/plan/steps.ts";
import { counted } from "../../engine/message-text.ts";
import { caseSettings } from "../shared/keys.ts";
import { checkSortKeys, describeSort } from "../shared/sorting.ts";

const settings = caseSettings.extend({ sortBy: z.array(sortKey).optional() });
export type SortSettings = z.infer<typeof settings>;

export default defineNode({
  title: "Sort",
  group: "Transform",
  prominence: 1,
  summary: "Put rows in order",
  keywords: ["order by", "arrange", "ascending", "descending"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, { columns, report }) {
    if (!settings.sortBy?.length) return report.at("sortBy").error("Choose a column to sort by.");
    return checkSortKeys(settings, columns, report.at("sortBy"));
  },

  compile: (keys, { input }) => ({ outputs: [sort(input, keys)] }),
  describe: ({ sortBy }) => `By ${describeSort(sortBy)}`,
  describeForLog: ({ sortBy = [] }) => `Sort by ${counted(sortBy.length, "key")}`,
});
