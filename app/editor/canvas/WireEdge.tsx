import Add from "@mui/icons-material/Add";
import Close from "@mui/icons-material/Close";
import { IconButton } from "@mui/material";
import { memo, type ReactNode } from "react";
import {
  BaseEdge,
  EdgeLabelRenderer,
  type EdgeProps,
  getBezierPath,
  type Node,
  type Rect,
  useNodesStore,
} from "reactflow";
import { useShallow } from "zustand/react/shallow";
import { printRef } from "../../../engine/graph/wiring.ts";
import { counted } from "../../../engine/message-text.ts";
import { useCounts } from "../state/counts.ts";
import { remove, searchToAdd } from "../state/node-actions.ts";
import { isReadOnly, useEditor } from "../state/store.ts";
import { type FlowEdge, inputOfWire, outputOfHandle } from "./flow.ts";
import { useWireLight } from "./lit-path.ts";
import { detour, pathThrough } from "./routing.ts";
import { useSpliceTarget } from "./useWiring.ts";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const shortCount = (count: number): string => (count < 100_000 ? count.toLocaleString("en") : COMPACT.format(count));

function Buttons({ id, x, y }: { id: string; x: number; y: number }): ReactNode {
  const isAlone = useEditor((state) => state.selection.length === 0 && !isReadOnly(state));
  const into = inputOfWire(id);
  if (!isAlone) return null;
  return (
    <EdgeLabelRenderer>
      <div className="wire-buttons nopan" style={{ transform: `translate(${x}px, ${y + 12}px) translateX(-50%)` }}>
        <IconButton
          aria-label="Insert a node here"
          onClick={({ clientX, clientY }) =>
            searchToAdd({ into, at: { x: Math.round(x), y: Math.round(y - 22) } }, { x: clientX, y: clientY })
          }
        >
          <Add sx={{ fontSize: 14 }} />
        </IconButton>
        <IconButton aria-label="Remove this connection" onClick={() => remove([], [into])}>
          <Close sx={{ fontSize: 14 }} />
        </IconButton>
      </div>
    </EdgeLabelRenderer>
  );
}

const knownCards = new WeakMap<readonly Node[], Rect[]>();

/** A node on its way onto a wire is left out, or the wire would dodge it. */
function cardsOf(nodes: readonly Node[]): Rect[] {
  const cards =
    knownCards.get(nodes) ??
    nodes
      .filter(({ id }) => id !== useSpliceTarget.getState().dragged)
      .map(({ position, measured }) => ({ ...position, width: measured?.width ?? 0, height: measured?.height ?? 0 }));
  knownCards.set(nodes, cards);
  return cards;
}

export const WireEdge = memo(function WireEdge(edge: EdgeProps<FlowEdge>): ReactNode {
  const output = printRef(outputOfHandle(edge.source, edge.sourceHandleId));
  const count = useCounts(({ counts }) => counts.get(output));
  const light = useWireLight(output, edge.target);
  const isTarget = useSpliceTarget(({ wire }) => wire === edge.id);
  const [from, to] = [
    { x: edge.sourceX, y: edge.sourceY },
    { x: edge.targetX, y: edge.targetY },
  ];
  const around = useNodesStore(
    useShallow(({ nodes }) => {
      const corners = detour(from, to, cardsOf(nodes), Number(edge.targetHandleId));
      return corners && pathThrough(corners);
    }),
  );
  const [path, x, y] = around ?? getBezierPath(edge);
  return (
    <>
      <BaseEdge path={path} className={isTarget ? "is-target" : light && `is-${light}`} />
      {count !== undefined && (
        <text className="wire-count" x={x} y={y - 6}>
          <title>{counted(count, "row")}</title>
          {shortCount(count)}
        </text>
      )}
      {edge.selected && <Buttons id={edge.id} x={x} y={y} />}
    </>
  );
});
