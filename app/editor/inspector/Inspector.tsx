import { Stack } from "@mui/material";
import type { ReactNode } from "react";
import { selectedNode, useEditor } from "../state/store.ts";
import { NodePanel } from "./NodePanel.tsx";
import { ProjectPanel } from "./ProjectPanel.tsx";

export function Inspector(): ReactNode {
  const analysis = useEditor(selectedNode);
  const generation = useEditor((state) => state.generation);
  return (
    // "nokey" keeps React Flow from taking Delete in a form to mean the node.
    <Stack component="aside" aria-label="Settings" className="nokey" sx={{ height: "100%" }}>
      {analysis ? <NodePanel key={`${generation} ${analysis.node.id}`} analysis={analysis} /> : <ProjectPanel />}
    </Stack>
  );
}
