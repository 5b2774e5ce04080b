import { Box, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { JourneyStop, ReachedRows } from "../../../../../schemas/journey.ts";
import { parseRef } from "../../../../../engine/graph/wiring.ts";
import { counted } from "../../../../../engine/message-text.ts";
import { NodeIcon } from "../../../canvas/NodeIcon.tsx";
import { useEditor } from "../../../state/store.ts";
import { useOutputName } from "../output-names.ts";
import { Value } from "../Value.tsx";
import { RowLink } from "./RowLink.tsx";

const ICON = 24;
const OUTCOMES = { dropped: ["Dropped", "error"], unknown: ["Not followed", "warning"] } as const;

/** A line joins each icon to the next. */
const ITEM = {
  position: "relative",
  pb: 1.5,
  "&:not(:last-child)::before": {
    content: '""',
    position: "absolute",
    top: ICON + 3,
    bottom: 3,
    left: ICON / 2 - 1,
    borderLeft: 2,
    borderColor: "divider",
  },
};

function Item({ node, badge, children }: { node: string; badge?: ReactNode; children: ReactNode }): ReactNode {
  const { type, label } = useOutputName(node);
  return (
    <Box component="li" aria-label={`${label} (${node})`} sx={ITEM}>
      <Stack direction="row" spacing={1} sx={{ alignItems: "center" }}>
        <NodeIcon type={type} size={ICON} />
        <Typography noWrap title={`${label} (${node})`} sx={{ flex: 1 }}>
          <b>{label}</b> <span className="trace-blank">{node}</span>
        </Typography>
        {badge}
      </Stack>
      <Stack spacing={0.25} sx={{ pl: ICON / 8 + 1 }}>
        {children}
      </Stack>
    </Box>
  );
}

function Reached({ reached, isFirst }: { reached: ReachedRows; isFirst?: boolean }): ReactNode {
  const { output, columns, rowCount, rows } = reached;
  const { node, port } = parseRef(output);
  const portLabel = useEditor(({ analysis }) =>
    port ? analysis.nodes.get(node)?.definition?.outputs.find(({ name }) => name === port)?.label : undefined,
  );
  return (
    <>
      {(portLabel || rowCount > 1) && (
        <Typography variant="caption" color="textSecondary">
          {[portLabel, rowCount > 1 && counted(rowCount, "row")].filter(Boolean).join(": ")}
          {rowCount > rows.length && `, the first ${rows.length} listed`}
        </Typography>
      )}
      {rows.map(({ row, cells }) => (
        <Stack key={row} direction="row" spacing={1} sx={{ "& > button": { flexShrink: 0 } }}>
          <RowLink output={output} row={row} isFirst={isFirst} />
          <Typography
            noWrap
            color="textSecondary"
            title={columns.map(({ name }, index) => `${name}: ${cells[index]?.slice(0, 200) ?? "null"}`).join("\n")}
          >
            {cells.slice(0, 12).map((cell, index) => (
              <span key={index}>
                {index > 0 && " · "}
                <Value value={cell} />
              </span>
            ))}
          </Typography>
        </Stack>
      ))}
    </>
  );
}

export const Start = ({ rows, isFirst }: { rows: ReachedRows; isFirst: boolean }): ReactNode => (
  <Item node={parseRef(rows.output).node}>
    <Reached reached={rows} isFirst={isFirst} />
  </Item>
);

/** `after` is the output that is listed above it. On another branch, the stop says where the row came from. */
export function Stop({ stop, after }: { stop: JourneyStop; after: string }): ReactNode {
  const { node, outcome, reason, arrivals, outputs } = stop;
  const [word, color] = outcome === "passed" ? [] : OUTCOMES[outcome];
  const badge = word && (
    <Typography variant="caption" color={color} sx={{ fontWeight: 600 }}>
      {word}
    </Typography>
  );
  const isBranch = arrivals.some(({ output }) => output !== after);
  return (
    <Item node={node} badge={badge}>
      {isBranch && (
        <Typography variant="caption" color="textSecondary">
          From {arrivals.map(({ output }) => output).join(" and ")}
        </Typography>
      )}
      {outputs.map((reached) => (
        <Reached key={reached.output} reached={reached} />
      ))}
      {outcome === "passed" && reason && (
        <Typography sx={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>{reason}</Typography>
      )}
    </Item>
  );
}
