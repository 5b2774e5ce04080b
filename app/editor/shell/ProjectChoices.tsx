import { Box, List, ListItemButton, Typography } from "@mui/material";
import { type ReactNode, useEffect, useState } from "react";
import type { WorkspaceFiles, WorkspaceInfo } from "../../../schemas/messages.ts";
import { openExample, openPath } from "../state/project-files.ts";
import { http, useHttpStatus } from "../state/http-client.ts";

interface ChoicesProps {
  readonly title: string;
  readonly choices: readonly { id: string; name: string }[] | undefined;
  open(id: string): Promise<void>;
}

function Choices({ title, choices, open }: ChoicesProps): ReactNode {
  return (
    <Box component="section" aria-label={title} sx={{ minWidth: 0 }}>
      <Typography variant="subtitle2" component="h3" noWrap>
        {title}
      </Typography>
      <List component="div" sx={{ height: 380, overflowY: "auto", mx: -1 }}>
        {choices?.map(({ id, name }) => (
          <ListItemButton
            key={id}
            onClick={() => void open(id)}
            sx={{ borderRadius: 1, px: 1, py: 0.5, overflowWrap: "anywhere" }}
          >
            {name}
          </ListItemButton>
        ))}
        {choices?.length === 0 && (
          <Typography color="textSecondary" sx={{ px: 1 }}>
            None yet. Projects that you save appear here; to bring one in, drop its file on the canvas.
          </Typography>
        )}
      </List>
    </Box>
  );
}

export function ProjectChoices(): ReactNode {
  const [found, setFound] = useState<WorkspaceInfo & WorkspaceFiles>();
  const link = useHttpStatus((state) => state.link);
  useEffect(() => {
    // Without a server, a banner says so.
    Promise.all([http.workspace(), http.files()]).then(
      ([info, files]) => setFound({ ...info, ...files }),
      () => undefined,
    );
  }, [link]);
  return (
    <>
      <Box sx={{ display: "grid", gridTemplateColumns: "4fr 5fr", gap: 3 }}>
        <Choices
          title="Recent projects"
          choices={found?.projects.map((path) => ({ id: path, name: path }))}
          open={openPath}
        />
        <Choices title="Examples" choices={found?.examples} open={openExample} />
      </Box>
      <Typography variant="caption" component="p" color="textSecondary" noWrap sx={{ minHeight: "1.4em" }}>
        {found && `Workspace: ${found.root}`}
      </Typography>
    </>
  );
}
