// Plain elements and a style sheet, because hundreds of cards can change with one keystroke.
import { memo, useEffect, useRef, useState, type ReactNode } from "react";
import { Handle, Position, useUpdateNodeInternals, type NodeProps } from "reactflow";
import type { OutputPort } from "../../../engine/graph/node-definition.ts";
import { useEditor } from "../state/store.ts";
import { LabelInput } from "./LabelInput.tsx";
import { NodeIcon } from "./NodeIcon.tsx";
import { type Face, useFace } from "./faces.ts";
import { inputHandle, outputHandle, type FlowNode } from "./flow.ts";
import { useNodeLight } from "./lit-path.ts";

interface PortsProps {
  readonly side: "target" | "source";
  /** As JSON, so that equal ports compare equal and cause no render. */
  readonly ports: string;
  readonly isConnectable: boolean;
}

/** A lone port sits level with the title. Several are listed, each with its label. */
const Ports = memo(function Ports({ side, ports, isConnectable }: PortsProps): ReactNode {
  const listed = JSON.parse(ports) as OutputPort[];
  const position = side === "target" ? Position.Left : Position.Right;
  const drawn = listed.map(({ name, label }, index) => {
    const id = side === "target" ? inputHandle(index) : outputHandle(name);
    const handle = (
      <Handle
        key={id}
        id={id}
        type={side}
        position={position}
        isConnectable={isConnectable}
        title={label}
        data-port={label}
      />
    );
    if (listed.length < 2) return handle;
    return (
      <div key={id} className="card-port">
        {label}
        {handle}
      </div>
    );
  });
  return listed.length < 2 ? drawn : <div className={`card-ports is-${side}`}>{drawn}</div>;
});

/** Tells React Flow when a node's ports change. Doing so on the first draw would fit the view to this node alone. */
function useRemeasuring(id: string, ports: string): void {
  const remeasure = useUpdateNodeInternals();
  const measured = useRef(ports);
  useEffect(() => {
    if (measured.current !== ports) remeasure(id);
    measured.current = ports;
  }, [remeasure, id, ports]);
}

function Renaming({ id, onDone }: { id: string; onDone(): void }): ReactNode {
  const analysis = useEditor((state) => state.analysis.nodes.get(id));
  return (
    analysis && (
      <LabelInput
        analysis={analysis}
        className="nodrag"
        autoFocus
        onFocus={({ target }) => target.select()}
        onBlur={onDone}
      />
    )
  );
}

const Body = memo(function Body({
  id,
  type,
  label,
  description,
  isEditable,
}: Pick<Face, "type" | "label" | "description" | "isEditable"> & { id: string }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  return (
    <>
      <div
        className="card-title"
        title={isEditable ? "Double-click to rename" : undefined}
        onDoubleClick={() => setRenaming(isEditable)}
      >
        <NodeIcon type={type} />
        {isRenaming ? <Renaming id={id} onDone={() => setRenaming(false)} /> : <span>{label}</span>}
      </div>
      <div className="card-description" title={description}>
        {description}
      </div>
    </>
  );
});

const Card = memo(function Card({ id, selected }: { id: string; selected: boolean }): ReactNode {
  const face = useFace(id);
  const light = useNodeLight(id);
  useRemeasuring(id, `${face?.inputs} ${face?.outputs}`);
  if (!face) return null;
  const { type, label, description, isEditable, tone } = face;
  const states = [selected && "selected", face.isDashed && "dashed", light].flatMap((each) =>
    each ? `is-${each}` : [],
  );
  return (
    <div className={["card", `has-${tone}`, ...states].join(" ")}>
      <Body {...{ id, type, label, description, isEditable }} />
      <div className="card-foot">
        <span>{id}</span>
        <span className={`card-status is-${tone}`} title={face.detail}>
          {face.text}
        </span>
      </div>
      {face.place && (
        <div className={`card-place${face.isServer ? " is-server" : ""}`} title={face.placeDetail}>
          {face.place}
        </div>
      )}
      <Ports side="target" ports={face.inputs} isConnectable={isEditable} />
      <Ports side="source" ports={face.outputs} isConnectable={isEditable} />
    </div>
  );
});

export const NodeCard = ({ id, selected }: NodeProps<FlowNode>): ReactNode => <Card id={id} selected={selected} />;
