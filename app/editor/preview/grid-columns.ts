import type { CellClassParams, ColDef } from "ag-grid-community";
import type { Cell, Column, DataType } from "../../../schemas/column-types.ts";
import type { Page } from "../../../schemas/messages.ts";
import { cellsByName } from "../../../engine/plan/column-names.ts";
import { isAmount, isNumeric } from "../../../engine/plan/type-rules.ts";
import type { NodeView } from "../state/node-views.ts";
import { pickedBlock, useCells } from "./cells.ts";
import { numberFormatter } from "./numbers.ts";

export interface Row {
  /** By name, so that a row can never be shown under another result's columns. */
  readonly cells: ReadonlyMap<string, Cell>;
  readonly mark?: NonNullable<Page["marks"]>[number];
  /** For a total row: the key columns that it spans. */
  readonly spans?: readonly string[];
}

export const ROW_HEIGHT = 26;
const MENU_ARROW = 12;
const CHARACTER_WIDTH = 8;
const PADDING = 26;
const WIDEST = 320;
const WIDEST_REASON = 1600;
const WIDEST_PINNED = 160;
/** How many of a column's longest values are measured. */
const MEASURED = 5;
/** As grid.css draws it. */
const ROUNDED = "≈ ";
const NULL = "null";
const PREFIX = "column ";

export const columnId = (name: string): string => PREFIX + name;
/** Empty for the row numbers. */
export const columnName = (id: string): string => id.slice(PREFIX.length);

export const rowsOf = ({ columns, rows, marks, totals }: Page): Row[] =>
  rows.map((cells, row) => ({
    cells: cellsByName(columns, cells),
    mark: marks?.[row],
    spans: totals?.[row] ?? undefined,
  }));

/** A key that a total spans is null in the data, but is not missing. The first says so, unless it has a label of its own. */
function nullText(row: Row | undefined, name: string, isWritten: boolean): string {
  const place = isWritten ? -1 : (row?.spans?.indexOf(name) ?? -1);
  return place < 0 ? NULL : place === 0 ? "Total" : "";
}

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text: string, weight: number, size = 13): number {
  if (!ruler) return text.length * CHARACTER_WIDTH;
  ruler.font = `${weight} ${size}px "Inter Variable", system-ui`;
  // The grid's digits are all as wide as a zero.
  return Math.ceil(ruler.measureText(text.replace(/\d/g, "0")).width * 1.04);
}

/** Why a row was rejected, which is what the rows of that port are looked at for. */
export const reasonColumn = ({ columns }: Page, port: string | undefined): string | undefined =>
  port === "rejected" ? columns.findLast(({ name }) => name.startsWith("reason"))?.name : undefined;

const isSource = ({ rowIndex }: CellClassParams<Row>): boolean => useCells.getState().sourceRows.has(rowIndex + 1);

const wholeDigits = (cell: Cell): number => cell?.split(".")[0]?.length ?? 0;

/** A running total outgrows the width that its first rows need. */
export const longestAmounts = (columns: readonly Column[], rows: Page["rows"]): Cell[] =>
  columns.map(({ type }, index) =>
    (isAmount(type) ? rows : [])
      .map((row) => row[index] ?? null)
      .reduce((a, b) => ((wholeDigits(b) - wholeDigits(a) || (b?.length ?? 0) - (a?.length ?? 0)) > 0 ? b : a), null),
  );

interface Showing extends Pick<NodeView, "places" | "widths"> {
  readonly newColumns: readonly string[];
  readonly reason: string | undefined;
  /** Whether the node writes these rows, so that no cell may show a label that the file will lack. */
  readonly isWritten: boolean;
  /** For each column, a value from further down that needs room as well. */
  readonly laterCells: readonly Cell[];
  /** As the header writes it. */
  readonly typeLabel: (type: DataType) => string;
}

export function gridColumns(page: Page, showing: Showing): ColDef<Row>[] {
  const { newColumns, reason, isWritten, laterCells, places, widths, typeLabel } = showing;
  const weight = page.totals ? 600 : 400;
  const numbers: ColDef<Row> = {
    colId: "row",
    headerName: "#",
    headerComponent: "agColumnHeader",
    pinned: "left",
    width: Math.max(2, String(page.rowCount).length) * CHARACTER_WIDTH + PADDING,
    cellClass: ["row-number", "is-numeric"],
    cellClassRules: { "is-source": isSource },
    valueGetter: ({ node, data }) => data?.mark?.row ?? (page.marks ? "" : (node?.rowIndex ?? 0) + 1),
  };
  const own = page.columns.map((column, index): ColDef<Row, Cell | undefined> => {
    const { name, type } = column;
    const isNew = newColumns.includes(name);
    const cells = page.rows.map((row) => row[index] ?? null);
    const show = isNumeric(type)
      ? numberFormatter(type, cells, places?.get(name))
      : (cell: string) => ({ text: cell.replace(/\r?\n/g, " ↵ "), isRounded: false });
    const spelled = (cell: Cell | undefined): string => {
      const { text = "", isRounded = false } = cell ? show(cell) : {};
      return isRounded ? ROUNDED + text : text;
    };
    const longest = [...cells, laterCells[index]]
      .map(spelled)
      .sort((a, b) => b.length - a.length)
      .slice(0, MEASURED);
    const needed = Math.max(
      7 * CHARACTER_WIDTH,
      widthOf(`${isNew ? "new · " : ""}${typeLabel(type)}`, 400, 11) + MENU_ARROW,
      widthOf(name, 600),
      ...longest.map((text) => widthOf(text, weight)),
    );
    const width = widths?.get(name) ?? Math.min(name === reason ? WIDEST_REASON : WIDEST, needed + PADDING);
    return {
      colId: columnId(name),
      headerName: name,
      headerComponentParams: { about: column, isNew },
      headerClass: isNew ? "is-new" : undefined,
      width,
      // The first column usually says which row this is, and the new ones are at the far end.
      pinned: index === 0 && needed + PADDING <= WIDEST_PINNED ? "left" : null,
      valueGetter: ({ data }) => data?.cells.get(name),
      valueFormatter: ({ value, data }) =>
        value === null ? nullText(data, name, isWritten) : value === undefined ? "" : show(value).text,
      tooltipValueGetter: ({ value }) =>
        value && (name === reason || show(value).text !== value || widthOf(spelled(value), weight) + PADDING > width)
          ? value.slice(0, 2000)
          : undefined,
      cellClassRules: {
        "is-new": () => isNew,
        "is-numeric": () => isAmount(type),
        "is-text": () => type.kind === "text",
        "is-rounded": ({ value }) => !!value && show(value).isRounded,
        "is-null": ({ value, data }) => value === null && nullText(data, name, isWritten) === NULL,
        "is-empty": ({ value }) => value === "",
        "is-source": isSource,
        "is-focus"({ rowIndex }) {
          const { focus } = useCells.getState();
          return focus?.row === rowIndex + 1 && focus.column === name;
        },
        "is-picked"({ rowIndex }) {
          const block = useCells.getState().anchor && pickedBlock(page.columns);
          return (
            !!block &&
            rowIndex + 1 >= block.top &&
            rowIndex < block.bottom &&
            index >= block.left &&
            index <= block.right
          );
        },
      },
    };
  });
  return [numbers, ...(own as ColDef<Row>[])];
}
