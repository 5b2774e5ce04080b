import type { Column } from "../../schemas/column-types.ts";
import type { JsonObject } from "../../schemas/json.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { withRole } from "../shared/column-roles.ts";
import type { Recipe } from "../shared/view.ts";

const sumOrCount = (column: Column | undefined): JsonObject =>
  column ? { name: `sum_${column.name}`, function: "sum", column: column.name } : { name: "count", function: "count" };

const buckets: Recipe = {
  label: "Buckets of minutes",
  summary: "A row for every 15 minutes, or any other part of a day",
  keywords: ["time buckets", "minutes", "time bins", "downsample"],
  settings({ column, columns }) {
    const times = withRole(columns, "date");
    const time = times.find(({ type }) => type.kind === "timestamp") ?? times[0];
    return {
      byPeriod: { column: time?.name, period: "minute", every: 15 },
      aggregations: [sumOrCount(column)],
    };
  },
};

const subtotals: Recipe = {
  label: "Subtotals",
  summary: "A row for each group, with subtotals and a grand total",
  keywords: ["subtotal", "grand total", "total row", "rollup"],
  settings: ({ column, columns }) => ({
    groupBy: namesOf(withRole(columns, "key").slice(0, 2)),
    aggregations: [sumOrCount(column)],
    totals: "subtotals",
  }),
};

export const recipes = [buckets, subtotals];
