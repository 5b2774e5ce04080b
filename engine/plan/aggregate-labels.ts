// What the aggregate functions are called, in forms and in sentences.
import type { Aggregate, AggregateFunction, PairedFunction } from "./windows.ts";

export const AGGREGATE_LABELS: Record<AggregateFunction, string> = {
  avg: "Average",
  sum: "Sum",
  count: "Count",
  min: "Minimum",
  max: "Maximum",
  mode: "Most common value",
  percentile: "Percentile",
  stddev: "Standard deviation",
  variance: "Variance",
  share: "Share of total",
  product: "Product",
  weighted_avg: "Weighted average",
  correlation: "Correlation",
  covariance: "Covariance",
  slope: "Slope",
  intercept: "Intercept",
  count_distinct: "Distinct count",
  only: "Only value",
  collect: "List of values",
  distinct: "List of distinct values",
  any: "Any row meets…",
  every: "Every row meets…",
  none: "No row meets…",
  first: "First value",
  last: "Last value",
  nth: "Nth value",
};

/** The word that leads to a function's second column. */
export const SECOND_COLUMN_LINKS: Record<PairedFunction, string> & Partial<Record<AggregateFunction, string>> = {
  weighted_avg: "by",
  correlation: "with",
  covariance: "with",
  slope: "against",
  intercept: "against",
};

/** With its parameter: "Percentile 0.9". */
export function aggregateLabel({ function: name, parameter }: Aggregate): string {
  if (name === "nth") return `Value ${parameter}`;
  if (name !== "percentile") return AGGREGATE_LABELS[name];
  return parameter === 0.5 ? "Median" : `${AGGREGATE_LABELS[name]} ${parameter}`;
}
