import type { Change } from "../../schemas/changes.ts";
import { set } from "../../engine/document/changes.ts";
import type { CompileContext } from "../../engine/graph/node-definition.ts";
import type { Hint } from "../../engine/graph/node-insights.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import type { NamedCall, WindowCall } from "../../engine/plan/windows.ts";
import { gapsHint, historyHint, tiesHint } from "../shared/windows/hints.ts";
import type { Windowing } from "../shared/windows/windowing.ts";

function rowFrame(call: WindowCall): { from: "start" | number; to: "end" | number } | undefined {
  const frame = call.kind === "framed" && call.frame.unit === "rows" ? call.frame : undefined;
  return frame?.from === "start" && frame.to === "end" ? undefined : frame;
}

const isSliding = (call: WindowCall): boolean =>
  [rowFrame(call)?.from, rowFrame(call)?.to].some((end) => typeof end === "number" && end !== 0);
const isNumbering = (call: WindowCall): boolean => call.kind === "ranking" && call.function === "row_number";

export function windowHints(calls: readonly NamedCall[], windowing: Windowing, context: CompileContext): Hint[] {
  const each = (applies: (call: WindowCall) => unknown, path: readonly string[], value: string): Change[] =>
    calls.flatMap(({ call }, index) => (applies(call) ? set(["aggregations", index, ...path], value) : []));
  const atRisk = calls.filter(({ call }) => rowFrame(call) ?? (isNumbering(call) || call.kind === "offset"));
  const changes = [...each(rowFrame, ["frame", "unit"], "groups"), ...each(isNumbering, ["function"], "rank")];
  return [
    ...tiesHint(context.input, windowing, {
      names: namesOf(atRisk),
      sharing: changes.length ? { kind: "change", label: "Give ties the same result", changes } : undefined,
      prefersSharing: atRisk.every(({ call }) => rowFrame(call) && !isSliding(call)),
      needsOneKey: calls.some(({ call }) => call.kind === "framed" && call.frame.unit === "range"),
    }),
    ...gapsHint(context.input, windowing, namesOf(calls.filter(({ call }) => isSliding(call))), (step) =>
      each(isSliding, ["frame", "unit"], step),
    ),
    ...historyHint(context, windowing),
  ];
}
