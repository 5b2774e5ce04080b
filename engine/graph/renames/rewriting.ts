// Writes new names where the mentions are.
import type { Change } from "../../../schemas/changes.ts";
import type { Path } from "../../../schemas/json.ts";
import type { ProjectNode } from "../../../schemas/project.ts";
import { set } from "../../document/changes.ts";
import { valueAt } from "../../document/json.ts";
import { quoteColumn } from "../../formula/quoting.ts";
import type { Mention } from "../../validation/report.ts";

function spelled({ kind, span }: Mention, name: string): string {
  switch (kind) {
    case "parameter":
      return `$${name}`;
    case "placeholder":
      return `\${${name}}`;
    case "column":
    case "declaration":
      return span ? quoteColumn(name) : name;
  }
}

export function rewriting(node: ProjectNode, names: ReadonlyMap<Mention, string>): Change[] {
  const texts = new Map<string, { path: Path; text: string }>();
  // From the right, so that the spans still to come stay where they are.
  for (const [mention, name] of [...names].sort(([a], [b]) => (b.span?.from ?? 0) - (a.span?.from ?? 0))) {
    const { path, span } = mention;
    const old = texts.get(path.join("."))?.text ?? String(valueAt(node, path));
    const text = span ? old.slice(0, span.from) + spelled(mention, name) + old.slice(span.to) : name;
    texts.set(path.join("."), { path, text });
  }
  return [...texts.values()].map(({ path, text }) => set(path, text));
}
