// What the table of values and the table of bands share. Their cells are plain inputs, which draw quickly.
import { Box, Pagination } from "@mui/material";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from "react";
import { enter } from "../shared/form/focus.ts";
import { clipboardCells } from "../table/clipboard.ts";

const LOOK = {
  width: "100%",
  tableLayout: "fixed",
  borderCollapse: "collapse",
  fontSize: 13,
  "& th, & td": { px: 0.5, py: "3px", textAlign: "left", fontWeight: 400, overflowWrap: "anywhere" },
  "& tr > :first-of-type:not(th + td)": { pl: 0 },
  "& thead th": { fontSize: 12, color: "text.secondary", whiteSpace: "nowrap" },
  "& tbody tr": { borderTop: 1, borderColor: "divider" },
  "& tbody tr.problems": { borderTop: 0 },
  "& .count": { textAlign: "right", color: "text.secondary", fontVariantNumeric: "tabular-nums", whiteSpace: "nowrap" },
  "& td.action": { p: 0 },
  "& small": { display: "block", fontSize: 11, color: "text.secondary" },
  "& svg": { fontSize: 16 },
  "& input": {
    width: "100%",
    boxSizing: "border-box",
    px: 0.75,
    py: 0.5,
    border: 1,
    borderColor: "divider",
    borderRadius: 1,
    font: "inherit",
    color: "inherit",
    background: "none",
    textOverflow: "ellipsis",
    "&::placeholder": { color: "text.secondary", opacity: 0.9, fontStyle: "italic" },
    "&:focus": { outline: "2px solid var(--mui-palette-primary-main)", outlineOffset: -1 },
    "&[aria-invalid=true]": { borderColor: "error.main" },
  },
  "& .changed input": { bgcolor: "var(--tint)" },
};

export function SmallTable({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Box component="table" aria-label={label} sx={LOOK}>
      {children}
    </Box>
  );
}

/** As in a spreadsheet, Enter and the arrows go to the same cell of another row. */
function moveByKey(event: KeyboardEvent<HTMLInputElement>): void {
  const { key, currentTarget: input } = event;
  if (!["Enter", "ArrowDown", "ArrowUp"].includes(key) || event.nativeEvent.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const way = key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling";
  const next = input.closest("tr")?.[way];
  const row = next?.matches(".problems") ? next[way] : next;
  event.preventDefault();
  enter(row?.children[input.closest("td")?.cellIndex ?? 0]?.querySelector("input") ?? undefined);
}

/** A block of two columns on the clipboard, without its blank rows. */
export function pastedPairs(text: string): [string, string][] | undefined {
  const rows = clipboardCells(text);
  if (rows[0]?.length !== 2) return undefined;
  return rows.flatMap(([first = "", second = ""]) => (first === "" ? [] : [[first, second] as [string, string]]));
}

interface CellInputProps extends Pick<ComponentProps<"input">, "value" | "placeholder" | "onPaste"> {
  readonly label: string;
  readonly isFaulty?: boolean;
  onType(text: string): void;
}

export function CellInput({ label, isFaulty, onType, ...rest }: CellInputProps): ReactNode {
  return (
    <input
      {...rest}
      aria-label={label}
      aria-invalid={isFaulty}
      spellCheck={false}
      autoComplete="off"
      onChange={({ target }) => onType(target.value)}
      onKeyDown={moveByKey}
    />
  );
}

export interface Paging {
  /** The index of the page's first item. */
  readonly first: number;
  readonly end: number;
  /** Nothing while there is only one page. */
  readonly control: ReactNode;
  show(index: number): void;
}

export function usePaging(count: number, size: number): Paging {
  const [wanted, setPage] = useState(1);
  const pages = Math.max(1, Math.ceil(count / size));
  const page = Math.min(wanted, pages);
  return {
    first: (page - 1) * size,
    end: page * size,
    control: pages > 1 && (
      <Pagination size="small" siblingCount={0} count={pages} page={page} onChange={(_, chosen) => setPage(chosen)} />
    ),
    show: (index) => setPage(Math.floor(index / size) + 1),
  };
}

/** A value with the spaces made visible by which it may differ from another: those at its ends, and doubled ones. */
export function Spelling({ children: text }: { children: string }): ReactNode {
  return text === "" ? <i>empty text</i> : text.replace(/^\s+|\s+$|\s{2,}|[^\S ]/g, (run) => "␣".repeat(run.length));
}
