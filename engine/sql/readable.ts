// The query behind a node, for people to read.
import type { Analysis } from "../graph/analysis.ts";
import { lineage, requirePlan } from "../graph/findings.ts";
import type { OutputRef } from "../graph/wiring.ts";
import { type Plan, stepsOf } from "../plan/steps.ts";
import { freeName } from "../plan/types.ts";
import { queryOf } from "./query.ts";
import { columnList } from "./steps.ts";

/** Each step is named after its node, and a file stands as a table under its node's id. */
export function readableSql(analysis: Analysis, output: OutputRef): string {
  const plan = requirePlan(analysis, output);
  const needed = new Set(stepsOf(plan));
  const names = new Map<Plan, string>();
  const tables = new Map<string, string>();
  const nodes = lineage(analysis, [output.node]);
  const taken = nodes.flatMap(({ node, reads }) => (reads ? node.id : []));
  for (const { node, compiled, definition } of nodes)
    compiled?.outputs.forEach((result, port) => {
      const own = [node.id, definition?.outputs[port]?.name].filter(Boolean).join("_");
      if (result.kind === "scan" && !tables.has(result.table)) tables.set(result.table, own);
      for (const step of stepsOf(result).filter((each) => needed.has(each) && !names.has(each))) {
        const name = freeName(
          step.kind === "scan" ? `${own}_rows` : step === result ? own : `${node.id}_${step.kind}`,
          taken,
        );
        taken.push(name);
        names.set(step, name);
      }
    });
  return queryOf(plan, { names, tables }).select(columnList(plan));
}
