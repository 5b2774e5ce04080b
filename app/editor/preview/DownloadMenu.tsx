import FileDownload from "@mui/icons-material/FileDownloadOutlined";
import { Button, Menu, MenuItem } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { DownloadRequest } from "../../../schemas/messages.ts";
import { complain, notify } from "../state/dialogs.ts";
import type { Answer } from "../state/preview.ts";
import { offerFile } from "../state/project-files.ts";
import { server } from "../state/server.ts";

const FORMATS: Record<DownloadRequest["format"], string> = { csv: "CSV", xlsx: "Excel workbook" };

/** `name` is the file's, without its extension. */
export function DownloadMenu({ answer, name }: { answer: Answer | undefined; name: string }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [isBusy, setBusy] = useState(false);

  async function download(format: DownloadRequest["format"]): Promise<void> {
    setAnchor(undefined);
    setBusy(true);
    const result = answer && (await server.download({ ...answer.request, format }).catch(complain));
    setBusy(false);
    if (result) offerFile(result.content, `${name}.${format}`);
    if (result?.losses) notify("warning", result.losses);
  }

  return (
    <>
      <Button
        color="inherit"
        startIcon={<FileDownload />}
        loading={isBusy}
        disabled={!answer?.page}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
        sx={{ py: 0, flexShrink: 0, fontWeight: 400 }}
      >
        Download
      </Button>
      <Menu
        open={!!anchor}
        anchorEl={anchor}
        anchorOrigin={{ vertical: "bottom", horizontal: "right" }}
        transformOrigin={{ vertical: "top", horizontal: "right" }}
        onClose={() => setAnchor(undefined)}
      >
        {Object.entries(FORMATS).map(([format, label]) => (
          <MenuItem key={format} onClick={() => void download(format as DownloadRequest["format"])}>
            {label}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
