import { Box } from "@mui/material";
import { type ReactNode, useEffect } from "react";
import { Canvas } from "../canvas/Canvas.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { PreviewPanel } from "../preview/PreviewPanel.tsx";
import { onShortcut } from "../state/commands.ts";
import { endGesture } from "../state/store.ts";
import { Banners } from "./Banners.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Palette } from "./Palette.tsx";
import { Toolbar } from "./Toolbar.tsx";

const LAYOUT = {
  height: "100vh",
  display: "grid",
  gridTemplate: `"top top top" auto "palette canvas form" minmax(0, 1fr) "palette rows form" 44% / 168px minmax(0, 1fr) clamp(380px, 31vw, 480px)`,
  gap: "1px",
  bgcolor: "divider",
  "& > *": { bgcolor: "background.paper", minWidth: 0, minHeight: 0 },
};

export function App(): ReactNode {
  useEffect(() => {
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);
  return (
    // Leaving a field ends its undo step. A file dropped beside the canvas must not replace the page.
    <Box
      sx={LAYOUT}
      onBlur={endGesture}
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => event.dataTransfer.files.length && event.preventDefault()}
    >
      <Box sx={{ gridArea: "top" }}>
        <Toolbar />
        <Banners />
      </Box>
      <Box sx={{ gridArea: "palette" }}>
        <Palette />
      </Box>
      <Box component="main" sx={{ gridArea: "canvas" }}>
        <Canvas />
      </Box>
      <Box sx={{ gridArea: "form" }}>
        <Inspector />
      </Box>
      <Box sx={{ gridArea: "rows" }}>
        <PreviewPanel />
      </Box>
      <Dialogs />
    </Box>
  );
}
