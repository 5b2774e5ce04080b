import { Box, Button, Paper, Stack, Typography } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { Cell, Column } from "../../../schemas/column-types.ts";
import type { ColumnProfile } from "../../../schemas/insights.ts";
import type { Page } from "../../../schemas/messages.ts";
import { counted } from "../../../engine/message-text.ts";
import { namesOf } from "../../../engine/plan/column-names.ts";
import { isAmount, isTemporal } from "../../../engine/plan/type-rules.ts";
import { TypeIcon } from "../../../nodes/shared/form/TypeIcon.tsx";
import { http } from "../state/http-client.ts";
import type { PreviewTarget } from "../state/preview.ts";
import { useViewQuery } from "../state/useViewQuery.ts";
import { Unanswered } from "./EmptyState.tsx";
import { percentOf } from "./numbers.ts";

const COLUMNS_PER_BATCH = 24;
const BAR = "color-mix(in srgb, var(--mui-palette-primary-main) 70%, transparent)";

const written = (cell: Cell): string => (cell === null ? "–" : cell || "“”");

/** In words that cannot be read as how often a value occurs. */
function rangeOf({ type }: Column, { least, most }: ColumnProfile): Record<string, string> {
  const [low, high] = [written(least), written(most)];
  if (isAmount(type)) return { Minimum: low, Maximum: high };
  if (isTemporal(type)) return { Earliest: low, Latest: high };
  return type.kind === "text" ? { "Sorts first": low, "Sorts last": high } : {};
}

function Bars({ column, profile: { bars, isHistogram } }: { column: Column; profile: ColumnProfile }): ReactNode {
  const most = Math.max(...bars.map(({ count }) => count));
  if (isHistogram)
    return (
      <Stack
        role="img"
        aria-label={`Histogram of ${column.name}`}
        direction="row"
        sx={{ height: 90, gap: "1px", alignItems: "flex-end", borderBottom: 1, borderColor: "divider" }}
      >
        {bars.map(({ from, to, count }, index) => (
          <div
            key={index}
            title={count ? `${from} to ${to}: ${counted(count, "row")}` : undefined}
            style={{
              flex: 1,
              height: count && `max(2px, ${(100 * count) / most}%)`,
              background: BAR,
              borderRadius: "2px 2px 0 0",
            }}
          />
        ))}
      </Stack>
    );
  return (
    <Box sx={{ height: 90, fontSize: 12, lineHeight: "16px" }}>
      {bars.map(({ from, count }, index) => (
        <Stack
          key={index}
          direction="row"
          spacing={1}
          style={{
            background: `linear-gradient(to right, var(--tint-strong) ${(100 * count) / most}%, transparent 0)`,
          }}
          sx={{ px: 0.5, mb: "2px", borderRadius: 0.5 }}
        >
          <Box
            title={from ?? undefined}
            sx={{ flex: 1, overflow: "hidden", textOverflow: "ellipsis", whiteSpace: "nowrap" }}
          >
            {written(from)}
          </Box>
          <span>{count.toLocaleString("en")}</span>
        </Stack>
      ))}
    </Box>
  );
}

function Card({ column, profile, rowCount }: { column: Column; profile: ColumnProfile; rowCount: number }): ReactNode {
  const { nulls, distinct } = profile;
  const share = nulls ? ` (${percentOf(nulls, rowCount)})` : "";
  const facts = {
    Nulls: nulls.toLocaleString("en") + share,
    Distinct: distinct.toLocaleString("en"),
    ...rangeOf(column, profile),
  };
  return (
    <Paper role="group" aria-label={column.name} variant="outlined" sx={{ p: 1.25, minWidth: 0 }}>
      <Stack direction="row" spacing={0.5} sx={{ alignItems: "center", mb: 1 }}>
        <TypeIcon type={column.type} />
        <Typography variant="subtitle2" component="h3" noWrap title={column.name}>
          {column.name}
        </Typography>
        {!profile.isHistogram && distinct > profile.bars.length && (
          <Typography
            variant="caption"
            color="textSecondary"
            sx={{ flex: "1 0 auto", textAlign: "right", fontSize: 11 }}
          >
            {profile.bars.length} commonest
          </Typography>
        )}
      </Stack>
      <Bars column={column} profile={profile} />
      <Box
        component="dl"
        sx={{ display: "grid", gridTemplateColumns: "auto minmax(0, 1fr)", columnGap: 1, m: 0, mt: 1, fontSize: 12 }}
      >
        {Object.entries(facts).map(([label, value]) => [
          <Box key={label} component="dt" sx={{ color: "text.secondary" }}>
            {label}
          </Box>,
          <Typography key={`${label} value`} component="dd" noWrap title={value} align="right" sx={{ fontSize: 12 }}>
            {value}
          </Typography>,
        ])}
      </Box>
    </Paper>
  );
}

export function ProfileTab({ target, page }: { target: PreviewTarget; page: Page }): ReactNode {
  const [count, setCount] = useState(COLUMNS_PER_BATCH);
  const columns = page.columns.slice(0, count);
  const query = useViewQuery(target, "profile", { columns: namesOf(columns) }, http.profile);
  if (!query.data) return <Unanswered query={query}>Profiling all {counted(page.rowCount, "row")}…</Unanswered>;
  const leftOut = query.data[0]?.totalsLeftOut ?? 0;
  return (
    <Box
      tabIndex={0}
      sx={{
        display: "grid",
        gridTemplateColumns: "repeat(auto-fill, minmax(216px, 1fr))",
        alignContent: "start",
        gap: 1,
        p: 1.25,
        overflowY: "auto",
      }}
    >
      {leftOut > 0 && (
        <Typography variant="caption" color="textSecondary" sx={{ gridColumn: "1 / -1" }}>
          {counted(leftOut, "row of totals is", "rows of totals are")} left out.
        </Typography>
      )}
      {query.data.map(
        (profile, index) =>
          columns[index] && (
            <Card key={profile.name} column={columns[index]} profile={profile} rowCount={page.rowCount - leftOut} />
          ),
      )}
      {count < page.columns.length && <Button onClick={() => setCount(count + COLUMNS_PER_BATCH)}>More columns</Button>}
    </Box>
  );
}
