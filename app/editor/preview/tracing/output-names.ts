import { useShallow } from "zustand/react/shallow";
import { labelOf, outputName } from "../../../../engine/graph/analysis-lookups.ts";
import { parseRef } from "../../../../engine/graph/wiring.ts";
import { useEditor } from "../../state/store.ts";

interface OutputName {
  readonly node: string;
  readonly type: unknown;
  /** The node's label, and the port's unless it is the first. */
  readonly label: string;
  /** With the id, unless the user has given a label. */
  readonly name: string;
  readonly isSource: boolean;
}

export function useOutputName(output: string): OutputName {
  return useEditor(
    useShallow(({ analysis }) => {
      const { node, port } = parseRef(output);
      const found = analysis.nodes.get(node);
      const portLabel = port && found?.definition?.outputs.find(({ name }) => name === port)?.label;
      const label = [found ? labelOf(found) : node, portLabel].filter(Boolean).join(": ");
      return {
        node,
        type: found?.node.type,
        label,
        name: found ? outputName(found, port) : node,
        isSource: found?.definition?.group === "Sources",
      };
    }),
  );
}
