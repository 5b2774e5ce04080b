import { Divider, ListSubheader, Menu, MenuItem } from "@mui/material";
import type { ReactNode } from "react";
import type { Column } from "../../../schemas/column-types.ts";
import { withAncestors, requirePlan } from "../../../engine/graph/analysis-lookups.ts";
import { isNumeric } from "../../../engine/plan/type-rules.ts";
import { registry } from "../../../nodes/registry.ts";
import { suggestedWindow } from "../../../nodes/shared/windows/suggested-window.ts";
import { viewOf } from "../../../nodes/view-registry.tsx";
import { NodeIcon } from "../canvas/NodeIcon.tsx";
import { focusField } from "../state/navigation.ts";
import { add } from "../state/node-actions.ts";
import { usePreview } from "../state/preview.ts";
import { useEditor } from "../state/store.ts";
import { useCells } from "./cells.ts";
import type { Places } from "./numbers.ts";

const PLACES: readonly (readonly [string, Places | undefined])[] = [
  ["Auto", undefined],
  ...[0, 1, 2, 3, 4].map((count) => [String(count), count] as const),
  ["All", "all"],
];

const HEADING = { lineHeight: "24px", fontSize: 11, bgcolor: "transparent" };

export function ColumnMenu({
  column,
  anchor,
  onClose,
}: {
  column: Column;
  anchor: HTMLElement;
  onClose(): void;
}): ReactNode {
  const chosen = useCells(({ places }) => places.get(column.name));
  const columnActions = Object.keys(registry).flatMap((type) =>
    (viewOf(type)?.columnActions ?? [])
      .filter(({ suitable }) => suitable.accepts(column.type))
      .map((starter) => ({ type, ...starter })),
  );

  function start({ type, settings, asks }: (typeof columnActions)[number]): void {
    onClose();
    const from = usePreview.getState().target?.output;
    if (!from) return;
    const { analysis } = useEditor.getState();
    const { columns } = requirePlan(analysis, from);
    const earlier = withAncestors(analysis, [from.node]).map((each) => each.settings);
    add(type, { from }, settings({ column, columns, windows: suggestedWindow(columns, earlier, column) }));
    if (asks) focusField(asks);
  }

  function showProject(places: Places | undefined): void {
    onClose();
    useCells.setState((state) => ({ places: new Map(state.places).set(column.name, places) }));
  }

  return (
    <Menu
      open
      variant="menu"
      anchorEl={anchor}
      onClose={onClose}
      transitionDuration={0}
      slotProps={{ list: { "aria-label": column.name, sx: { minWidth: 236 } } }}
    >
      <ListSubheader role="presentation" sx={HEADING}>
        Add the next node
      </ListSubheader>
      {columnActions.map((starter) => (
        <MenuItem key={starter.label} onClick={() => start(starter)} sx={{ gap: 1 }}>
          <NodeIcon type={starter.type} size={20} />
          {starter.label}
        </MenuItem>
      ))}
      {isNumeric(column.type) && [
        <Divider key="line" />,
        <ListSubheader key="heading" role="presentation" sx={HEADING}>
          Places shown; the data keeps them all
        </ListSubheader>,
        ...PLACES.map(([label, places], index) => (
          <MenuItem
            key={label}
            role="menuitemradio"
            aria-checked={places === chosen}
            selected={places === chosen}
            onClick={() => showProject(places)}
            sx={{ display: "inline-flex", px: 1.125, ml: index ? 0 : 1, borderRadius: 1 }}
          >
            {label}
          </MenuItem>
        )),
      ]}
    </Menu>
  );
}
