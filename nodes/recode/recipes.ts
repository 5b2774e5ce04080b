import type { Column } from "../../schemas/column-types.ts";
import type { JsonObject } from "../../schemas/json.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { INTEGER, isNumeric } from "../../engine/plan/type-rules.ts";
import { withRole, wordsOf } from "../shared/column-roles.ts";
import { MEASURE, type TypeConstraint } from "../shared/columns.ts";
import type { ColumnAction, Recipe, RecipeInput } from "../shared/view.ts";
import { labelled } from "./band-suggestions.ts";

/** Those whose values are codes or names, rather than amounts. */
const CODES: TypeConstraint = { accepts: ({ kind }) => kind === "text" || kind === "boolean", need: "text" };

export const bandName = (column: string, columns: readonly Column[]): string =>
  freeName(`${column}_band`, namesOf(columns));

export const columnActions: readonly ColumnAction[] = [
  {
    label: "Replace or clean up values",
    suitable: CODES,
    settings: ({ column }) => ({ column: column.name, map: [] }),
  },
  {
    label: "Group into bands",
    suitable: MEASURE,
    // The form suggests bands once it has the values.
    settings: ({ column, columns }) => ({ column: column.name, name: bandName(column.name, columns), bands: [] }),
  },
];

function valuesOf(column: Column | undefined): JsonObject {
  return { column: column?.name, map: [] };
}

const textColumns = ({ columns }: RecipeInput): Column[] =>
  withRole(columns, "key", "id").filter(({ type }) => type.kind === "text");
const namedLike = (columns: readonly Column[], pattern: RegExp): Column | undefined =>
  columns.find(({ name }) => wordsOf(name).some((word) => pattern.test(word)));

function bandsOf(column: Column | undefined, { columns }: RecipeInput, bounds: readonly number[]): JsonObject {
  const numbers = column && isNumeric(column.type) ? column : undefined;
  const name = numbers && bandName(numbers.name, columns);
  return { column: numbers?.name, name, ...labelled(bounds, numbers?.type ?? INTEGER) };
}

export const recipes: readonly Recipe[] = [
  {
    label: "Bands",
    summary: "Sort numbers, dates or durations into labelled ranges",
    keywords: ["buckets", "bins", "binning", "ranges", "brackets", "tiers", "age groups", "histogram", "manual tile"],
    settings: (input) => bandsOf(input.column, input, [10, 100, 1000]),
  },
  {
    label: "Ageing bands",
    summary: "Sort days overdue into 30, 60 and 90 days",
    keywords: ["aging", "ageing buckets", "aging buckets", "overdue", "aged debt", "receivables"],
    settings(input: RecipeInput): JsonObject {
      const numbers = input.columns.filter(({ type }) => isNumeric(type));
      return bandsOf(namedLike(numbers, /^(days|late|overdue|age)$/) ?? input.column, input, [0, 30, 60, 90]);
    },
  },
  {
    label: "Clean up spellings",
    summary: "Find near-equal values, and give each group one spelling",
    keywords: [
      "similar values",
      "fuzzy",
      "cluster",
      "typos",
      "misspellings",
      "standardise",
      "standardize",
      "openrefine",
    ],
    settings(input: RecipeInput): JsonObject {
      const texts = textColumns(input);
      return valuesOf(namedLike(texts, /^(name|customer|company|supplier|vendor|client)$/) ?? texts[0]);
    },
  },
  {
    label: "Find and replace",
    summary: "Give some of a column's values new ones",
    keywords: ["value mapper", "map values", "replace values", "relabel", "cell replacer", "translate codes"],
    settings: (input) => valuesOf(textColumns(input)[0]),
  },
];
