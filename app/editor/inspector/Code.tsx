import { Box } from "@mui/material";
import type { ReactNode } from "react";
import type { Json } from "../../../schemas/json.ts";
import { printJson } from "../../../engine/document/json.ts";

const LOOK = {
  m: 0,
  p: 1.5,
  flexShrink: 0,
  borderRadius: 1,
  bgcolor: "background.default",
  fontSize: 12,
  whiteSpace: "pre-wrap",
  overflowWrap: "anywhere",
};

export function Code({ json }: { json: Json }): ReactNode {
  return (
    <Box component="pre" sx={LOOK}>
      {printJson(json, 2)}
    </Box>
  );
}
