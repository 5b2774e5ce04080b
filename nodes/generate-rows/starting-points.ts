// The usual ranges, filled in from the input's columns.
import type { Column } from "../../schemas/column-types.ts";
import type { Period } from "../../schemas/window.ts";
import { quoteColumn } from "../../engine/formula/quoting.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { withRole } from "../shared/column-roles.ts";
import type { ColumnAction, Recipe } from "../shared/view.ts";
import type { GenerateRowsSettings } from "./definition.ts";

export interface StartingPoint {
  readonly label: string;
  readonly sentence: string;
  readonly settings: GenerateRowsSettings;
}

const fresh = (name: string, columns: readonly Column[]): string => freeName(name, namesOf(columns));

export const suggestedName = ({ period }: GenerateRowsSettings): string => period ?? "n";

/** Between the first two dates, or from the only one to today. Without any, this year. */
function everyPeriod(label: string, period: Period, columns: readonly Column[]): StartingPoint {
  const [start, end] = withRole(columns, "date");
  const year = "date_trunc('year', today())";
  return {
    label,
    sentence: start ? `From ${start.name} to ${end?.name ?? "today"}` : "From the start of this year to today",
    settings: {
      name: fresh(period, columns),
      from: start ? quoteColumn(start.name) : year,
      to: end ? quoteColumn(end.name) : "today()",
      period,
    },
  };
}

/** Counted from the 15th, the months would miss a last one that ends on the 10th. */
function calendarMonths(columns: readonly Column[]): StartingPoint {
  const [start] = withRole(columns, "date");
  const point = everyPeriod("Every calendar month", "month", columns);
  if (!start) return point;
  return {
    ...point,
    sentence: `${point.sentence}: the 1st of each month touched`,
    settings: { ...point.settings, from: `date_trunc('month', ${quoteColumn(start.name)})` },
  };
}

const upTo = (count: Column | undefined, columns: readonly Column[]): GenerateRowsSettings => ({
  name: fresh("n", columns),
  from: "1",
  to: count ? quoteColumn(count.name) : "10",
});

export function startingPoints(columns: readonly Column[]): StartingPoint[] {
  const count = withRole(columns, "measure").find(({ type }) => type.kind === "integer");
  const numbers = { label: "Numbers", sentence: `From 1 to ${count?.name ?? 10}`, settings: upTo(count, columns) };
  const hasDates = withRole(columns, "date").length > 0;
  const anniversaries = hasDates ? [everyPeriod("The same day each month", "month", columns)] : [];
  return [calendarMonths(columns), ...anniversaries, everyPeriod("Every day", "day", columns), numbers];
}

export const columnActions: ColumnAction[] = [
  {
    label: "Repeat each row this many times",
    suitable: { accepts: ({ kind }) => kind === "integer", need: "integers" },
    settings: ({ column, columns }) => upTo(column, columns),
  },
];

export const recipes: Recipe[] = [
  {
    label: "A row for each month",
    summary: "Spread a contract or a stay over the months between two dates",
    keywords: ["between two dates", "expand date range", "months between", "billing schedule"],
    settings: ({ columns }) => calendarMonths(columns).settings,
  },
];
