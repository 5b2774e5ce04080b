import { set } from "../../engine/document/changes.ts";
import { quoteColumn } from "../../engine/formula/quoting.ts";
import { columnsIn, tryParsing } from "../../engine/formula/syntax.ts";
import type { Change } from "../../schemas/changes.ts";
import type { Pair } from "../shared/key-pairs.ts";
import { type Inputs, namesAfterSwap } from "./joined-names.ts";
import type { JoinSettings, Kind } from "./settings.ts";

const MIRRORED: Partial<Record<Kind, Kind>> = { left: "right", right: "left" };

function swappedCondition(settings: JoinSettings, columns: Inputs): Change[] {
  const { condition = "" } = settings;
  const syntax = tryParsing(condition);
  if (!syntax) return [];
  const names = namesAfterSwap(settings, columns);
  // From the right, so that the spans still to come stay where they are.
  const swapped = columnsIn(syntax)
    .toSorted((a, b) => b.from - a.from)
    .reduce((text, { name, from, to }) => {
      const now = names.get(name) ?? name;
      return now === name ? text : text.slice(0, from) + quoteColumn(now) + text.slice(to);
    }, condition);
  return [set(["condition"], swapped)];
}

/** Swaps the inputs and the names of their columns, for a Join that was wired the wrong way round. */
export function rewired(settings: JoinSettings, inputs: readonly (string | null)[], columns: Inputs = []): Change[] {
  const { on = [], asOf } = settings;
  const turn = (path: readonly (string | number)[], { left, right }: Pair): Change[] => [
    set([...path, "left"], right),
    set([...path, "right"], left),
  ];
  return [
    set(["inputs", 0], inputs[1] ?? null),
    set(["inputs", 1], inputs[0] ?? null),
    ...on.flatMap((each, index) => turn(["on", index], each)),
    ...(asOf ? turn(["asOf"], asOf) : []),
    ...swappedCondition(settings, columns),
  ];
}

/** Swaps the inputs, and all the settings with them. */
export function swapped(settings: JoinSettings, inputs: readonly (string | null)[], columns?: Inputs): Change[] {
  const { kind, asOf } = settings;
  const turnsRound = asOf && asOf.direction !== "nearest";
  return [
    ...rewired(settings, inputs, columns),
    ...(kind ? [set(["kind"], MIRRORED[kind] ?? kind)] : []),
    ...(turnsRound ? [set(["asOf", "direction"], asOf.direction === "forward" ? undefined : "forward")] : []),
  ];
}
