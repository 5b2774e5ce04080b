import { Stack } from "@mui/material";
import type { ReactNode } from "react";
import { selectedNode, useEditor } from "../state/store.ts";
import { NodePanel } from "./NodePanel.tsx";
import { ProjectPanel } from "./ProjectPanel.tsx";

export function Inspector(): ReactNode {
  const analysis = useEditor(selectedNode);
  const generation = useEditor((state) => state.generation);
  return (
    // "nokey" keeps React Flow from taking Delete here to mean the node; the tab index makes a click on text count.
    // The class cannot cover a menu, or a chip that the key has just removed, so the key is also stopped.
    <Stack
      component="aside"
      aria-label="Settings"
      className="nokey"
      tabIndex={-1}
      onKeyDown={(event) => ["Delete", "Backspace"].includes(event.key) && event.stopPropagation()}
      sx={{ height: "100%", outline: 0 }}
    >
      {analysis ? <NodePanel key={`${generation} ${analysis.node.id}`} analysis={analysis} /> : <ProjectPanel />}
    </Stack>
  );
}
