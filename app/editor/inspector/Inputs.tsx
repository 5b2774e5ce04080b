import { type ReactNode, useState } from "react";
import { labelOf } from "../../../engine/graph/analysis-lookups.ts";
import { connect } from "../../../engine/graph/edits.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { ancestorsOf, inputsOf, nodesById, parseRef, printRef } from "../../../engine/graph/wiring.ts";
import { registry } from "../../../nodes/registry.ts";
import { useProblems } from "../../../nodes/shared/form/context.tsx";
import { SelectInput } from "../../../nodes/shared/form/inputs.tsx";
import { Line, Section } from "../../../nodes/shared/form/layout.tsx";
import { inputLabels, portsInUse } from "../canvas/flow.ts";
import { type EditorState, edit, useEditor } from "../state/store.ts";

/** Files are easier to tell apart by name than as "Read" and "Read". */
function nameOf(analysis: NodeAnalysis): string {
  const { type, label, path } = analysis.node;
  return type === "read" && !label && typeof path === "string" && path ? path : labelOf(analysis);
}

/** Every output that would make no cycle. */
function sourcesFor({ analysis }: EditorState, id: string): Record<string, string> {
  const nodes = nodesById(analysis.project);
  const usable = [...analysis.nodes.values()].filter(
    ({ node }) => node.id !== id && !ancestorsOf(nodes, node.id).has(id),
  );
  return Object.fromEntries(
    usable.flatMap((each) =>
      portsInUse(each).map(({ name, label }) => [
        printRef({ node: each.node.id, port: name }),
        `${nameOf(each)}${name ? `: ${label}` : ""} (${each.node.id})`,
      ]),
    ),
  );
}

function Port({
  analysis: { node },
  port,
  label,
  sources,
}: {
  analysis: NodeAnalysis;
  port: number;
  label: string;
  sources: Record<string, string>;
}): ReactNode {
  const from = inputsOf(node)[port];
  return (
    <Line>
      <SelectInput
        label={`${label} from`}
        value={from ? printRef(from) : ""}
        options={{ "": "Not connected", ...sources }}
        problems={useProblems(["inputs", port])}
        onChange={(chosen) =>
          edit((project) => connect(project, chosen ? parseRef(chosen) : null, { node: node.id, port }, registry))
        }
      />
    </Line>
  );
}

/** Lets inputs be chosen by keyboard, for a node that has several ports or was opened with one unconnected. */
export function Inputs({ analysis }: { analysis: NodeAnalysis }): ReactNode {
  const labels = inputLabels(analysis);
  const isLoose = labels.length > 0 && !inputsOf(analysis.node)[0];
  const [wasLoose] = useState(isLoose);
  const isShown = labels.length > 1 || isLoose || wasLoose;
  const sources = useEditor((state) => (isShown ? JSON.stringify(sourcesFor(state, analysis.node.id)) : undefined));
  if (!sources) return null;
  return (
    <Section title="Inputs" hint="choose here, or drag a wire on the canvas">
      {labels.map((label, port) => (
        <Port key={port} {...{ analysis, port, label }} sources={JSON.parse(sources) as Record<string, string>} />
      ))}
    </Section>
  );
}
