import { Box } from "@mui/material";
import { type DragEvent, type ReactNode, useMemo, useRef, useState } from "react";
import {
  Background,
  type Connection,
  Controls,
  type OnDelete,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "reactflow";
import { connect } from "../../../engine/graph/edits.ts";
import { registry } from "../../../nodes/definitions.ts";
import { add, addFiles, remove } from "../state/node-actions.ts";
import { edit, endGesture, isReadOnly, useEditor } from "../state/store.ts";
import "./canvas.css";
import { EmptyCanvas } from "./EmptyCanvas.tsx";
import { edgesOf, type FlowEdge, type FlowNode, outputOfHandle } from "./flow.ts";
import { NodeCard } from "./NodeCard.tsx";
import { NODE_WIDTH } from "./placement.ts";
import { useFlowNodes } from "./useFlowNodes.ts";
import { useReveal } from "./useReveal.ts";
import { Wire } from "./Wire.tsx";

export const DRAGGED_TYPE = "application/x-mullion-node";

const NODE_TYPES = { step: NodeCard };
const EDGE_TYPES = { default: Wire };
const FIT = { maxZoom: 1, padding: { x: "28px", top: "24px", bottom: "40px" } } as const;
const DELETE_KEYS = ["Delete", "Backspace"];
const STARTING_VIEW = { x: 40, y: 60, zoom: 0.9 };

function onConnect({ source, sourceHandle, target, targetHandle }: Connection): void {
  edit((project) =>
    connect(project, outputOfHandle(source, sourceHandle), { node: target, port: Number(targetHandle) }, registry),
  );
}

const onDelete: OnDelete<FlowNode, FlowEdge> = ({ nodes, edges }) => {
  const ids = nodes.map(({ id }) => id);
  const wires = edges.filter(({ source, target }) => !ids.includes(source) && !ids.includes(target));
  remove(
    ids,
    wires.flatMap(({ data }) => data?.to ?? []),
  );
};

function Flow(): ReactNode {
  const flow = useReactFlow();
  const frame = useRef<HTMLElement>(null);
  const project = useEditor(({ history }) => history.present);
  const isEditable = !useEditor(isReadOnly);
  const [nodes, onNodesChange] = useFlowNodes();
  const [startsWithNodes] = useState(nodes.length > 0);
  const [pickedEdges, setPickedEdges] = useState<readonly string[]>([]);
  const edges = useMemo(
    () => edgesOf(project).map((edge) => ({ ...edge, selected: pickedEdges.includes(edge.id) })),
    [project, pickedEdges],
  );
  useReveal(frame);

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    const pointer = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    const position = { x: Math.round(pointer.x - NODE_WIDTH / 2), y: Math.round(pointer.y - 22) };
    const type = event.dataTransfer.getData(DRAGGED_TYPE);
    if (type) add(type, position);
    else void addFiles([...event.dataTransfer.files], position);
  }

  return (
    <Box
      ref={frame}
      component="section"
      aria-label="Canvas"
      sx={{ position: "relative", height: "100%" }}
      onDrop={onDrop}
      onDragOver={(event) => event.preventDefault()}
    >
      <ReactFlow<FlowNode, FlowEdge>
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={(changes) =>
          setPickedEdges(changes.applyTo(edges).flatMap(({ id, selected }) => (selected ? id : [])))
        }
        onNodeDragStop={endGesture}
        onSelectionDragStop={endGesture}
        onConnect={onConnect}
        onDelete={onDelete}
        deleteKeyCode={isEditable ? DELETE_KEYS : null}
        nodesDraggable={isEditable}
        connectionRadius={36}
        zoomOnDoubleClick={false}
        minZoom={0.15}
        defaultViewport={STARTING_VIEW}
        fitView={startsWithNodes}
        fitViewOptions={FIT}
      >
        <Background gap={20} />
        <Controls orientation="horizontal" style={{ margin: 6 }} showInteractive={false} fitViewOptions={FIT} />
      </ReactFlow>
      {nodes.length === 0 && <EmptyCanvas />}
    </Box>
  );
}

export function Canvas(): ReactNode {
  return (
    <ReactFlowProvider key={useEditor((state) => state.generation)}>
      <Flow />
    </ReactFlowProvider>
  );
}
