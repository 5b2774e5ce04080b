import type { Explanation, InputsExplanation } from "../../schemas/insights.ts";
import { type CellOptions, jsonOf, withCell } from "./cell.ts";
import { send } from "./terminal.ts";

type PageReader = (offset: number) => Promise<Explanation>;

const PAGE_ROWS = 500_000;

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

export function explain(path: string, options: CellOptions): Promise<void> {
  const { node, row, column } = options;
  return withCell(path, options, async (engine, job) => {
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
