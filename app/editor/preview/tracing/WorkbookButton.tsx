import FileDownload from "@mui/icons-material/FileDownloadOutlined";
import { Button } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { CellAddress } from "../../../../schemas/tracing.ts";
import { parseRef } from "../../../../engine/graph/wiring.ts";
import { notify, notifyError } from "../../state/dialogs.ts";
import { http } from "../../state/http-client.ts";
import { askIn, traceScope } from "../../state/output-queries.ts";
import { downloadFile } from "../../state/project-files.ts";
import { useEditor } from "../../state/store.ts";

async function download({ output, row, column }: CellAddress): Promise<void> {
  const scope = traceScope(useEditor.getState(), [parseRef(output).node]);
  const { content, losses } = await askIn(scope, (request) => http.traceWorkbook({ ...request, output, row, column }));
  downloadFile(content, `Sources of ${column}, row ${row} of ${output}.xlsx`);
  if (losses) notify("warning", losses);
}

export function WorkbookButton({ cell }: { cell: CellAddress }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  function onClick(): void {
    setBusy(true);
    void download(cell)
      .catch(notifyError)
      .finally(() => setBusy(false));
  }
  return (
    <Button startIcon={<FileDownload />} loading={isBusy} onClick={onClick} sx={{ flexShrink: 0 }}>
      Download workbook
    </Button>
  );
}
