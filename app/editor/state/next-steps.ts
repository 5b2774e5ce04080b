import type { ProjectNode } from "../../../schemas/project.ts";
import { append, applyChanges } from "../../../engine/document/changes.ts";
import { freeId } from "../../../engine/graph/edits.ts";
import { inputsOf, printRef } from "../../../engine/graph/wiring.ts";
import type { NextStep } from "../../../nodes/shared/view.ts";
import { positionsOf } from "../canvas/layout.ts";
import { placed } from "./fixes.ts";
import { editAndSelect, useEditor } from "./store.ts";

/** Adds all its nodes as one edit, and selects the last. */
export function addNextStep(node: ProjectNode, step: NextStep): void {
  const { history, autoPositions } = useEditor.getState();
  const [input] = inputsOf(node);
  if (!input) return;
  let grown = history.present;
  step.build({
    own: node.id,
    input: printRef(input),
    add(type, settings) {
      const id = freeId(grown, type);
      grown = applyChanges(grown, [append(["nodes"], { id, type, ...settings })]);
      return id;
    },
  });
  const added = grown.nodes.slice(history.present.nodes.length);
  editAndSelect(
    () => placed(grown, added, positionsOf(history.present, autoPositions)),
    added.slice(-1).map(({ id }) => id),
  );
}
