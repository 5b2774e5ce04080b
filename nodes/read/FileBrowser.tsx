import ArrowUpward from "@mui/icons-material/ArrowUpward";
import File from "@mui/icons-material/DescriptionOutlined";
import Folder from "@mui/icons-material/Folder";
import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  IconButton,
  List,
  ListItemButton,
  Stack,
  Typography,
} from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { extname, join } from "pathe";
import { type ReactNode, useState } from "react";
import type { FolderEntry } from "../../schemas/messages.ts";
import { PROJECT_SUFFIX } from "../../schemas/project.ts";
import { knownFormat } from "../../engine/formats/formats.ts";
import { useHost } from "../shared/form/context.tsx";
import { HelpText } from "../shared/form/layout.tsx";

const BYTES = new Intl.NumberFormat("en", { notation: "compact", style: "unit", unit: "byte", unitDisplay: "narrow" });
const sizeText = (size: number): string => BYTES.format(size).replace("BB", "GB");

/** The commonest kind of data file, when there are several of it. */
function sharedExtension(entries: readonly FolderEntry[]): string | undefined {
  const kinds = entries.flatMap(({ name, size }) => (size !== undefined && knownFormat(name) ? extname(name) : []));
  const count = (kind: string): number => kinds.filter((each) => each === kind).length;
  return [...new Set(kinds)].filter((kind) => count(kind) > 1).sort((a, b) => count(b) - count(a))[0];
}

/** `onClose` gets the chosen path, relative to the project. */
export function FileBrowser({ onClose }: { onClose(path?: string): void }): ReactNode {
  const { files } = useHost();
  const [visited, setVisited] = useState<readonly string[]>([]);
  const folder = visited.at(-1) ?? "";
  const { data } = useQuery({ queryKey: ["folder", folder], queryFn: () => files.list(folder) });
  const entries = data?.filter(({ name }) => !name.endsWith(PROJECT_SUFFIX));
  const extension = entries && sharedExtension(entries);

  return (
    <Dialog open fullWidth maxWidth="sm" onClose={() => onClose()}>
      <DialogTitle>Choose a file</DialogTitle>
      <DialogContent sx={{ pb: 0 }}>
        <Stack
          direction="row"
          spacing={1}
          sx={{ alignItems: "center", pb: 1, borderBottom: 1, borderColor: "divider" }}
        >
          <IconButton
            aria-label="Up one folder"
            disabled={visited.length === 0}
            onClick={() => setVisited(visited.slice(0, -1))}
          >
            <ArrowUpward fontSize="small" />
          </IconButton>
          <Typography noWrap sx={{ flex: 1, fontWeight: 500 }}>
            {folder || "Workspace"}
          </Typography>
          {extension && (
            <Button onClick={() => onClose(files.fromProject(join(folder, `*${extension}`)))}>
              Read every {extension} file here
            </Button>
          )}
        </Stack>
        <List component="div" sx={{ height: 340, overflowY: "auto" }}>
          {entries?.map(({ name, path, size }) => (
            <ListItemButton
              key={path}
              onClick={() => (size === undefined ? setVisited([...visited, path]) : onClose(files.fromProject(path)))}
              sx={{ gap: 1.25, py: 0.5, px: 1, borderRadius: 1 }}
            >
              {size === undefined ? (
                <Folder fontSize="small" color="primary" />
              ) : (
                <File fontSize="small" color="action" />
              )}
              <Typography noWrap sx={{ flex: 1 }}>
                {name}
              </Typography>
              <Typography variant="caption" color="textSecondary">
                {size !== undefined && sizeText(size)}
              </Typography>
            </ListItemButton>
          ))}
          {entries?.length === 0 && <HelpText>There are no files here. Copy one in from this computer.</HelpText>}
        </List>
      </DialogContent>
      <DialogActions>
        <Button sx={{ mr: "auto" }} onClick={() => void files.copyIn().then((path) => path && onClose(path))}>
          Copy in from this computer…
        </Button>
        <Button onClick={() => onClose()}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
}
