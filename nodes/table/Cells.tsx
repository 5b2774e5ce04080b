import Close from "@mui/icons-material/Close";
import { Box, IconButton, Pagination } from "@mui/material";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { append, remove } from "../../engine/document/changes.ts";
import { typedText } from "../../engine/plan/typed-values.ts";
import { useForm, useProblems } from "../shared/form/context.tsx";
import { AddButton, Line, Messages } from "../shared/form/layout.tsx";
import type { TableSettings } from "./definition.ts";
import { pastedCells, writeCells } from "./edits.ts";

const PAGE_ROWS = 25;
const PROBLEMS_SHOWN = 5;

const LOOK = {
  borderCollapse: "collapse",
  minWidth: "100%",
  fontSize: 13,
  "& th": { fontWeight: 500, color: "text.secondary", textAlign: "left", px: 0.75, whiteSpace: "nowrap" },
  "& td:has(input)": { border: 1, borderColor: "divider", p: 0 },
  "& input": {
    width: "100%",
    minWidth: 88,
    boxSizing: "border-box",
    border: 0,
    p: 0.75,
    font: "inherit",
    color: "inherit",
    background: "none",
  },
  "& input[aria-invalid=true]": { boxShadow: "inset 0 0 0 1.5px var(--mui-palette-error-main)" },
};

const ROWS_DOWN: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

function moveFocus(event: KeyboardEvent<HTMLInputElement>): void {
  const down = ROWS_DOWN[event.key];
  const cell = event.currentTarget.closest("td");
  if (!down || !cell || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const row = cell.parentElement?.[down > 0 ? "nextElementSibling" : "previousElementSibling"];
  row?.children[cell.cellIndex]?.querySelector("input")?.select();
}

export function Cells({ settings }: { settings: TableSettings }): ReactNode {
  const { columns = [], rows = [] } = settings;
  const { change } = useForm();
  const problems = useProblems("rows", true);
  const [wantedPage, setPage] = useState(1);
  const pages = Math.max(1, Math.ceil(rows.length / PAGE_ROWS));
  const first = (Math.min(wantedPage, pages) - 1) * PAGE_ROWS;
  const faulty = new Set(problems.map(({ path }) => path));

  function paste(event: ClipboardEvent, row: number, column: number): void {
    const text = event.clipboardData.getData("text");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    change(writeCells(settings, row, column, pastedCells(text)));
  }

  function addRow(): void {
    change([
      append(
        ["rows"],
        columns.map(() => null),
      ),
    ]);
    setPage(Math.ceil((rows.length + 1) / PAGE_ROWS));
  }

  return (
    <>
      <Box sx={{ overflowX: "auto" }}>
        <Box component="table" sx={LOOK}>
          <thead>
            <tr>
              <td />
              {columns.map(({ name }, index) => (
                <th key={index}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, first + PAGE_ROWS).map((cells, down) => {
              const row = first + down;
              return (
                <tr key={row}>
                  <th scope="row">{row + 1}</th>
                  {columns.map(({ name }, column) => (
                    <td key={column}>
                      <input
                        aria-label={`Row ${row + 1}, ${name}`}
                        aria-invalid={faulty.has(`rows.${row}.${column}`)}
                        placeholder={cells[column] === "" ? "" : "null"}
                        value={typedText(cells[column])}
                        onChange={({ target }) =>
                          change(writeCells(settings, row, column, [[target.value]]), `rows.${row}.${column}`)
                        }
                        onKeyDown={moveFocus}
                        onPaste={(event) => paste(event, row, column)}
                      />
                    </td>
                  ))}
                  <td>
                    <IconButton aria-label={`Remove row ${row + 1}`} onClick={() => change([remove(["rows"], row)])}>
                      <Close sx={{ fontSize: 16 }} />
                    </IconButton>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </Box>
      </Box>
      <Messages problems={problems.slice(0, PROBLEMS_SHOWN)} />
      <Line>
        <AddButton onClick={addRow}>Add row</AddButton>
        {pages > 1 && (
          <Pagination
            size="small"
            siblingCount={0}
            count={pages}
            page={Math.min(wantedPage, pages)}
            onChange={(_, page) => setPage(page)}
          />
        )}
      </Line>
    </>
  );
}
