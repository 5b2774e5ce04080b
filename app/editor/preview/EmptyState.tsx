import { Stack } from "@mui/material";
import type { ReactNode } from "react";

/** What stands in a tab when it has nothing else to show. */
export function EmptyState({ children }: { children: ReactNode }): ReactNode {
  return (
    <Stack
      spacing={1.5}
      sx={{
        m: "auto",
        p: 2,
        maxWidth: 640,
        maxHeight: "100%",
        overflowY: "auto",
        alignItems: "center",
        color: "text.secondary",
      }}
    >
      {children}
    </Stack>
  );
}
