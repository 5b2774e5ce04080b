import type { ReactNode } from "react";
import { BaseEdge, type EdgeProps, getBezierPath, getSmoothStepPath, useInternalNode } from "reactflow";
import type { FlowEdge } from "./flow.ts";

/** A curve that ran backwards would pass under the cards, so such a wire goes round, between the two rows. */
export function Wire(edge: EdgeProps<FlowEdge>): ReactNode {
  const ends = [useInternalNode(edge.source), useInternalNode(edge.target)].flatMap((node) => node ?? []);
  const lowerTop = Math.max(...ends.map(({ position }) => position.y));
  const upperBottom = Math.min(...ends.map(({ position, measured }) => position.y + (measured.height ?? 0)));
  const [path] =
    edge.targetX < edge.sourceX && upperBottom < lowerTop
      ? getSmoothStepPath({ ...edge, centerY: (upperBottom + lowerTop) / 2, borderRadius: 12, offset: 14 })
      : getBezierPath(edge);
  return <BaseEdge path={path} />;
}
