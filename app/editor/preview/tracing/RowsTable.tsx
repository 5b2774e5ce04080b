// Plain elements and a style sheet, because a wide table has thousands of cells.
import AltRoute from "@mui/icons-material/AltRoute";
import { Fragment, type KeyboardEvent, type ReactNode, type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { Column } from "../../../../schemas/column-types.ts";
import type { Place, TracedRow, TracedRows } from "../../../../schemas/tracing.ts";
import { parseRef } from "../../../../engine/graph/wiring.ts";
import { isAmount } from "../../../../engine/plan/type-rules.ts";
import type { TraceView } from "../../state/trace.ts";
import { showRow } from "../show-row.ts";
import { useOutputName } from "./output-names.ts";
import { Value } from "./Value.tsx";

export const WHERE_TO = "Where did this row go?";

const MOVES: Readonly<Record<string, readonly [down: number, right: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const nearest = <Item,>(items: readonly Item[], place: number): Item | undefined =>
  items[Math.max(0, Math.min(items.length - 1, place))];

function moveFocus(event: KeyboardEvent): void {
  const [down, right] = MOVES[event.key] ?? [];
  if (down === undefined || right === undefined || event.altKey) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll("tr:has(button)")].map((row) => [
    ...row.querySelectorAll<HTMLElement>("button"),
  ]);
  const from = event.target as HTMLElement;
  const row = rows.findIndex((buttons) => buttons.includes(from));
  const next = nearest(nearest(rows, row + down) ?? [], (rows[row]?.indexOf(from) ?? 0) + right);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const hidesColumns = ({ scrollLeft, clientWidth, scrollWidth }: HTMLElement): boolean =>
  scrollLeft + clientWidth < scrollWidth - 1;

const shadeEdge = (frame: HTMLElement): boolean => frame.toggleAttribute("data-more", hidesColumns(frame));

const overflows = (cell: HTMLElement | undefined, frame: HTMLElement): boolean =>
  !!cell && cell.offsetLeft + cell.offsetWidth > frame.clientWidth + 1;

/**
 * How many columns stay before the marked ones: all while those are in sight, then the first, which usually says what
 * the row is, and then none.
 */
function useLeadingColumns(): [number, RefObject<HTMLDivElement | null>] {
  const frameRef = useRef<HTMLDivElement>(null);
  const [leading, setLeading] = useState(Infinity);
  useLayoutEffect(() => {
    const frame = frameRef.current;
    if (!frame) return;
    const marked = [...frame.querySelectorAll<HTMLElement>("thead .is-used")];
    if (leading && overflows(marked.at(-1), frame)) setLeading(leading > 1 ? 1 : 0);
    frame.style.scrollPaddingLeft = `${frame.querySelector("th")?.offsetWidth}px`;
    shadeEdge(frame);
  }, [leading]);
  return [leading, frameRef];
}

const partOf = (place: Place | undefined): string | undefined =>
  place && (place.sheet === undefined ? place.file : `${place.file}, sheet ${place.sheet}`);

type Naming = [heading: string, name: (row: TracedRow) => string];

const BY_NUMBER: Naming = ["Row", ({ row }) => row.toLocaleString("en")];

/** What a row is known by outside Mullion: its line or its key, or else its number. */
function naming({ columns, key = [], rows }: TracedRows): Naming {
  const places = key.map((name) => columns.findIndex((column) => column.name === name));
  if (rows.some(({ place }) => place)) return ["Line", ({ place }) => place?.line.toLocaleString("en") ?? ""];
  if (key.length) return [key.join(", "), ({ cells }) => places.map((place) => cells[place]).join(", ")];
  return BY_NUMBER;
}

function withNumbers(given: Naming): Naming {
  const [heading, nameOf] = given;
  const label = heading === "Line" ? "line" : heading;
  return given === BY_NUMBER ? given : [BY_NUMBER[0], (row) => `${BY_NUMBER[1](row)} · ${label} ${nameOf(row)}`];
}

const classesOf = ({ name, type }: Column, used: readonly string[]): string =>
  `${isAmount(type) ? "is-numeric" : ""} ${used.includes(name) ? "is-used" : ""}`;

interface RowsTableProps {
  readonly traced: TracedRows;
  /** For a step's inputs, whose rows its sentence names by their numbers. */
  readonly showsNumbers: boolean;
  onOpen(view: TraceView): void;
}

/** One stop for Tab; the arrow keys move in it. */
export function RowsTable({ traced, showsNumbers, onOpen }: RowsTableProps): ReactNode {
  const { output, columns, rows } = traced;
  const { label, isSource } = useOutputName(output);
  const [heading, nameOf] = showsNumbers ? withNumbers(naming(traced)) : naming(traced);
  const marked = traced.used.map(({ column }) => column);
  const start = rows.find(({ used }) => used.length > 0) ?? rows[0];
  const first = `${start?.row} ${columns.findIndex(({ name }) => start?.used.includes(name))}`;
  const [stop, setStop] = useState(first);
  const [leading, frame] = useLeadingColumns();
  const shown = columns
    .map((column, index) => ({ ...column, index, rank: index < leading ? 0 : marked.includes(column.name) ? 1 : 2 }))
    .sort((a, b) => a.rank - b.rank);

  const control = (id: string): object => ({
    type: "button",
    tabIndex: id === stop ? 0 : -1,
    "data-first": id === first || undefined,
    onFocus: () => setStop(id),
  });

  return (
    <div ref={frame} className="trace-rows" onKeyDown={moveFocus} onScroll={(event) => shadeEdge(event.currentTarget)}>
      <table aria-label={`Rows of ${label}`}>
        <thead>
          <tr>
            <th scope="col">{heading}</th>
            {shown.map(({ name, type }) => (
              <th key={name} scope="col" title={name} className={classesOf({ name, type }, marked)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((each, line) => {
            const { row, cells, used, place } = each;
            const part = partOf(place);
            return (
              <Fragment key={row}>
                {part !== undefined && part !== partOf(rows[line - 1]?.place) && (
                  <tr className="trace-part">
                    <td colSpan={columns.length + 1}>
                      <span>{part}</span>
                    </td>
                  </tr>
                )}
                <tr>
                  <th scope="row">
                    <div>
                      <button
                        {...control(`${row} -1`)}
                        aria-label={`${heading} ${nameOf(each)}: show it in ${label}`}
                        title={`Show this row in ${label}`}
                        onClick={() => showRow(parseRef(output), row, used[0])}
                      >
                        {nameOf(each)}
                      </button>
                      {isSource && (
                        <button
                          {...control(`${row} journey`)}
                          className="trace-journey"
                          aria-label={WHERE_TO}
                          title={WHERE_TO}
                          onClick={() => onOpen({ kind: "journey", output, row })}
                        >
                          <AltRoute />
                        </button>
                      )}
                    </div>
                  </th>
                  {shown.map(({ name: column, type, index }) => (
                    <td key={column} className={classesOf({ name: column, type }, used)}>
                      <button
                        {...control(`${row} ${index}`)}
                        title={cells[index]?.slice(0, 2000)}
                        aria-description={used.includes(column) ? "Went into the value" : undefined}
                        onClick={() => onOpen({ kind: "step", output, row, column })}
                      >
                        <Value value={cells[index] ?? null} />
                      </button>
                    </td>
                  ))}
                </tr>
              </Fragment>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
