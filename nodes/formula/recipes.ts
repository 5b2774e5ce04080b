import type { JsonObject } from "../../schemas/json.ts";
import { quoteColumn } from "../../engine/formula/quoting.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { withRole } from "../shared/column-roles.ts";
import type { Recipe, RecipeInput } from "../shared/view.ts";
import { BLANKS_TO_ZERO, itemFrom, TRIM } from "./starting-points.ts";

export const recipes: readonly Recipe[] = [
  {
    label: "Working days",
    summary: "Count the days between two dates, without weekends and holidays",
    keywords: ["workdays", "business days", "networkdays", "holidays"],
    settings({ columns }: RecipeInput): JsonObject {
      const [from = "start_date", to = "end_date"] = namesOf(withRole(columns, "date")).map(quoteColumn);
      return {
        columns: [{ name: freeName("working_days", namesOf(columns)), expression: `workdays(${from}, ${to})` }],
      };
    },
  },
  {
    label: "Trim all text",
    summary: "Remove the spaces around the values of every text column",
    keywords: ["multi-field formula", "several columns", "data cleansing", "whitespace", "string manipulation"],
    settings: ({ columns }) => ({ each: [itemFrom(TRIM, columns)] }),
  },
  {
    label: "Blanks to zero",
    summary: "Put 0 in place of null in every column of amounts",
    keywords: ["nulls to zero", "replace nulls", "if null", "coalesce"],
    settings: ({ columns }) => ({ each: [itemFrom(BLANKS_TO_ZERO, columns)] }),
  },
];
