import { Alert, Box, Stack, Typography } from "@mui/material";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Journey, RowAddress } from "../../../../../schemas/journey.ts";
import { outputName } from "../../../../../engine/graph/analysis-lookups.ts";
import { parseRef, withDescendants } from "../../../../../engine/graph/wiring.ts";
import { listed } from "../../../../../engine/message-text.ts";
import { useLitPath } from "../../../canvas/lit-path.ts";
import { RunProgress } from "../../../shell/Working.tsx";
import { http } from "../../../state/http-client.ts";
import { traceScope } from "../../../state/output-queries.ts";
import { useEditor } from "../../../state/store.ts";
import { useViewQuery } from "../../../state/useViewQuery.ts";
import { Unanswered } from "../../EmptyState.tsx";
import { focusFirstValue } from "../focus.ts";
import { useOutputName } from "../output-names.ts";
import { Ending } from "./Ending.tsx";
import "./journey.css";
import { Start, Stop } from "./Stop.tsx";

function useJourney({ output, row }: RowAddress): UseQueryResult<Journey> {
  useEditor(useShallow(({ analysis, saved }) => [analysis, saved]));
  const state = useEditor.getState();
  const scope = traceScope(state, withDescendants(state.analysis.project, parseRef(output).node));
  return useViewQuery(scope, "journey", { output, row }, http.journey);
}

/** For a row that came through everywhere. */
function summaryOf(stops: Journey["stops"]): string {
  if (stops.length === 0) return "No node takes rows from here.";
  const wired = stops.flatMap(({ arrivals }) => arrivals.map(({ output }) => output));
  const isSeveral = stops.some(({ outputs }) =>
    outputs.some((each) => each.rowCount > 1 && wired.includes(each.output)),
  );
  return isSeveral ? "This row became several, and no node dropped them all." : "No node dropped this row.";
}

function Summary({ stops }: Pick<Journey, "stops">): ReactNode {
  const nodes = useEditor(({ analysis }) => analysis.nodes);
  const leaving = stops.flatMap(({ node, reasons }) => {
    const found = nodes.get(node);
    return found && reasons.some(({ isLeftOut }) => isLeftOut) ? outputName(found) : [];
  });
  return (
    <Alert severity={leaving.length ? "warning" : stops.length ? "success" : "info"} role="status">
      {summaryOf(stops)}
      {leaving.length > 0 && ` But it is left out of a value in ${listed(leaving)}.`}
    </Alert>
  );
}

function Stops({ start, place: startPlace, stops }: Journey): ReactNode {
  const everywhere = [start, ...stops.flatMap(({ outputs }) => outputs)];
  const endings = (["dropped", "unknown"] as const).flatMap((kind) => stops.filter(({ outcome }) => outcome === kind));
  return (
    <>
      {endings.map((stop, place) => (
        <Ending key={stop.node} stop={stop} isFirst={place === 0} />
      ))}
      {endings.length === 0 && <Summary stops={stops} />}
      <Box component="ol" aria-label="Node by node" sx={{ m: 0, p: 0, listStyle: "none" }}>
        <Start rows={start} place={startPlace} isFirst={endings.length === 0} />
        {stops.map((stop, place) => (
          <Stop key={stop.node} stop={stop} everywhere={everywhere} after={stops[place - 1]?.node ?? start.output} />
        ))}
      </Box>
    </>
  );
}

/** Where a row went: first the nodes that dropped it, and then every node that it came to. */
export function JourneyView({ start }: { start: RowAddress }): ReactNode {
  const { node, name } = useOutputName(start.output);
  const query = useJourney(start);
  const journey = query.error ? undefined : query.data;
  const stops = journey?.stops ?? [];
  useLitPath({
    outputs: [start, ...stops.flatMap(({ outputs }) => outputs)].map(({ output }) => output),
    current: node,
    dropped: stops.filter(({ outcome }) => outcome === "dropped").map((stop) => stop.node),
  });
  useEffect(focusFirstValue, [journey]);
  return (
    <Stack
      key={`${start.output} ${start.row}`}
      aria-busy={!journey && !query.error}
      spacing={1.5}
      sx={{ flex: 1, minHeight: 0, px: 2, py: 1.5, overflowY: "auto", "& > *": { flexShrink: 0 } }}
    >
      <Typography component="h3" noWrap sx={{ fontSize: 16, fontWeight: 600 }}>
        Row {start.row.toLocaleString("en")} of {name}
      </Typography>
      {journey ? (
        <Stops {...journey} />
      ) : (
        <Unanswered query={query}>
          <Box className="trace-waiting">
            <RunProgress />
          </Box>
        </Unanswered>
      )}
    </Stack>
  );
}
