import type { KeyPair, Step } from "../plan/steps.ts";
import { operandOf } from "./expressions.ts";
import type { Input, Lowering } from "./steps.ts";

interface JoinSide {
  readonly input: Input;
  /** Hidden columns that hold the keys, since the two sides' own names may be alike. */
  readonly keys: readonly string[];
}

export type JoinSides = Readonly<Record<"left" | "right", JoinSide>>;

export function sidesOf(step: Step<"join">, keys: readonly KeyPair[], lowering: Lowering): JoinSides {
  function sideOf(side: keyof JoinSides): JoinSide {
    const input = lowering.input(step[side]);
    return { input, keys: keys.map((pair) => input.prepare(lowering.dialect.equated(operandOf(pair[side], input)))) };
  }
  return { left: sideOf("left"), right: sideOf("right") };
}
