import PlayArrow from "@mui/icons-material/PlayArrow";
import Redo from "@mui/icons-material/Redo";
import Undo from "@mui/icons-material/Undo";
import { Box, Button, type ButtonProps, Divider, IconButton, Stack, Tooltip, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { type Command, COMMANDS, shortcutOf } from "../state/commands.ts";
import { titleOf } from "../state/session.ts";
import { isDirty, useEditor } from "../state/store.ts";

function CommandButton({ command, icon, ...look }: ButtonProps & { command: Command; icon?: ReactNode }): ReactNode {
  const disabled = useEditor((state) => command.isEnabled?.(state) === false);
  const press = { disabled, onClick: () => void command.run() };
  const shortcut = shortcutOf(command);
  return (
    <Tooltip describeChild title={shortcut && `${command.label} (${shortcut})`}>
      <span>
        {icon ? (
          <IconButton aria-label={command.label} {...press}>
            {icon}
          </IconButton>
        ) : (
          <Button color="inherit" sx={{ minWidth: 0, px: 1.25, whiteSpace: "nowrap" }} {...look} {...press}>
            {command.label}
          </Button>
        )}
      </span>
    </Tooltip>
  );
}

export function Toolbar(): ReactNode {
  const title = useEditor(titleOf);
  const path = useEditor(({ stored }) => stored.path);
  const dirty = useEditor(isDirty);
  const divider = <Divider orientation="vertical" sx={{ height: 20, mx: "8px !important" }} />;
  return (
    <Stack component="header" direction="row" spacing={0.25} sx={{ alignItems: "center", height: 46, px: 1.75 }}>
      <img src="/icon.svg" alt="" width={22} height={22} />
      <Typography component="h1" sx={{ fontSize: 15, fontWeight: 700, pl: 0.75, pr: 1 }}>
        Mullion
      </Typography>
      {divider}
      <CommandButton command={COMMANDS.new} />
      <CommandButton command={COMMANDS.open} />
      <CommandButton command={COMMANDS.addFile} />
      {divider}
      <CommandButton command={COMMANDS.undo} icon={<Undo fontSize="small" />} />
      <CommandButton command={COMMANDS.redo} icon={<Redo fontSize="small" />} />
      <Stack
        direction="row"
        spacing={1}
        sx={{ flex: 1, minWidth: 0, justifyContent: "center", alignItems: "baseline" }}
      >
        <Typography noWrap title={path ?? undefined} sx={{ fontWeight: 500 }}>
          {title}
        </Typography>
        <Box sx={{ width: 64, flexShrink: 0, fontSize: 12, color: "warning.main" }}>{dirty && "• Unsaved"}</Box>
      </Stack>
      <CommandButton command={COMMANDS.saveAs} />
      <CommandButton command={COMMANDS.save} />
      <Box sx={{ width: 6 }} />
      <CommandButton command={COMMANDS.run} variant="contained" color="primary" startIcon={<PlayArrow />} />
    </Stack>
  );
}
