import { Box, ButtonBase, Table, TableBody, TableCell, TableHead, TableRow, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { InputSources, InputsExplanation } from "../../../../schemas/insights.ts";
import { parseRef } from "../../../../engine/graph/wiring.ts";
import { counted } from "../../../../engine/message-text.ts";
import { isNumeric } from "../../../../engine/plan/type-rules.ts";
import { showRow } from "../show-row.ts";
import { Pager, type Paging } from "./Pager.tsx";

const CELLS = {
  "& th, & td": { px: 1, py: 0.375, maxWidth: 200, fontSize: 13, fontVariantNumeric: "tabular-nums" },
  "& th, & td, & caption": { whiteSpace: "pre", overflow: "hidden", textOverflow: "ellipsis" },
  "& caption": { captionSide: "top", p: 1, pb: 0, color: "text.primary", fontWeight: 600, fontSize: 13 },
  "& tbody tr": { cursor: "pointer" },
};

function InputTable({ label, output, columns, used, count, rows }: InputSources): ReactNode {
  const align = columns.map(({ type }) => (isNumeric(type) ? "right" : "left"));
  return (
    <Table size="small" sx={CELLS}>
      <caption>
        {label}: {counted(count, "row")} of {output}
      </caption>
      <TableHead>
        <TableRow>
          <TableCell sx={{ width: 48, color: "text.secondary" }}>Row</TableCell>
          {columns.map(({ name }, index) => (
            <TableCell key={name} align={align[index]} sx={{ color: "text.secondary" }}>
              {name}
            </TableCell>
          ))}
        </TableRow>
      </TableHead>
      <TableBody>
        {rows.map(({ row, cells }, place) => (
          <TableRow key={place} hover onClick={() => showRow(parseRef(output), row)}>
            <TableCell>
              <ButtonBase
                data-source
                aria-label={`${label} row ${row}`}
                sx={{ font: "inherit", color: "primary.main", "&:focus-visible": { outline: "2px solid" } }}
              >
                {row.toLocaleString("en")}
              </ButtonBase>
            </TableCell>
            {columns.map(({ name }, index) => (
              <TableCell
                key={name}
                align={align[index]}
                title={cells[index] ?? undefined}
                sx={{
                  bgcolor: used.includes(name) ? "var(--source)" : undefined,
                  ...(cells[index] === null && { color: "text.secondary", fontStyle: "italic" }),
                }}
              >
                {cells[index] ?? "null"}
              </TableCell>
            ))}
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}

/** These rows are not in the grid, so they are shown whole. */
export function InputTables({ explanation, ...paging }: Paging & { explanation: InputsExplanation }): ReactNode {
  const { inputs, sentence } = explanation;
  return (
    <Box sx={{ minWidth: 360, maxWidth: 720 }}>
      <Typography sx={{ px: 2, pt: 1.5, width: 0, minWidth: "100%", boxSizing: "border-box" }}>{sentence}</Typography>
      <Box sx={{ maxHeight: 320, overflow: "auto", px: 1 }}>
        {inputs.map((input, index) => input.rows.length > 0 && <InputTable key={index} {...input} />)}
      </Box>
      <Typography variant="caption" component="p" color="textSecondary" sx={{ px: 2, py: 1 }}>
        Choose a row to see it in its own node.
      </Typography>
      <Pager count={Math.max(...inputs.map(({ count }) => count))} {...paging} />
    </Box>
  );
}
