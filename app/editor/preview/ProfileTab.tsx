import { Box, Button, Paper, Stack, Typography } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { Cell, Column } from "../../../schemas/column-types.ts";
import type { ColumnProfile } from "../../../schemas/insights.ts";
import type { Page } from "../../../schemas/messages.ts";
import { counted } from "../../../engine/message-text.ts";
import { namesOf } from "../../../engine/plan/column-names.ts";
import { TypeIcon } from "../../../nodes/shared/form/TypeIcon.tsx";
import { http } from "../state/http-client.ts";
import type { PreviewTarget } from "../state/preview.ts";
import { useViewQuery } from "../state/useViewQuery.ts";
import { EmptyState } from "./EmptyState.tsx";

const COLUMNS_PER_BATCH = 24;
const BAR = "color-mix(in srgb, var(--mui-palette-primary-main) 70%, transparent)";

const short = (cell: Cell, { type }: Column): string =>
  cell === null ? "–" : type.kind === "number" ? String(Number(Number(cell).toPrecision(6))) : cell || "“”";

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
            title={`${short(from, column)} to ${short(to, column)}: ${counted(count, "row")}`}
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
            {short(from, column)}
          </Box>
          <span>{count.toLocaleString("en")}</span>
        </Stack>
      ))}
    </Box>
  );
}

function Card({ column, profile, rowCount }: { column: Column; profile: ColumnProfile; rowCount: number }): ReactNode {
  const { nulls, distinct, least, most } = profile;
  const share = nulls ? ` (${((100 * nulls) / rowCount).toPrecision(3).replace(/\.0+$/, "")}%)` : "";
  const facts = {
    Nulls: nulls.toLocaleString("en") + share,
    Distinct: distinct.toLocaleString("en"),
    Least: short(least, column),
    Most: short(most, column),
  };
  return (
    <Paper role="group" aria-label={column.name} variant="outlined" sx={{ p: 1.25, minWidth: 0 }}>
      <Stack direction="row" spacing={0.5} sx={{ alignItems: "center", mb: 1 }}>
        <TypeIcon type={column.type} />
        <Typography variant="subtitle2" component="h3" noWrap title={column.name}>
          {column.name}
        </Typography>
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
  const { data: profiles, error } = useViewQuery(target, "profile", { columns: namesOf(columns) }, http.profile);
  if (!profiles) return <EmptyState>{error?.message ?? `Profiling all ${counted(page.rowCount, "row")}…`}</EmptyState>;
  return (
    <Box
      tabIndex={0}
      sx={{
        display: "grid",
        gridTemplateColumns: "repeat(auto-fill, minmax(180px, 1fr))",
        gap: 1,
        p: 1.25,
        overflowY: "auto",
      }}
    >
      {profiles.map(
        (profile, index) =>
          columns[index] && (
            <Card key={profile.name} column={columns[index]} profile={profile} rowCount={page.rowCount} />
          ),
      )}
      {count < page.columns.length && <Button onClick={() => setCount(count + COLUMNS_PER_BATCH)}>More columns</Button>}
    </Box>
  );
}
