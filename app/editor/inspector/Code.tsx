import { Box } from "@mui/material";
import type { ReactNode } from "react";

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

export function Code({ text }: { text: string }): ReactNode {
  return (
    <Box component="pre" sx={LOOK}>
      {text}
    </Box>
  );
}
