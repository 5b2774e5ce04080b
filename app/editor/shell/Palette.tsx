import Search from "@mui/icons-material/Search";
import { Box, List, ListItemButton, Stack, TextField, Tooltip, Typography } from "@mui/material";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { registry } from "../../../nodes/registry.ts";
import { NodeIcon } from "../canvas/NodeIcon.tsx";
import { startDragging } from "../canvas/useWiring.ts";
import { focusField } from "../state/navigation.ts";
import { addEntry } from "../state/node-actions.ts";
import type { CatalogEntry } from "../state/recipes.ts";
import { isReadOnly, useEditor } from "../state/store.ts";
import { CATALOG } from "./catalog.tsx";
import { searchNodes } from "./search.ts";

/** A longer name does not fit half of the palette's width. */
const LONGEST_HALF = 12;

const isLong = ({ label }: CatalogEntry): boolean => label.length > LONGEST_HALF;

/** The stop in the next line up or down that is nearest to this one. */
function inNextLine(stops: readonly HTMLElement[], from: HTMLElement, step: number): HTMLElement | undefined {
  const here = from.getBoundingClientRect();
  const [nearest] = stops
    .map((stop) => ({ stop, box: stop.getBoundingClientRect() }))
    .filter(({ box }) => (box.top - here.top) * step > 0)
    .sort(
      (a, b) => (a.box.top - b.box.top) * step || Math.abs(a.box.left - here.left) - Math.abs(b.box.left - here.left),
    );
  return nearest?.stop;
}

/** The list is one stop for Tab, and the arrows move in it. */
function moveWithArrows(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const down = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const across = from.matches("input") ? undefined : { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!down && !across) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, [role=button]")];
  (down ? inNextLine(stops, from, down) : stops[stops.indexOf(from) + (across ?? 0)])?.focus();
}

/** Two columns keep every node in sight on a small screen. Search results are one, since their order is their rank. */
export function Palette(): ReactNode {
  const [search, setSearch] = useState("");
  const disabled = useEditor(isReadOnly);
  const found = searchNodes(CATALOG, search);
  const [best] = found;
  const isWide = (entry: CatalogEntry): boolean => !!search || isLong(entry);
  const halvesFirst = found.toSorted((a, b) => Number(isWide(a)) - Number(isWide(b)));
  const groups = [...new Set(found.map(({ group }) => group))].map(
    (group) => [group, halvesFirst.filter((entry) => entry.group === group)] as const,
  );

  function choose(entry: CatalogEntry): void {
    addEntry(entry);
    setSearch("");
    focusField();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !search || !best) return;
    event.preventDefault();
    choose(best);
  }

  return (
    <Stack component="nav" aria-label="Nodes" onKeyDown={moveWithArrows} sx={{ height: "100%" }}>
      <TextField
        type="search"
        placeholder="Search nodes"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={onKeyDown}
        slotProps={{
          input: { startAdornment: <Search fontSize="small" color="action" />, sx: { pl: 1 } },
          htmlInput: { "aria-label": "Search nodes", sx: { pl: 0.75 } },
        }}
        sx={{ m: 1, mb: 0 }}
      />
      <Box sx={{ overflowY: "auto", px: 0.5, pb: 0.5 }}>
        {groups.map(([group, entries]) => (
          <List
            key={group}
            component="div"
            role="group"
            aria-label={group}
            disablePadding
            sx={{ display: "grid", gridTemplateColumns: "1fr 1fr" }}
          >
            <Typography
              component="h2"
              color="textSecondary"
              sx={{
                gridColumn: "span 2",
                px: 0.5,
                pt: "clamp(4px, 5vh - 29px, 14px)",
                pb: "2px",
                fontSize: 11,
                lineHeight: "14px",
                fontWeight: 600,
              }}
            >
              {group}
            </Typography>
            {entries.map((entry) => (
              <Tooltip key={entry.key} title={entry.summary} placement="right" describeChild disableInteractive>
                <ListItemButton
                  draggable
                  aria-label={entry.label}
                  tabIndex={entry === best ? 0 : -1}
                  disabled={disabled}
                  onDragStart={({ dataTransfer }) => startDragging(entry, dataTransfer)}
                  onClick={() => choose(entry)}
                  sx={{
                    gridColumn: isWide(entry) ? "span 2" : undefined,
                    gap: "5px",
                    p: "clamp(2px, 1.5vh - 8px, 5px) 0",
                    pl: 0.5,
                    borderRadius: 1,
                    fontSize: 12.5,
                    cursor: "grab",
                  }}
                >
                  <NodeIcon type={entry.type} size={20} />
                  {entry.recipe ? (
                    <Box sx={{ minWidth: 0, py: 0.375, lineHeight: 1.2 }}>
                      {entry.label}
                      <Typography component="div" color="textSecondary" sx={{ fontSize: 11 }}>
                        {registry[entry.type]?.title}
                      </Typography>
                    </Box>
                  ) : (
                    entry.label
                  )}
                </ListItemButton>
              </Tooltip>
            ))}
          </List>
        ))}
        {found.length === 0 && (
          <Typography color="textSecondary" sx={{ p: 1 }}>
            No node matches. Try a word such as “lag” or “total”.
          </Typography>
        )}
      </Box>
    </Stack>
  );
}
