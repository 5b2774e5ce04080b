import { Box, ButtonBase, Typography } from "@mui/material";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { NodeIcon } from "../../canvas/NodeIcon.tsx";
import { useTrace, type Visited } from "../../state/trace.ts";
import { goBack } from "./focus.ts";
import { useOutputName } from "./output-names.ts";
import { Value } from "./Value.tsx";

function Stop({ view, value, place }: Visited & { place: number }): ReactNode {
  const { type, name } = useOutputName(view.output);
  const row = `row ${view.row.toLocaleString("en")}`;
  return (
    <ButtonBase
      title="Go back to this step"
      onClick={() => goBack(place)}
      sx={{ width: "100%", gap: 1, px: 2, pl: 2.75, py: 0.375, "&:hover": { bgcolor: "var(--tint)" } }}
    >
      <NodeIcon type={type} size={20} />
      <Typography component="span" noWrap sx={{ flex: 1, textAlign: "left" }}>
        {name} <span className="trace-blank">· {view.kind === "journey" ? row : `${view.column}, ${row}`}</span>
      </Typography>{" "}
      {value !== undefined && (
        <Typography component="span" noWrap color="primary" sx={{ maxWidth: "40%", fontWeight: 600 }}>
          <Value value={value} />
        </Typography>
      )}
    </ButtonBase>
  );
}

/** The steps that led here, each a way back. */
export function Trail(): ReactNode {
  const trail = useTrace((trace) => trace.trail);
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => void list.current?.scrollTo({ top: list.current.scrollHeight }), [trail]);
  if (trail.length === 0) return null;
  return (
    <Box
      ref={list}
      component="ol"
      aria-label="Trail"
      sx={{
        m: 0,
        px: 0,
        py: 0.5,
        flexShrink: 0,
        maxHeight: "22%",
        overflowY: "auto",
        listStyle: "none",
        bgcolor: "background.default",
        borderBottom: 1,
        borderColor: "divider",
      }}
    >
      {trail.map((visited, place) => (
        <li key={place}>
          <Stop {...visited} place={place} />
        </li>
      ))}
    </Box>
  );
}
