import { PERIODS } from "../../schemas/window.ts";
import type { WholeFrame } from "./frames.ts";

export const PRESETS = {
  whole: { label: "Whole group", frame: { unit: "rows", from: "start", to: "end" } },
  running: { label: "Running total", frame: { unit: "rows", from: "start", to: 0 } },
  remaining: { label: "From here to the end", frame: { unit: "rows", from: 0, to: "end" } },
  lastRows: { label: "Last N rows", frame: { unit: "rows", from: -2, to: 0 } },
  lastDays: { label: "Last N days", frame: { unit: "day", from: -6, to: 0 } },
  centred: { label: "Centred", frame: { unit: "rows", from: -1, to: 1 } },
} as const satisfies Record<string, { label: string; frame: WholeFrame }>;

export type Preset = keyof typeof PRESETS;

export function presetOf({ unit, from, to, excludeCurrent }: WholeFrame): Preset | undefined {
  if (excludeCurrent) return undefined;
  const looksBack = typeof from === "number" && from <= 0 && to === 0;
  if (PERIODS.some((period) => period === unit)) return looksBack ? "lastDays" : undefined;
  if (unit !== "rows") return undefined;
  if (from === "start") return to === "end" ? "whole" : to === 0 ? "running" : undefined;
  if (to === "end") return from === 0 ? "remaining" : undefined;
  return looksBack ? "lastRows" : from < 0 && from === -to ? "centred" : undefined;
}
