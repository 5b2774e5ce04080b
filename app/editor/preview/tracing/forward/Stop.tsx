import { Box, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { JourneyStop, ReachedRows } from "../../../../../schemas/journey.ts";
import type { Place } from "../../../../../schemas/tracing.ts";
import { parseRef } from "../../../../../engine/graph/wiring.ts";
import { counted } from "../../../../../engine/message-text.ts";
import { NodeIcon } from "../../../canvas/NodeIcon.tsx";
import { useEditor } from "../../../state/store.ts";
import { useOutputName } from "../output-names.ts";
import { Value } from "../Value.tsx";
import { changesIn, type NamedCell } from "./changes.ts";
import { Reasons } from "./Reasons.tsx";
import { RowLink } from "./RowLink.tsx";

const ICON = 24;
const MOST_VALUES = 6;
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
  const { type, name } = useOutputName(node);
  return (
    <Box component="li" aria-label={name} sx={ITEM}>
      <Stack direction="row" spacing={1} sx={{ alignItems: "center" }}>
        <NodeIcon type={type} size={ICON} />
        <Typography noWrap title={name} sx={{ flex: 1, fontWeight: 600 }}>
          {name}
        </Typography>
        {badge}
      </Stack>
      <Stack spacing={0.25} sx={{ pl: ICON / 8 + 1 }}>
        {children}
      </Stack>
    </Box>
  );
}

const asTitle = (cells: readonly NamedCell[]): string =>
  cells.map(({ name, value }) => `${name}: ${value?.slice(0, 200) ?? "null"}`).join("\n");

function Values({ cells }: { cells: readonly NamedCell[] }): ReactNode {
  const others = cells.slice(MOST_VALUES);
  return (
    <div className="journey-values">
      {cells.length === 0 && "Unchanged"}
      {cells.slice(0, MOST_VALUES).map((cell) => (
        <span key={cell.name} title={asTitle([cell])} className={cell.isNew ? "is-new" : undefined}>
          {cell.name}{" "}
          <b>
            <Value value={cell.value} />
          </b>
        </span>
      ))}
      {others.length > 0 && <span title={asTitle(others)}>and {others.length.toLocaleString("en")} more</span>}
    </div>
  );
}

interface ReachedProps {
  readonly reached: ReachedRows;
  /** The rows that came into the node. */
  readonly arrived: readonly ReachedRows[];
  readonly isFirst?: boolean;
}

function Reached({ reached, arrived, isFirst }: ReachedProps): ReactNode {
  const { output, rowCount, rows } = reached;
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
        <div key={row} className="journey-row">
          <RowLink output={output} row={row} isFirst={isFirst} />
          <Values cells={changesIn(reached, cells, arrived)} />
        </div>
      ))}
    </>
  );
}

export const Start = ({ rows, place, isFirst }: { rows: ReachedRows; place?: Place; isFirst: boolean }): ReactNode => (
  <Item node={parseRef(rows.output).node}>
    {place && (
      <Typography color="textSecondary" sx={{ overflowWrap: "anywhere" }}>
        {place.file}
        {place.sheet !== undefined && `, sheet ${place.sheet}`}, line {place.line.toLocaleString("en")}
      </Typography>
    )}
    <Reached reached={rows} arrived={[]} isFirst={isFirst} />
  </Item>
);

const NodeName = ({ output }: { output: string }): ReactNode => useOutputName(output).name;

interface StopProps {
  readonly stop: JourneyStop;
  /** The output that is listed above it. On another branch, the stop says where the row came from. */
  readonly after: string;
  /** Every output's rows. */
  readonly everywhere: readonly ReachedRows[];
}

export function Stop({ stop, after, everywhere }: StopProps): ReactNode {
  const { node, outcome, arrivals, outputs } = stop;
  const arrived = everywhere.filter(({ output }) => arrivals.some((each) => each.output === output));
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
          From{" "}
          {arrivals.map(({ output }, place) => (
            <span key={output}>
              {place > 0 && " and "}
              <NodeName output={output} />
            </span>
          ))}
        </Typography>
      )}
      {outputs.map((reached) => (
        <Reached key={reached.output} reached={reached} arrived={arrived} />
      ))}
      {outcome === "passed" && <Reasons stop={stop} />}
    </Item>
  );
}
