import Check from "@mui/icons-material/Check";
import { Box, Divider, Menu, MenuItem, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { Position } from "../../../schemas/project.ts";
import { nextStepsOf } from "../inspector/NextSteps.tsx";
import { ALL_COMMANDS, choose, type Command } from "../state/commands.ts";
import { addNextStep } from "../state/next-steps.ts";
import { usePreferences } from "../state/preferences.ts";
import { shortcutOf } from "../state/shortcuts.ts";
import { type EditorState, isReadOnly, useEditor } from "../state/store.ts";

/** What the one selected node offers to add after itself. */
function nextStepCommands(state: EditorState): Command[] {
  const [id = "", another] = state.selection;
  const selected = state.analysis.nodes.get(id);
  if (!selected || another || isReadOnly(state)) return [];
  return nextStepsOf(selected).map((step) => ({
    label: step.label,
    menu: "Edit",
    scope: "canvas",
    run: () => addNextStep(selected.node, step),
  }));
}

export function CommandMenu({
  menu,
  at,
  onClose,
}: {
  menu: Command["menu"];
  at: Position;
  onClose(): void;
}): ReactNode {
  const state = useEditor();
  const preferences = usePreferences();
  const offered = menu === "Edit" ? nextStepCommands(state) : [];
  const commands = [...offered, ...ALL_COMMANDS.filter((command) => command.menu === menu)];
  return (
    <Menu
      open
      anchorReference="anchorPosition"
      anchorPosition={{ left: at.x, top: at.y }}
      transitionDuration={0}
      onClose={onClose}
      slotProps={{ list: { "aria-label": menu } }}
    >
      {commands.flatMap((command, index) => [
        (command.startsGroup || (index > 0 && index === offered.length)) && (
          <Divider key={`above ${command.label}`} sx={{ my: "4px !important" }} />
        ),
        <MenuItem
          key={command.label}
          role={command.isTicked ? "menuitemcheckbox" : "menuitem"}
          aria-checked={command.isTicked?.(preferences, state)}
          aria-label={command.label}
          disabled={command.isEnabled?.(state) === false}
          onClick={() => {
            onClose();
            choose(command);
          }}
          sx={{ minWidth: 230, pl: 1, "&&": { minHeight: 28 } }}
        >
          <Box sx={{ width: 24, display: "flex" }}>
            {command.isTicked?.(preferences, state) && <Check sx={{ fontSize: 16 }} />}
          </Box>
          {command.label}
          <Typography variant="caption" color="textSecondary" sx={{ ml: "auto", pl: 3 }}>
            {shortcutOf(command)}
          </Typography>
        </MenuItem>,
      ])}
    </Menu>
  );
}
