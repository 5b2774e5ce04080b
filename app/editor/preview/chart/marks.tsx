// The lines and bars. The library's own need every series to have a value at every place, and could not then tell a
// null, which breaks a line, from another group's row, which does not.
import { useXScale, useYScale } from "@mui/x-charts/hooks";
import { memo, type ReactNode } from "react";
import { type Point, type Series, seriesByPlace } from "./series.ts";
import { groupedBy } from "../../../../engine/grouping.ts";

const DASHES = [undefined, "6 3", "1.5 3", "10 3 2 3", "3 6", "14 4"];
const MOST_DOTS = 24;
const WIDEST_BAR = 56;

const shadeOf = ({ variant }: Series): number => 0.6 ** variant;

export function Swatch({ series, isBar }: { series: Series; isBar: boolean }): ReactNode {
  return (
    <svg aria-hidden width={isBar ? 10 : 20} height={10} style={{ flexShrink: 0 }}>
      {isBar ? (
        <rect width={10} height={10} rx={2} fill={series.colour} opacity={shadeOf(series)} />
      ) : (
        <path d="M0 5H20" stroke={series.colour} strokeWidth={2} strokeDasharray={DASHES[series.variant]} />
      )}
    </svg>
  );
}

export const Lines = memo(function Lines({ series }: { series: readonly Series[] }): ReactNode {
  const [across, up] = [useXScale<"linear">(), useYScale<"linear">()];
  const at = ({ x, y }: Point): string => `${across(x).toFixed(1)} ${up(y).toFixed(1)}`;
  return series.map(({ colour, variant, points, runs }, index) => {
    const isSparse = points.length <= MOST_DOTS;
    // A point between two nulls has no line to show it.
    const dots = runs.filter((run) => isSparse || run.length === 1).flat();
    return (
      <g key={index} fill="none" stroke={colour} strokeLinejoin="round">
        <path
          className="chart-line"
          d={runs.map((run) => `M${run.map(at).join("L")}`).join("")}
          strokeWidth={points.length > 300 ? 1.25 : 2}
          strokeDasharray={DASHES[variant]}
        />
        <path d={dots.map((dot) => `M${at(dot)}h0`).join("")} strokeWidth={isSparse ? 6 : 3} strokeLinecap="round" />
      </g>
    );
  });
});

/** `room` is the distance along the axis that each place has. Rows that share a place stand side by side in it. */
export const Bars = memo(function Bars({ series, room }: { series: readonly Series[]; room: number }): ReactNode {
  const [across, up] = [useXScale<"linear">(), useYScale<"linear">()];
  const [origin = 0] = across.domain();
  // A series keeps no lane where it has no bar, which would push the others away from their label.
  const present = seriesByPlace(series);
  const lanes = [...present.values()].reduce((most, { length }) => Math.max(most, length), 1);
  const lane = Math.min(WIDEST_BAR, (0.8 * (across(origin + room) - across(origin))) / lanes);
  return series.map((each, index) => {
    const ties = groupedBy(each.runs.flat(), ({ x }) => x);
    const bars = [...ties.values()].flatMap((points) =>
      points.map(({ x, y }, tie) => {
        const width = lane / points.length;
        const here = present.get(x) ?? [];
        const left = across(x) + lane * (here.indexOf(each) - here.length / 2) + width * tie;
        return `M${left} ${up(0)}V${up(y)}h${Math.max(1, width > 4 ? width - 1 : width)}V${up(0)}z`;
      }),
    );
    return <path key={index} className="chart-bars" d={bars.join("")} fill={each.colour} opacity={shadeOf(each)} />;
  });
});
