import { Box, useColorScheme } from "@mui/material";
import { type ReactNode, useLayoutEffect } from "react";
import { Canvas } from "../canvas/Canvas.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { PreviewPanel } from "../preview/PreviewPanel.tsx";
import { TracePanel } from "../preview/tracing/TracePanel.tsx";
import { usePreferences } from "../state/preferences.ts";
import { endGesture, isEmpty, useEditor } from "../state/store.ts";
import { useTrace } from "../state/trace.ts";
import { Banners } from "./Banners.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Palette } from "./Palette.tsx";
import { QuickAdd } from "./QuickAdd.tsx";
import { Splitter } from "./Splitter.tsx";
import { Toolbar } from "./Toolbar.tsx";

const LAYOUT = {
  height: "100vh",
  display: "grid",
  gridTemplate: `"top top top" auto "palette canvas form" minmax(0, 1fr) "palette rows form" var(--rows) / 208px minmax(0, 1fr) var(--form)`,
  gap: "1px",
  bgcolor: "divider",
  "& > *": { position: "relative", bgcolor: "background.paper", minWidth: 0, minHeight: 0 },
};

/** Its own component, so that dragging a splitter draws none of the panels again. */
function Panels({ children }: { children: ReactNode }): ReactNode {
  const { theme, formWidth, rowsHeight } = usePreferences();
  const isStarting = useEditor(isEmpty);
  const { setMode } = useColorScheme();
  useLayoutEffect(() => setMode(theme), [setMode, theme]);
  const sizes = {
    "--form": formWidth ? `min(${formWidth}px, 60vw)` : "clamp(380px, 31vw, 480px)",
    "--rows": isStarting ? "0px" : rowsHeight ? `min(${rowsHeight}px, 80vh)` : "44vh",
  };
  return (
    // Leaving a field ends its undo step. A file dropped beside the canvas must not replace the page.
    <Box
      sx={LAYOUT}
      style={sizes as object}
      onBlur={endGesture}
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => event.dataTransfer.files.length && event.preventDefault()}
    >
      {children}
    </Box>
  );
}

function Rows(): ReactNode {
  if (useEditor(isEmpty)) return null;
  return (
    <Box sx={{ gridArea: "rows" }}>
      <Splitter size="rowsHeight" usual={Math.round(innerHeight * 0.44)} />
      <PreviewPanel />
    </Box>
  );
}

/** A trace lies over the form, so that nothing moves, and the form is as it was afterwards. */
function UnderTrace({ children }: { children: ReactNode }): ReactNode {
  const view = useTrace((trace) => trace.view);
  return (
    <>
      <div style={{ height: "100%", visibility: view && "hidden" }}>{children}</div>
      {view && <TracePanel view={view} />}
    </>
  );
}

export function App(): ReactNode {
  return (
    <Panels>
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
        <Splitter size="formWidth" usual={Math.round(Math.max(380, Math.min(480, innerWidth * 0.31)))} />
        <UnderTrace>
          <Inspector />
        </UnderTrace>
      </Box>
      <Rows />
      <Dialogs />
      <QuickAdd />
    </Panels>
  );
}
