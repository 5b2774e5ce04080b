// Where a window call's source rows lie in their partition, by the very frame that computes it.
import { type Expression, firstOf, isPresent, test, TRUE, whole } from "../plan/expressions.ts";
import { type Plan, type WindowSpec, withWindows } from "../plan/steps.ts";
import { INTEGER } from "../plan/type-rules.ts";
import { type FramedCall, nearestValue, ROWS_SO_FAR, type WindowCall } from "../plan/windows.ts";

export interface SourceBounds {
  /** The given rows, with working columns. */
  readonly rows: Plan;
  /** The places of a row's first and last source; null where it has none. */
  readonly from: Expression;
  readonly to: Expression;
  /** Whether a row counts, where it lies between another's bounds. */
  readonly counts: Expression;
  /** Whether a row is none of its own sources. In window order, a frame has no other hole. */
  readonly skipsOwn: boolean;
}

const THROUGH_TIES = { unit: "groups", from: "start", to: 0, excludeCurrent: false } as const;

const isPick = (call: WindowCall): boolean =>
  call.kind === "offset" || (call.kind === "framed" && ["first", "last", "nth"].includes(call.function));

function boundCalls(call: WindowCall, place: Expression): [WindowCall, WindowCall] {
  if (call.kind === "interpolated") {
    const ofValue = firstOf(INTEGER, [[isPresent(call.value), place]]);
    return [nearestValue(ofValue, "before"), nearestValue(ofValue, "after")];
  }
  if (call.kind === "smoothed")
    return boundCalls({ kind: "framed", function: "count", value: call.value, frame: ROWS_SO_FAR }, place);
  if (call.kind !== "ranking" && isPick(call)) {
    const value = call.ignoreNulls ? firstOf(INTEGER, [[isPresent(call.value), place]]) : place;
    const source = { ...call, value, fallback: undefined, minValues: undefined };
    return [source, source];
  }
  const frame = call.kind === "framed" ? { ...call.frame, excludeCurrent: false } : THROUGH_TIES;
  const bound = (name: "min" | "max"): FramedCall => ({ kind: "framed", function: name, value: place, frame });
  return [bound("min"), bound("max")];
}

/** `place` counts each partition's rows from 1, in window order. */
export function sourceBounds(placed: Plan, spec: WindowSpec, place: Expression, call: WindowCall): SourceBounds {
  const framed = call.kind === "framed" ? call : undefined;
  const needed = (isPick(call) && framed?.minValues) || 0;
  const [rows, [from, to, valueCount]] = withWindows(placed, spec, [
    ...boundCalls(call, place),
    ...(framed && needed ? [{ ...framed, function: "count", minValues: undefined } as const] : []),
  ]);
  return {
    rows,
    from: valueCount ? firstOf(INTEGER, [[test("greater_or_equal", valueCount, whole(needed)), from]]) : from,
    to,
    counts: call.kind === "interpolated" ? isPresent(call.value) : (framed?.where ?? TRUE),
    skipsOwn: framed?.frame.excludeCurrent ?? false,
  };
}
