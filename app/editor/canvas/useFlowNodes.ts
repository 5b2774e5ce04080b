import { useMemo, useState } from "react";
import type { Dimensions, OnNodesChange } from "reactflow";
import { moveNodes } from "../../../engine/graph/edits.ts";
import { edit, select, useEditor } from "../state/store.ts";
import type { FlowNode } from "./flow.ts";
import { positionsOf } from "./placement.ts";

const NO_DATA = {};

/** The project is the only owner of positions and the store of the selection; only measured sizes live here. */
export function useFlowNodes(): [FlowNode[], OnNodesChange<FlowNode>] {
  const project = useEditor(({ history }) => history.present);
  const automatic = useEditor((state) => state.automatic);
  const selection = useEditor((state) => state.selection);
  const [sizes, setSizes] = useState<ReadonlyMap<string, Dimensions | undefined>>(new Map());

  const nodes = useMemo(
    () =>
      [...positionsOf(project, automatic)].map(([id, position]): FlowNode => ({
        id,
        type: "step",
        position,
        data: NO_DATA,
        selected: selection.includes(id),
        measured: sizes.get(id),
        ariaLabel: id,
      })),
    [project, automatic, selection, sizes],
  );

  const onChange: OnNodesChange<FlowNode> = (changes) => {
    const measured = changes.getByType("dimensions").map(({ id, dimensions }) => [id, dimensions] as const);
    if (measured.length) setSizes((known) => new Map([...known, ...measured]));

    const moves = changes
      .getByType("position")
      .flatMap(({ id, position }) =>
        position ? [[id, { x: Math.round(position.x), y: Math.round(position.y) }] as const] : [],
      );
    if (moves.length) edit((current) => moveNodes(current, new Map(moves)), `move ${moves.map(([id]) => id).join()}`);

    const picks = changes.getByType("select");
    const untouched = useEditor.getState().selection.filter((id) => !picks.some((pick) => pick.id === id));
    if (picks.length) select([...untouched, ...picks.filter(({ selected }) => selected).map(({ id }) => id)]);
  };

  return [nodes, onChange];
}
