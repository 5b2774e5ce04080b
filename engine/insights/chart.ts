// Chooses the rows that a chart draws. Nothing is averaged or moved, so every point is a row's own.
import type { Cell } from "../../schemas/column-types.ts";
import type { Chart, ChartQuery, ChartRow } from "../../schemas/insights.ts";
import { Fault } from "../errors.ts";
import { quote } from "../message-text.ts";
import {
  anyOf,
  ascending,
  call,
  caseFolded,
  type Expression,
  isTrue,
  literal,
  not,
  ratio,
  ref,
  test,
  TRUE,
  whole,
} from "../plan/expressions.ts";
import { aggregate, filter, type Plan, project, sort, withRowNumbers, withWindows } from "../plan/steps.ts";
import { isAmount, NUMBER } from "../plan/type-rules.ts";
import { overAll, ROWS_SO_FAR } from "../plan/windows.ts";
import { isFiniteNumber, measures, position } from "./profile.ts";
import type { RowReader } from "../plan/row-reader.ts";

const MOST_GROUPS = 8;
const MOST_SERIES = 16;
/** About one for every two or three pixels, so that thinning cannot be seen. */
const STRETCHES = 300;
/** A stretch keeps its first, last, lowest and highest rows, so a group with no more than that is left whole. */
const KEPT_OF_STRETCH = 4;

export interface ChartOptions extends ChartQuery {
  readonly stretches?: number;
}

const isDrawable = (value: Expression): Expression => isTrue(isFiniteNumber(position(value) ?? value));

/** Which of so many equal parts of the axis a place is in. None where the axis has no length that can be divided. */
function partOfAxis(place: Expression | undefined, low: number, high: number, parts: number): Expression[] {
  const width = (high - low) / parts;
  if (!place || !(width > 0 && width < Infinity)) return [];
  const offset = call("subtract", NUMBER, place, literal(String(low), NUMBER));
  return [call("floor", NUMBER, ratio(offset, literal(String(width), NUMBER)))];
}

/** The rows, and a test for those that are the first or last of their stretch, or hold a value's lowest or highest. */
function withLandmarks(
  rows: Plan,
  stretch: readonly Expression[],
  step: Expression,
  values: readonly Expression[],
): [Plan, Expression] {
  const spec = { partitionBy: stretch, orderBy: [] };
  const ends = values.flatMap((value) => [
    overAll("min", value, isDrawable(value)),
    overAll("max", value, isDrawable(value)),
  ]);
  const [measured, extremes] = withWindows(rows, spec, ends);
  const [marked, landmarks] = withWindows(measured, spec, [
    overAll("min", step),
    overAll("max", step),
    ...ends.map(({ value }, index) => overAll("min", step, test("equal", value, extremes[index] ?? value))),
  ]);
  return [marked, anyOf(landmarks.map((landmark) => test("equal", step, landmark)))];
}

/** Rows that fail `isIncluded` are not drawn, but still count in the others' numbers. */
export async function chartOf(
  results: RowReader,
  rows: Plan,
  query: ChartOptions,
  isIncluded?: Expression,
): Promise<Chart> {
  const column = (name: string): Expression => {
    const found = rows.columns.find((each) => each.name === name);
    if (!found) throw new Fault(`There is no column ${quote(name)} to draw.`);
    return ref(found);
  };
  const unfit = query.values.find((name) => !isAmount(column(name).type));
  if (unfit !== undefined) throw new Fault(`${quote(unfit)} holds no numbers to draw.`);
  const { stretches = STRETCHES } = query;
  const [values, labels] = [query.values.map(column), query.by.map(column)];
  const [all, rowNumber] = withRowNumbers(rows);
  const numbered = isIncluded ? filter(all, isIncluded) : all;
  const x = query.x === undefined ? rowNumber : column(query.x);
  const place = position(x);
  const isPlaced = place ? isDrawable(x) : TRUE;

  // Categories stand in the order that they first appear, which a Sort before the chart can thus choose.
  const [ordered, [along]] = place
    ? [filter(numbered, isPlaced), [x]]
    : withWindows(numbered, { partitionBy: [x], orderBy: [] }, [overAll("min", rowNumber)]);
  const keys = query.ignoreCase ? labels.map(caseFolded) : labels;
  const [grouped, [group]] = withWindows(ordered, { partitionBy: [], orderBy: keys.map(ascending) }, [
    { kind: "ranking", function: "dense_rank" },
  ]);
  const isShown = test("less_or_equal", group, whole(Math.min(MOST_GROUPS, Math.floor(MOST_SERIES / values.length))));
  const [[placed, groupCount, low, high] = []] = await results.cachedRows(
    aggregate(
      grouped,
      [],
      measures(
        ["count", TRUE],
        ["max", group],
        ["min", place ?? rowNumber, isShown],
        ["max", place ?? rowNumber, isShown],
      ),
    ),
  );
  const [[included] = []] = await results.cachedRows(aggregate(rows, [], measures(["count", TRUE, isIncluded])));

  const [stepped, [step, size, tile, ...gaps]] = withWindows(
    filter(grouped, isShown),
    { partitionBy: [group], orderBy: [ascending(along)] },
    [
      { kind: "ranking", function: "row_number" },
      overAll("count", TRUE),
      { kind: "ranking", function: "ntile", buckets: stretches },
      ...values.map((value) => ({ ...overAll("count", TRUE, not(isDrawable(value))), frame: ROWS_SO_FAR })),
    ],
  );
  // A stretch is short both in rows and along the axis, so that a sparse part of a line keeps its shape.
  const stretch = [group, tile, ...partOfAxis(place, Number(low), Number(high), stretches)];
  const mostRows = stretches * KEPT_OF_STRETCH;
  const [marked, isLandmark] =
    Number(placed) > mostRows ? withLandmarks(stepped, stretch, step, values) : [stepped, TRUE];
  const kept = filter(marked, anyOf([test("less_or_equal", size, whole(mostRows)), isLandmark]));
  const found = await results.cachedRows(
    project(
      sort(kept, [group, step].map(ascending)),
      [group, size, rowNumber, x, along, ...values, ...gaps, ...labels].map((value, index) => ({
        name: `cell${index}`,
        value,
      })),
    ),
  );

  const groups = new Map<Cell | undefined, { key: Cell[]; rowCount: number; rows: ChartRow[] }>();
  const categories = new Map<Cell, number>();
  for (const [number, rowCount, row, at = null, order, ...rest] of found) {
    const [cells, nulls] = [rest.splice(0, values.length), rest.splice(0, values.length)];
    const own = groups.get(number) ?? { key: rest, rowCount: Number(rowCount), rows: [] };
    groups.set(number, own);
    own.rows.push({ row: Number(row), x: at, values: cells, gaps: nulls.map(Number) });
    if (!place) categories.set(at, Number(order));
  }
  return {
    groups: [...groups.values()],
    groupCount: Number(groupCount),
    unplaced: Number(included) - Number(placed),
    categories: place ? undefined : [...categories].sort(([, a], [, b]) => a - b).map(([category]) => category),
  };
}
