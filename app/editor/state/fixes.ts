import { moveNodes } from "../../../engine/graph/edits.ts";
import { successorOf, withFix } from "../../../engine/graph/fixes.ts";
import { feedersOf, inRunOrder, nodesById } from "../../../engine/graph/wiring.ts";
import { registry } from "../../../nodes/registry.ts";
import type { Fix } from "../../../schemas/changes.ts";
import type { Position, Project, ProjectNode } from "../../../schemas/project.ts";
import { freeSpot, madeRoom, positionsOf, rightOf } from "../canvas/layout.ts";
import { edit, select, useEditor } from "./store.ts";

/** Puts each of these nodes after its input. Only the nodes that it feeds make way, so the user's layout stays. */
export function placed(project: Project, nodes: readonly ProjectNode[], known: ReadonlyMap<string, Position>): Project {
  const waiting = new Set(nodes.map(({ id }) => id));
  const settled = (current: Project): Map<string, Position> =>
    new Map([...positionsOf(current, known)].filter(([id]) => !waiting.has(id)));
  return nodes.reduce(
    (current, node) => {
      const positions = settled(current);
      const wanted = rightOf(positions.get(feedersOf(node)[0] ?? "") ?? { x: 0, y: 0 });
      const roomy = madeRoom(current, node.id, positions.set(node.id, wanted));
      const spot = freeSpot(node, wanted, roomy, settled(roomy));
      waiting.delete(node.id);
      return moveNodes(roomy, new Map([[node.id, spot]]));
    },
    moveNodes(project, known),
  );
}

export function applyFix(id: string, fix: Fix): void {
  const { history, autoPositions } = useEditor.getState();
  const old = nodesById(history.present);
  let successor = id;
  edit((project) => {
    const fixed = withFix(project, id, fix, registry);
    if (fix.kind === "change") return fixed;
    successor = successorOf(fixed, id, fix);
    const isDisplaced = (node: ProjectNode): boolean =>
      !old.has(node.id) || (node.id === successor && successor !== id);
    return placed(fixed, inRunOrder(fixed).ordered.filter(isDisplaced), positionsOf(project, autoPositions));
  });
  // Its rows are the ones that the hint spoke of.
  if (successor !== id) select([successor]);
}
