import { List, ListItemButton, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { WindowExplanation } from "../../../../schemas/insights.ts";
import { useCells } from "../cells.ts";
import { Pager, type Paging } from "./Pager.tsx";

/** A window's source rows are in the grid itself. */
export function WindowSources({ explanation, ...paging }: Paging & { explanation: WindowExplanation }): ReactNode {
  const { count, sources, hasValues } = explanation;
  return (
    <>
      <Typography variant="caption" component="p" color="textSecondary" sx={{ px: 2, pt: 1 }}>
        Choose a row to see it in the grid.
      </Typography>
      <List component="div" dense sx={{ width: 320, maxHeight: 260, overflowY: "auto", py: 0.5 }}>
        {sources.map(({ inputRow, shownRow, value, with: other }) => (
          <ListItemButton
            key={inputRow}
            data-source
            disabled={shownRow === null}
            onClick={() => shownRow && useCells.setState({ jump: { row: shownRow } })}
            sx={{ gap: 2, py: 0.25 }}
          >
            <Typography color="textSecondary" sx={{ flexShrink: 0 }}>
              Input row {inputRow.toLocaleString("en")}
              {shownRow === null && ", not kept"}
            </Typography>
            <Typography noWrap title={value ?? undefined} sx={{ ml: "auto" }}>
              {hasValues && (value ?? "null")}
              {other !== undefined && ` with ${other ?? "null"}`}
            </Typography>
          </ListItemButton>
        ))}
      </List>
      <Pager count={count} {...paging} />
    </>
  );
}
