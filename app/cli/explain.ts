import type { Explanation, InputsExplanation } from "../../schemas/insights.ts";
import { parseRef } from "../../engine/graph/wiring.ts";
import { isNumeric } from "../../engine/plan/type-rules.ts";
import { type JobOptions, requireNodeId, withJob } from "./project.ts";
import { send } from "./terminal.ts";

interface ExplainOptions extends JobOptions {
  readonly node: string;
  readonly row: number;
  readonly column: string;
}

type PageReader = (offset: number) => Promise<Explanation>;

const PAGE_ROWS = 500_000;

/** From the written form, so that every digit is kept. */
function jsonOf({ value, type }: Explanation): string {
  const isBare = type.kind === "list" || type.kind === "boolean" || (isNumeric(type) && Number.isFinite(Number(value)));
  return value !== null && isBare ? value : JSON.stringify(value);
}

/** The numbers of all the source rows, for each of a node's inputs. */
async function rowsByInput(first: InputsExplanation, pageAt: PageReader): Promise<number[][]> {
  const lists = first.inputs.map(({ rows }) => rows.map(({ row }) => row));
  for (let offset = PAGE_ROWS; first.inputs.some(({ count }) => count > offset); offset += PAGE_ROWS) {
    const page = await pageAt(offset);
    for (const [index, { rows }] of ("inputs" in page ? page.inputs : []).entries())
      for (const { row } of rows) lists[index]?.push(row);
  }
  return [0, 1].map((input) => [...new Set(lists.filter((_, index) => first.inputs[index]?.input === input).flat())]);
}

export function explain(path: string, options: ExplainOptions): Promise<void> {
  const { node, row, column } = options;
  return withJob(path, options, async (engine, job) => {
    requireNodeId(path, job.project, parseRef(node).node);
    const pageAt: PageReader = (offset) =>
      engine.insights.explain(job, node, { row, column, offset, limit: PAGE_ROWS });
    for (let offset = 0; ; offset += PAGE_ROWS) {
      const page = await pageAt(offset);
      if ("inputs" in page) {
        const [rows, secondRows] = await rowsByInput(page, pageAt);
        const rest = { rows, secondRows: secondRows?.length ? secondRows : undefined, sentence: page.sentence };
        return send(`{"value":${jsonOf(page)},${JSON.stringify(rest).slice(1)}\n`);
      }
      const rows = page.sources.map(({ inputRow }) => inputRow).join();
      await send(offset ? `,${rows}` : `{"value":${jsonOf(page)},"rows":[${rows}`);
      const formula = page.formula === undefined ? "" : `,"formula":${JSON.stringify(page.formula)}`;
      if (offset + PAGE_ROWS >= page.count) return send(`]${formula}}\n`);
    }
  });
}
