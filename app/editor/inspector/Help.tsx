import { Box } from "@mui/material";
import type { ReactNode } from "react";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";

const LOOK = {
  lineHeight: 1.6,
  "& > :first-of-type": { mt: 0 },
  "& ul": { pl: 2.5 },
  "& code": { px: 0.5, borderRadius: 0.5, bgcolor: "action.hover", fontSize: 12 },
  "& table": { width: "100%", my: 1.5, borderCollapse: "collapse", fontVariantNumeric: "tabular-nums" },
  "& th, & td": { px: 1, py: 0.375, borderBottom: 1, borderColor: "divider", textAlign: "left" },
};

export function Help({ text }: { text: string }): ReactNode {
  return (
    <Box sx={LOOK}>
      <Markdown remarkPlugins={[remarkGfm]}>{text}</Markdown>
    </Box>
  );
}
