// What a chart shows: the user's choices where they still fit, and otherwise what the columns and nodes suggest.
import { z } from "zod";
import type { Column } from "../../../../schemas/column-types.ts";
import { MOST_CHART_VALUES } from "../../../../schemas/insights.ts";
import { names } from "../../../../schemas/json.ts";
import type { Page } from "../../../../schemas/messages.ts";
import type { NodeAnalysis } from "../../../../engine/graph/node-analysis.ts";
import { namesOf } from "../../../../engine/plan/column-names.ts";
import { totalRowsOf } from "../../../../engine/plan/total-rows.ts";
import { isAmount, isDuration, isTemporal } from "../../../../engine/plan/type-rules.ts";
import type { NamedCall } from "../../../../engine/plan/windows.ts";
import { likelyMeasure, periodPlace, roleOf, timeOrder, withRole } from "../../../../nodes/shared/column-roles.ts";
import { windowingSettings } from "../../../../nodes/shared/windows/windowing.ts";
import type { ChartChoices } from "../../state/node-views.ts";

export interface ChartSetup {
  readonly values: readonly Column[];
  /** How many more values would be suggested, if a chart could hold them. */
  readonly leftOut: number;
  /** Missing for the row number. */
  readonly against?: Column;
  readonly splitBy: readonly Column[];
  readonly shape: "lines" | "bars";
  readonly ignoreCase?: boolean;
}

/** What tells the rows apart. */
interface Layout {
  readonly against?: Column;
  readonly keys: readonly Column[];
  readonly ignoreCase?: boolean;
}

const FEW_GROUPS = 8;

const arranging = windowingSettings
  .pick({ partitionBy: true, sortBy: true, ignoreCase: true })
  .extend({ groupBy: names.optional(), byPeriod: z.unknown().optional(), totalColumn: z.string().optional() });

const named = (columns: readonly Column[], wanted: readonly (string | null | undefined)[] = []): Column[] =>
  wanted.flatMap((name) => columns.find((column) => column.name === name) ?? []);

/** A date, or else the shortest period: months go along the axis, with a line for each year. */
const timeAmong = (columns: readonly Column[]): Column | undefined =>
  withRole(columns, "date")[0] ??
  withRole(columns, "period")
    .toSorted((a, b) => periodPlace(a.name) - periodPlace(b.name))
    .at(-1);

const distinctCount = ({ columns, rows }: Page, some: readonly Column[]): number =>
  new Set(rows.map((row) => JSON.stringify(some.map((column) => row[columns.indexOf(column)])))).size;

/** Going by the columns, and by which of them tell the first page's rows apart. */
function layoutOfRows(page: Page): Layout {
  const { columns, rows, rowCount } = page;
  const periods = timeOrder(columns).filter(({ type }) => type.kind === "integer");
  const against = withRole(columns, "date")[0] ?? periods.at(-1);
  if (!against)
    return {
      against: withRole(columns, "period", "key").find((key) => distinctCount(page, [key]) === rowCount),
      keys: [],
    };
  const isEnough = (keys: Column[]): boolean => distinctCount(page, [against, ...periods, ...keys]) === rows.length;
  const few = withRole(columns, "key", "id").filter((key) => distinctCount(page, [key]) <= FEW_GROUPS);
  return { against, keys: [...periods, ...([[], ...few.map((key) => [key])].find(isEnough) ?? [])] };
}

/** From the nearest node along the first inputs that groups the rows, or that works along them in partitions. */
function layoutOf(page: Page, last: NodeAnalysis | undefined): Layout {
  const { columns } = page;
  for (let node = last; node; node = node.feeders?.[0]) {
    const {
      partitionBy,
      sortBy = [],
      groupBy = [],
      byPeriod,
      ignoreCase,
    } = arranging.safeParse(node.settings).data ?? {};
    if (node.compiled?.derivation) {
      const sorted = named(
        columns,
        sortBy.map(({ column }) => column),
      );
      // A ranking sorts by the very measure that is to be drawn.
      const against = timeAmong(sorted) ?? sorted.find((column) => roleOf(column) !== "measure");
      const periods = against && roleOf(against) === "period" ? withRole(sorted, "period") : [];
      if (against) return { against, keys: [...named(columns, partitionBy), ...periods], ignoreCase };
    } else {
      // A grouping node's keys are its first columns.
      const first = node.compiled?.outputs[0].columns.slice(0, groupBy.length + (byPeriod ? 1 : 0));
      const keys = named(columns, namesOf(first ?? []));
      if (keys.length) return { against: timeAmong(keys) ?? keys[0], keys };
    }
  }
  const { partitionBy, ignoreCase } = arranging.safeParse(last?.settings).data ?? {};
  return { ...layoutOfRows(page), ...(partitionBy?.length && { keys: named(columns, partitionBy), ignoreCase }) };
}

const callsOf = (node: NodeAnalysis | undefined): NamedCall[] =>
  node?.compiled?.derivation?.columns.filter((column) => "call" in column) ?? [];

/** The column that a new one smooths or repeats, and so shares a scale with. */
function sourceOf(value: Column, columns: readonly Column[], node: NodeAnalysis | undefined): Column[] {
  const call = callsOf(node).find(({ name }) => name === value.name)?.call;
  const isAlike =
    call?.kind === "offset" ||
    call?.kind === "smoothed" ||
    (call?.kind === "framed" && ["avg", "percentile", "min", "max"].includes(call.function));
  return isAlike && call.value.kind === "column" ? named(columns, [call.value.name]) : [];
}

/** From the nearest node along the first inputs that pivots a measure into columns, or that sorts or ranks by one. */
function featuredAmong(columns: readonly Column[], last: NodeAnalysis | undefined): Column[] {
  for (let node = last; node; node = node.feeders?.[0]) {
    const { sortBy, groupBy } = arranging.safeParse(node.settings).data ?? {};
    if (node.node.type === "pivot")
      return named(columns, namesOf(node.compiled?.outputs[0].columns.slice(groupBy?.length) ?? []));
    const sorted = withRole(named(columns, [sortBy?.[0]?.column]), "measure");
    if (sorted.length || groupBy) return sorted;
  }
  return [];
}

/** A row's level is no measure, and a Pivot's total column would dwarf the others. */
function totalsAmong(last: NodeAnalysis | undefined): (string | undefined)[] {
  const totals = last?.compiled && totalRowsOf(last.compiled.outputs[0]);
  const names = [...(totals?.kinds.values() ?? [])].map(({ sign }) => sign?.name);
  for (let node = last; node; node = node.feeders?.[0]) {
    const { totalColumn, groupBy } = arranging.safeParse(node.settings).data ?? {};
    if (groupBy || totalColumn) return [...names, totalColumn];
  }
  return names;
}

/** `free` are the amounts that neither place nor split the rows. */
function suggestedValues(
  free: readonly Column[],
  node: NodeAnalysis | undefined,
  newColumns: readonly string[],
): Column[] {
  const derived = node?.compiled?.derivation?.columns;
  // As a height, a rank would put the best row lowest.
  const ranks = namesOf(callsOf(node).filter(({ call }) => call.kind === "ranking"));
  const measured = free.filter(({ name }) => !ranks.includes(name));
  const made = node?.node.type === "pivot" ? [] : measured.filter(({ name }) => newColumns.includes(name));
  const own = likelyMeasure(made) ?? (derived && made[0]);
  const featured = own ? [own] : featuredAmong(measured, node);
  return featured.length ? featured : [likelyMeasure(measured) ?? free[0] ?? []].flat();
}

/** Numbers and durations cannot share an axis, so the last of these columns decides which stay. */
export const onOneScale = (columns: readonly Column[]): Column[] =>
  columns.filter(({ type }) => isAmount(type) && isDuration(type) === isDuration(columns.at(-1)?.type ?? type));

/** `node` is the one whose rows these are. */
export function chartSetup(
  page: Page,
  node: NodeAnalysis | undefined,
  newColumns: readonly string[],
  chosen: ChartChoices = {},
): ChartSetup {
  const columns = page.columns.filter(({ type }) => type.kind !== "list");
  const { keys, ignoreCase, ...layout } = layoutOf(page, node);
  const [against] = chosen.against === null ? [] : named(columns, [chosen.against, layout.against?.name]);
  const splitBy = named(
    columns,
    chosen.splitBy ?? [...new Set(namesOf(keys))].filter((name) => name !== against?.name),
  );

  const ofTotals = totalsAmong(node);
  const free = columns.filter(
    (column) =>
      isAmount(column.type) && column !== against && !splitBy.includes(column) && !ofTotals.includes(column.name),
  );
  const likely = suggestedValues(free, node, newColumns);
  const suggested = likely.flatMap((value) => [...(splitBy.length ? [] : sourceOf(value, free, node)), value]);
  const kept = onOneScale(named(columns, chosen.values));
  const isChosen = kept.length > 0 || chosen.values?.length === 0;
  const values = isChosen ? kept : suggested.slice(0, MOST_CHART_VALUES);
  const leftOut = isChosen ? 0 : suggested.length - values.length;

  const isOrdered = !against || isTemporal(against.type) || (isAmount(against.type) && roleOf(against) !== "id");
  const shape = chosen.shape ?? (isOrdered ? "lines" : "bars");
  return { values, leftOut, against, splitBy, shape, ignoreCase };
}
