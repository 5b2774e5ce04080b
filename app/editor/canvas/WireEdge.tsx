import Add from "@mui/icons-material/Add";
import Close from "@mui/icons-material/Close";
import { IconButton } from "@mui/material";
import { memo, type ReactNode } from "react";
import {
  BaseEdge,
  EdgeLabelRenderer,
  type EdgeProps,
  getBezierPath,
  getSmoothStepPath,
  useInternalNode,
} from "reactflow";
import { printRef } from "../../../engine/graph/wiring.ts";
import { counted } from "../../../engine/message-text.ts";
import { useCounts } from "../state/counts.ts";
import { remove, searchToAdd } from "../state/node-actions.ts";
import { isReadOnly, useEditor } from "../state/store.ts";
import { type FlowEdge, inputOfWire, outputOfHandle } from "./flow.ts";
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

/** A curve that ran backwards would pass under the cards, so such a wire goes round, between the two rows. */
export const WireEdge = memo(function WireEdge(edge: EdgeProps<FlowEdge>): ReactNode {
  const ends = [useInternalNode(edge.source), useInternalNode(edge.target)].flatMap((node) => node ?? []);
  const count = useCounts(({ counts }) => counts.get(printRef(outputOfHandle(edge.source, edge.sourceHandleId))));
  const isTarget = useSpliceTarget(({ wire }) => wire === edge.id);
  const lowerTop = Math.max(...ends.map(({ position }) => position.y));
  const upperBottom = Math.min(...ends.map(({ position, measured }) => position.y + (measured.height ?? 0)));
  const [path, x, y] =
    edge.targetX < edge.sourceX && upperBottom < lowerTop
      ? getSmoothStepPath({ ...edge, centerY: (upperBottom + lowerTop) / 2, borderRadius: 12, offset: 14 })
      : getBezierPath(edge);
  return (
    <>
      <BaseEdge path={path} className={isTarget ? "is-target" : undefined} />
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
