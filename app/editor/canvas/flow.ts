// Turns a project into what React Flow draws.
import type { Edge, Node } from "reactflow";
import type { Project } from "../../../schemas/project.ts";
import type { OutputPort } from "../../../engine/graph/node-definition.ts";
import type { InputRef } from "../../../engine/graph/edits.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { parseNode } from "../../../engine/graph/node-parsing.ts";
import { registry } from "../../../nodes/registry.ts";
import { inputsOf, type OutputRef } from "../../../engine/graph/wiring.ts";

export type FlowNode = Node<Record<string, never>, "step" | "note">;
export type FlowEdge = Edge;

export const inputHandle = (port: number): string => String(port);
export const outputHandle = (port: string | undefined): string => `out.${port ?? ""}`;

export function outputOfHandle(node: string, handle: string | null | undefined): OutputRef {
  return { node, port: handle?.slice("out.".length) || undefined };
}

export const wireId = ({ node, port }: InputRef): string => `${node}/${port}`;

export function inputOfWire(id: string): InputRef {
  const [node = "", port] = id.split("/");
  return { node, port: Number(port) };
}

export function edgesOf(nodes: Project["nodes"]): FlowEdge[] {
  const ids = new Set(nodes.map(({ id }) => id));
  return nodes.flatMap((node) =>
    inputsOf(node).flatMap((from, port) =>
      from && ids.has(from.node)
        ? {
            id: wireId({ node: node.id, port }),
            source: from.node,
            sourceHandle: outputHandle(from.port),
            target: node.id,
            targetHandle: inputHandle(port),
            ariaLabel: `Connection from ${from.node} to ${node.id}`,
          }
        : [],
    ),
  );
}

type Ported = Pick<NodeAnalysis, "node" | "definition">;

/** The ports that the type has, and any more that the file has wires on, so that every wire can be seen. */
export function inputLabels({ node, definition }: Ported): string[] {
  const labels = definition?.inputs.map(({ label }) => label) ?? [];
  const wired = inputsOf(node).findLastIndex(Boolean) + (definition?.takesMoreInputs ? 2 : 1);
  return Array.from({ length: Math.max(labels.length, wired) }, (_, port) => labels[port] ?? `Input ${port + 1}`);
}

export function portsInUse({ node, definition }: Ported): OutputPort[] {
  const { settings } = parseNode(node, registry);
  return definition?.outputs.slice(0, settings ? definition.portsInUse?.(settings) : 1) ?? [{ label: "Output" }];
}

const secondOutputs = new WeakMap<object, readonly (OutputRef | null)[]>();

export function outputPorts(ported: Ported, project: Project): OutputPort[] {
  const { node } = ported;
  const ports = portsInUse(ported);
  const wired = secondOutputs.get(project.nodes) ?? project.nodes.flatMap(inputsOf).filter((input) => input?.port);
  secondOutputs.set(project.nodes, wired);
  for (const input of wired)
    if (input?.node === node.id && input.port && !ports.some(({ name }) => name === input.port))
      ports.push({ name: input.port, label: input.port });
  return ports;
}
