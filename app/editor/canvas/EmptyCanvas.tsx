import UploadFile from "@mui/icons-material/UploadFileOutlined";
import { Button, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { COMMANDS } from "../state/commands.ts";

export function EmptyCanvas(): ReactNode {
  return (
    <Stack
      spacing={1}
      sx={{ position: "absolute", inset: 0, alignItems: "center", justifyContent: "center", pointerEvents: "none" }}
    >
      <UploadFile color="primary" sx={{ fontSize: 40 }} />
      <Typography variant="h6" component="h2">
        Start with your data
      </Typography>
      <Typography color="textSecondary">
        Drop a CSV, Excel, Parquet or JSON file here, then add nodes from the left.
      </Typography>
      <Stack direction="row" spacing={1} sx={{ pt: 1, pointerEvents: "auto" }}>
        <Button variant="contained" onClick={() => void COMMANDS.addFile.run()}>
          Choose a file
        </Button>
        <Button variant="outlined" onClick={COMMANDS.open.run}>
          See an example
        </Button>
      </Stack>
    </Stack>
  );
}
