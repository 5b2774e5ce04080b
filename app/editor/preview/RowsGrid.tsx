import {
  CellStyleModule,
  type ColDef,
  type IDatasource,
  InfiniteRowModelModule,
  ScrollApiModule,
  themeQuartz,
} from "ag-grid-community";
import { AgGridReact } from "ag-grid-react";
import { type ReactNode, useMemo } from "react";
import type { Cell, Column } from "../../../schemas/column.ts";
import type { Page } from "../../../schemas/messages.ts";
import { isNumeric } from "../../../engine/plan/types.ts";
import { complain } from "../state/dialogs.ts";
import { type Answer, PAGE_ROWS } from "../state/preview.ts";
import { server } from "../state/server.ts";
import { ColumnHeader, type ColumnHeaderProps } from "./ColumnHeader.tsx";
import "./grid.css";

/** By name, so that a row can never be shown under another answer's columns. */
type Row = ReadonlyMap<string, Cell>;

const MODULES = [InfiniteRowModelModule, CellStyleModule, ScrollApiModule];
const CHARACTER_WIDTH = 8;
const PADDING = 26;
const WIDEST = 320;

const THEME = themeQuartz.withParams({
  fontFamily: "inherit",
  fontSize: 13,
  headerFontSize: 13,
  browserColorScheme: "inherit",
  accentColor: "var(--mui-palette-primary-main)",
  backgroundColor: "var(--mui-palette-background-paper)",
  foregroundColor: "var(--mui-palette-text-primary)",
  borderColor: "var(--mui-palette-divider)",
  headerBackgroundColor: "var(--mui-palette-background-default)",
  rowHeight: 26,
  headerHeight: 42,
  cellHorizontalPadding: 10,
  columnBorder: true,
  headerColumnBorder: true,
  headerColumnResizeHandleColor: "transparent",
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});

const rowsOf = ({ columns, rows }: Page): Row[] =>
  rows.map((cells) => new Map(columns.map(({ name }, index) => [name, cells[index] ?? null])));

function datasourceFor(request: Answer["request"], first: Page): IDatasource {
  let stop = new AbortController();
  return {
    getRows({ startRow, successCallback, failCallback }) {
      if (startRow === 0) return successCallback(rowsOf(first), first.rowCount);
      const { signal } = stop;
      server.preview({ ...request, offset: startRow, limit: PAGE_ROWS }, signal).then(
        (page) => successCallback(rowsOf(page), page.rowCount),
        (error: unknown) => {
          if (!signal.aborted) complain(error);
          failCallback();
        },
      );
    },
    destroy() {
      stop.abort();
      stop = new AbortController();
    },
  };
}

function columnDefinition(column: Column, cells: readonly Cell[], isNew: boolean): ColDef<Row, Cell | undefined> {
  const { name, type } = column;
  const longest = cells.reduce(
    (most, cell) => Math.max(most, cell?.length ?? 0),
    Math.max(name.length, isNew ? 11 : 7),
  );
  return {
    colId: `column ${name}`,
    headerName: name,
    headerComponent: ColumnHeader,
    headerComponentParams: { about: column, isNew } satisfies ColumnHeaderProps,
    headerClass: isNew ? "is-new" : undefined,
    width: Math.min(WIDEST, longest * CHARACTER_WIDTH + PADDING),
    valueGetter: ({ data }) => data?.get(name),
    valueFormatter: ({ value }) => (value === null ? "null" : (value?.replace(/\r?\n/g, " ↵ ") ?? "")),
    cellClassRules: {
      "is-new": () => isNew,
      "is-numeric": () => isNumeric(type),
      "is-text": () => type.kind === "text",
      "is-null": ({ value }) => value === null,
      "is-empty": ({ value }) => value === "",
    },
  };
}

interface RowsGridProps {
  readonly request: Answer["request"];
  readonly page: Page;
  readonly newColumns: readonly string[];
}

export function RowsGrid({ request, page, newColumns }: RowsGridProps): ReactNode {
  const datasource = useMemo(() => datasourceFor(request, page), [request, page]);
  const columns = useMemo(
    (): ColDef<Row>[] => [
      {
        colId: "row",
        headerName: "#",
        pinned: "left",
        width: Math.max(2, String(page.rowCount).length) * CHARACTER_WIDTH + PADDING,
        cellClass: ["row-number", "is-numeric"],
        valueGetter: ({ node }) => (node?.rowIndex ?? 0) + 1,
      },
      ...page.columns.map((column, index) =>
        columnDefinition(
          column,
          page.rows.map((row) => row[index] ?? null),
          newColumns.includes(column.name),
        ),
      ),
    ],
    [page, newColumns],
  );
  return (
    <AgGridReact<Row>
      className="rows-grid"
      modules={MODULES}
      theme={THEME}
      rowModelType="infinite"
      datasource={datasource}
      cacheBlockSize={PAGE_ROWS}
      maxBlocksInCache={20}
      blockLoadDebounceMillis={20}
      columnDefs={columns}
      defaultColDef={{ sortable: false, suppressMovable: true, cellDataType: false }}
      enableCellTextSelection
      ensureDomOrder
      animateRows={false}
      onNewColumnsLoaded={({ api }) => newColumns.length && api.ensureColumnVisible(`column ${newColumns.at(-1)}`)}
    />
  );
}
