import { Box, Stack, Typography } from "@mui/material";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { Handle, type NodeProps, Position, useUpdateNodeInternals } from "reactflow";
import type { OutputPort } from "../../../engine/graph/contract.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { isReadOnly, useEditor } from "../state/store.ts";
import { type FlowNode, inputHandle, inputLabels, outputHandle, outputPorts } from "./flow.ts";
import { LabelInput } from "./LabelInput.tsx";
import { NodeIcon } from "./NodeIcon.tsx";
import { NODE_WIDTH, PORT_HEIGHT } from "./placement.ts";
import { descriptionOf, labelOf, statusOf, useNodeProblems } from "./status.ts";

interface PortsProps {
  readonly side: "target" | "source";
  readonly ports: readonly { id: string; label: string }[];
  readonly isConnectable: boolean;
}

/** A lone port sits level with the title. Several are listed, each with its label. */
function Ports({ side, ports, isConnectable }: PortsProps): ReactNode {
  const position = side === "target" ? Position.Left : Position.Right;
  const handle = (id: string, label: string, top: number | string): ReactNode => (
    <Handle
      key={id}
      id={id}
      type={side}
      position={position}
      isConnectable={isConnectable}
      title={label}
      data-port={label}
      style={{ top }}
    />
  );
  if (ports.length < 2) return ports.map(({ id, label }) => handle(id, label, 22));
  return ports.map(({ id, label }) => (
    <Box
      key={id}
      sx={{
        position: "relative",
        px: 1.5,
        fontSize: 11,
        lineHeight: `${PORT_HEIGHT}px`,
        color: "text.secondary",
        textAlign: side === "target" ? "left" : "right",
      }}
    >
      {label}
      {handle(id, label, "50%")}
    </Box>
  ));
}

/** Tells React Flow when a node's ports change. Doing so on the first draw would fit the view to this node alone. */
function useRemeasuring(id: string, ports: string): void {
  const remeasure = useUpdateNodeInternals();
  const measured = useRef(ports);
  useEffect(() => {
    if (measured.current !== ports) remeasure(id);
    measured.current = ports;
  }, [remeasure, id, ports]);
}

function Card({ analysis, selected }: { analysis: NodeAnalysis; selected: boolean }): ReactNode {
  const { id, type } = analysis.node;
  const [isRenaming, setRenaming] = useState(false);
  const readOnly = useEditor(isReadOnly);
  const isEditable = analysis.settings !== undefined && !readOnly;
  const problems = useNodeProblems(analysis);
  const status = readOnly ? ({ text: "Read-only", colour: "text.secondary" } as const) : statusOf(analysis, problems);
  const inputs = inputLabels(analysis).map((label, port) => ({ id: inputHandle(port), label }));
  // As text, so that the card is drawn again only when its ports change.
  const outputsJson = useEditor(({ history }) => JSON.stringify(outputPorts(analysis, history.present)));
  const outputs = (JSON.parse(outputsJson) as OutputPort[]).map(({ name, label }) => ({
    id: outputHandle(name),
    label,
  }));
  useRemeasuring(id, `${inputs.length} ${outputsJson}`);
  const description = descriptionOf(analysis);
  const edge = selected ? "primary.main" : status.colour === "error.main" ? "error.main" : "divider";

  return (
    <Box
      sx={{
        width: NODE_WIDTH,
        pb: Math.max(inputs.length, outputs.length) > 1 ? 0.75 : 0,
        bgcolor: "background.paper",
        borderRadius: 1.5,
        border: 1,
        borderColor: edge,
        borderStyle: analysis.state === "unset" || !analysis.settings ? "dashed" : "solid",
        boxShadow: selected
          ? "0 0 0 3px color-mix(in srgb, var(--mui-palette-primary-main) 25%, transparent)"
          : "0 1px 3px rgb(0 0 0 / 8%)",
      }}
    >
      <Stack spacing={0.75} sx={{ p: 1.25, pb: 1 }}>
        <Stack direction="row" spacing={1} sx={{ alignItems: "center" }} onDoubleClick={() => setRenaming(isEditable)}>
          <NodeIcon type={type} />
          {isRenaming ? (
            <LabelInput
              analysis={analysis}
              className="nodrag"
              autoFocus
              onFocus={({ target }) => target.select()}
              onBlur={() => setRenaming(false)}
            />
          ) : (
            <Typography
              variant="subtitle2"
              component="span"
              noWrap
              title={isEditable ? "Double-click to rename" : undefined}
            >
              {labelOf(analysis)}
            </Typography>
          )}
        </Stack>
        <Typography
          variant="caption"
          color="textSecondary"
          title={description}
          sx={{
            height: "2.8em",
            overflow: "hidden",
            overflowWrap: "anywhere",
            display: "-webkit-box",
            WebkitBoxOrient: "vertical",
            WebkitLineClamp: 2,
          }}
        >
          {description}
        </Typography>
        <Stack
          direction="row"
          spacing={1}
          sx={{ justifyContent: "space-between", fontSize: 11, lineHeight: "14px", whiteSpace: "nowrap" }}
        >
          <Box sx={{ color: "text.secondary", overflow: "hidden", textOverflow: "ellipsis" }}>{id}</Box>
          <Box
            title={problems[0]?.message}
            sx={{
              color: status.colour,
              fontWeight: 500,
              "&::before": {
                content: '""',
                display: "inline-block",
                width: 6,
                height: 6,
                mr: 0.5,
                mb: "1px",
                borderRadius: "50%",
                bgcolor: "currentColor",
              },
            }}
          >
            {status.text}
          </Box>
        </Stack>
      </Stack>
      <Ports side="target" ports={inputs} isConnectable={isEditable} />
      <Ports side="source" ports={outputs} isConnectable={isEditable} />
    </Box>
  );
}

export const NodeCard = memo(function NodeCard({ id, selected }: NodeProps<FlowNode>): ReactNode {
  const analysis = useEditor((state) => state.analysis.nodes.get(id));
  return analysis && <Card analysis={analysis} selected={selected} />;
});
