// The functions that Window offers. Rank and Shift take theirs from the same table.
import { AGGREGATE_LABELS as LABELS, SECOND_COLUMN_LINKS as LINKS } from "../../engine/plan/aggregate-labels.ts";
import { AMOUNT, ANY, NOT_LIST, NUMERIC, type TypeConstraint } from "./columns.ts";

export interface FunctionInfo {
  readonly label: string;
  /** Begins a suggested name, as in `mean_salary`. */
  readonly prefix: string;
  /** Aggregates and picks work on a frame; the others on the whole partition, in order. */
  readonly family: "aggregate" | "pick" | "ranking" | "offset" | "smoothing";
  /** The columns that it takes; missing when it takes none. */
  readonly column?: TypeConstraint;
  readonly columnIsOptional?: true;
  /** The second column that it takes: its label in the form, and the word that leads to it in a sentence. */
  readonly with?: { readonly label: string; readonly link: string };
  /** Whether it takes a condition in place of a column. */
  readonly hasCondition?: true;
  /** The number that it takes, and that number's label in the form. */
  readonly n?: string;
  /** Whether it covers the whole partition when no frame is given, even with a sort. */
  readonly wholeByDefault?: true;
}

const WEIGHTS = { label: "Weighted by", link: LINKS.weighted_avg };
const PARTNER = { label: "With", link: LINKS.correlation };
const X = { label: "Against", link: LINKS.slope };

const TABLE = {
  avg: { label: LABELS.avg, prefix: "mean", family: "aggregate", column: AMOUNT },
  sum: { label: LABELS.sum, prefix: "sum", family: "aggregate", column: AMOUNT },
  count: { label: LABELS.count, prefix: "count", family: "aggregate", column: ANY, columnIsOptional: true },
  min: { label: LABELS.min, prefix: "min", family: "aggregate", column: NOT_LIST },
  max: { label: LABELS.max, prefix: "max", family: "aggregate", column: NOT_LIST },
  median: { label: "Median", prefix: "median", family: "aggregate", column: AMOUNT },
  mode: { label: LABELS.mode, prefix: "mode", family: "aggregate", column: NOT_LIST },
  percentile: { label: LABELS.percentile, prefix: "percentile", family: "aggregate", column: AMOUNT },
  stddev: { label: LABELS.stddev, prefix: "stddev", family: "aggregate", column: NUMERIC },
  variance: { label: LABELS.variance, prefix: "variance", family: "aggregate", column: NUMERIC },
  share: { label: LABELS.share, prefix: "share", family: "aggregate", column: AMOUNT, wholeByDefault: true },
  product: { label: LABELS.product, prefix: "product", family: "aggregate", column: NUMERIC },
  weighted_avg: {
    label: LABELS.weighted_avg,
    prefix: "weighted_mean",
    family: "aggregate",
    column: NUMERIC,
    with: WEIGHTS,
  },
  correlation: {
    label: LABELS.correlation,
    prefix: "correlation",
    family: "aggregate",
    column: NUMERIC,
    with: PARTNER,
  },
  covariance: { label: LABELS.covariance, prefix: "covariance", family: "aggregate", column: NUMERIC, with: PARTNER },
  slope: { label: LABELS.slope, prefix: "slope", family: "aggregate", column: NUMERIC, with: X },
  intercept: { label: LABELS.intercept, prefix: "intercept", family: "aggregate", column: NUMERIC, with: X },
  count_distinct: { label: LABELS.count_distinct, prefix: "distinct_count", family: "aggregate", column: ANY },
  only: { label: LABELS.only, prefix: "only", family: "aggregate", column: ANY },
  collect: { label: LABELS.collect, prefix: "all", family: "aggregate", column: ANY },
  distinct: { label: LABELS.distinct, prefix: "distinct", family: "aggregate", column: ANY },
  any: { label: LABELS.any, prefix: "any", family: "aggregate", hasCondition: true },
  every: { label: LABELS.every, prefix: "every", family: "aggregate", hasCondition: true },
  none: { label: LABELS.none, prefix: "none", family: "aggregate", hasCondition: true },
  first: { label: LABELS.first, prefix: "first", family: "pick", column: ANY, wholeByDefault: true },
  last: { label: LABELS.last, prefix: "last", family: "pick", column: ANY, wholeByDefault: true },
  nth: { label: LABELS.nth, prefix: "nth", family: "pick", column: ANY, n: "Which row", wholeByDefault: true },
  ema: { label: "Exponential average", prefix: "ema", family: "smoothing", column: NUMERIC, n: "Periods (N)" },
  lag: { label: "Previous value", prefix: "previous", family: "offset", column: ANY, n: "Rows back" },
  lead: { label: "Next value", prefix: "next", family: "offset", column: ANY, n: "Rows ahead" },
  rank: { label: "Rank", prefix: "rank", family: "ranking" },
  dense_rank: { label: "Dense rank", prefix: "dense_rank", family: "ranking" },
  row_number: { label: "Row number", prefix: "row_number", family: "ranking" },
  percent_rank: { label: "Percent rank", prefix: "percent_rank", family: "ranking" },
  cume_dist: { label: "Cumulative share of rows", prefix: "cume_dist", family: "ranking" },
  ntile: { label: "Bucket (n-tile)", prefix: "bucket", family: "ranking", n: "Buckets" },
} as const satisfies Record<string, FunctionInfo>;

export type FunctionName = keyof typeof TABLE;
export const FUNCTIONS: Readonly<Record<FunctionName, FunctionInfo>> = TABLE;
export const FUNCTION_NAMES = Object.keys(TABLE) as [FunctionName, ...FunctionName[]];

export const takesFrame = ({ family }: FunctionInfo): boolean => family === "aggregate" || family === "pick";

/** A share belongs to one row, which a group does not have. */
export const GROUP_FUNCTIONS = FUNCTION_NAMES.filter((name) => takesFrame(FUNCTIONS[name]) && name !== "share");

export function describeFunction(name: FunctionName | undefined, column: string | undefined): string {
  const label = name ? FUNCTIONS[name].label : "…";
  return column === undefined ? label : `${label} of ${column}`;
}

interface Application {
  readonly function?: FunctionName;
  readonly column?: string;
  readonly expression?: string;
  readonly with?: string;
}

/** With all that the function is applied to: "Slope of price * qty against day". */
export function describeApplied({ function: name, column, expression, with: second = "…" }: Application): string {
  const link = name && FUNCTIONS[name].with?.link;
  const argument = expression === undefined ? column : expression.trim() || "…";
  return link ? `${describeFunction(name, argument ?? "…")} ${link} ${second}` : describeFunction(name, argument);
}

export function suggestedName(name: FunctionName, column: string | undefined): string {
  return column === undefined ? FUNCTIONS[name].prefix : `${FUNCTIONS[name].prefix}_${column}`;
}
