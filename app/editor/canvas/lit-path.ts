// The part of the canvas that a trace lights up.
import { useEffect } from "react";
import { create } from "zustand";
import { parseRef } from "../../../engine/graph/wiring.ts";

export interface LitPath {
  /** The outputs that the value or the row passed through. */
  readonly outputs: readonly string[];
  /** The node that the panel is about. */
  readonly current: string;
  /** The nodes that dropped the row. */
  readonly dropped?: readonly string[];
}

type Light = "current" | "dropped" | "lit" | "dim";

interface Lights {
  readonly outputs: ReadonlySet<string>;
  /** Empty while nothing is traced. */
  readonly nodes: ReadonlyMap<string, Light>;
  /** The node to keep in sight. */
  readonly focus?: string;
}

const UNLIT: Lights = { outputs: new Set(), nodes: new Map(), focus: undefined };

export const useLights = create(() => UNLIT);

function lightsOf({ outputs, current, dropped = [] }: LitPath): Lights {
  const nodes = new Map<string, Light>(outputs.map((output) => [parseRef(output).node, "lit"]));
  nodes.set(current, "current");
  for (const node of dropped) nodes.set(node, "dropped");
  return { outputs: new Set(outputs), nodes, focus: dropped[0] ?? current };
}

/** Lights the path for as long as the component is on screen. */
export function useLitPath(path: LitPath): void {
  const text = JSON.stringify(path);
  useEffect(() => useLights.setState(lightsOf(JSON.parse(text) as LitPath)), [text]);
  useEffect(() => () => useLights.setState(UNLIT), []);
}

export const useNodeLight = (id: string): Light | undefined =>
  useLights(({ nodes }) => (nodes.size ? (nodes.get(id) ?? "dim") : undefined));

export const useWireLight = (output: string, into: string): Light | undefined =>
  useLights(({ nodes, outputs }) =>
    nodes.size ? (outputs.has(output) && nodes.has(into) ? "lit" : "dim") : undefined,
  );
