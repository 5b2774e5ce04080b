// The rule for window calls.
import { call, type Expression, firstOf, test, TRUE, whole } from "../../../plan/expressions.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { filter, type Plan, type Step, type WindowSpec } from "../../../plan/steps.ts";
import { INTEGER } from "../../../plan/type-rules.ts";
import type { WindowCall } from "../../../plan/windows.ts";
import { sourceBounds } from "../../source-bounds.ts";
import { having, type RowSet } from "../row-sets.ts";
import { type Demand, operandsOf, type Wanted } from "./demands.ts";
import { keptPlaces, partitionsOf, rowsWithin } from "./partitions.ts";
import { tracedColumns } from "../../../plan/provenance.ts";

type Windowed = WindowSpec & { readonly input: Plan };

/** Null where the bound is. */
const nearest = (comparison: "less" | "greater", bound: Expression, other: Expression): Expression =>
  firstOf(INTEGER, [
    [test(comparison, other, bound), other],
    [TRUE, bound],
  ]);

async function sourceRows(reader: RowReader, step: Windowed, windowCall: WindowCall, wanted: RowSet): Promise<RowSet> {
  const found = partitionsOf(step.input, step, wanted);
  const bounds = sourceBounds(found.rows, step, found.place, windowCall);
  const [placed, [from, to, counts]] = await keptPlaces(reader, { ...found, rows: bounds.rows }, [
    bounds.from,
    bounds.to,
    bounds.counts,
  ]);
  const frames = { rows: having(placed.rows, placed.number, wanted), lane: [placed.partition], from, to };
  const beside = (distance: number): Expression => call("add", INTEGER, placed.place, whole(distance));
  const around = [
    { ...frames, to: nearest("less", to, beside(-1)) },
    { ...frames, from: nearest("greater", from, beside(1)) },
  ];
  const candidates = { ...placed, rows: filter(placed.rows, counts) };
  return rowsWithin(reader, candidates, frames.lane, bounds.skipsOwn ? around : [frames]);
}

/** What a call takes from its source rows, and from the row itself. */
function valuesOf(windowCall: WindowCall, { orderBy }: WindowSpec): Record<"there" | "here", Expression[]> {
  switch (windowCall.kind) {
    case "ranking":
      return { there: orderBy.map(({ value }) => value), here: [] };
    case "framed": {
      const { value, with: second } = windowCall;
      return { there: second ? [value, second] : [value], here: windowCall.function === "share" ? [value] : [] };
    }
    case "offset":
      return { there: [windowCall.value], here: windowCall.fallback ? [windowCall.fallback] : [] };
    case "smoothed":
    case "interpolated":
      return { there: [windowCall.value], here: [] };
  }
}

export async function callDemands(
  reader: RowReader,
  step: Windowed,
  windowCall: WindowCall,
  rows: RowSet,
): Promise<Demand[]> {
  const { input } = step;
  const { there, here } = valuesOf(windowCall, step);
  return [
    { input, rows: await sourceRows(reader, step, windowCall, rows), operands: operandsOf(there) },
    { input, rows, operands: here.flatMap(tracedColumns) },
  ];
}

export async function windowDemands(step: Step<"window">, { columns, rows, reader }: Wanted): Promise<Demand[]> {
  const demands: Demand[] = [];
  for (const column of columns) {
    const found = step.calls.find(({ name }) => name === column);
    if (found) demands.push(...(await callDemands(reader, step, found.call, rows)));
    else demands.push({ input: step.input, rows, operands: [{ column }] });
  }
  return demands;
}
