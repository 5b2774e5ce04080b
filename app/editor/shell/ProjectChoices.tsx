import { Box, List, ListItemButton, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { openExample, openPath } from "../state/project-files.ts";
import { http } from "../state/http-client.ts";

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
  const { data: workspace } = useQuery({ queryKey: ["workspace"], queryFn: http.workspace });
  const { data: files } = useQuery({ queryKey: ["files"], queryFn: http.files });
  return (
    <>
      <Box sx={{ display: "grid", gridTemplateColumns: "4fr 5fr", gap: 3 }}>
        <Choices
          title="Recent projects"
          choices={files?.projects.map((path) => ({ id: path, name: path }))}
          open={openPath}
        />
        <Choices title="Examples" choices={workspace?.examples} open={openExample} />
      </Box>
      <Typography variant="caption" component="p" color="textSecondary" noWrap sx={{ minHeight: "1.4em" }}>
        {workspace && `Workspace: ${workspace.root}`}
      </Typography>
    </>
  );
}
