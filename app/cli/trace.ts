import type { TracedCells } from "../../schemas/tracing.ts";
import { type CellOptions, jsonOf, withCell } from "./cell.ts";
import { send } from "./terminal.ts";
import { saveWorkbook } from "./trace-workbook.ts";

interface TraceOptions extends CellOptions {
  readonly limit: number;
  readonly workbook?: string;
  readonly force?: boolean;
}

/** Millions of places would not fit in one string. */
const ITEMS_AT_ONCE = 10_000;

async function sendList(items: readonly unknown[]): Promise<void> {
  await send("[");
  for (let start = 0; start < items.length; start += ITEMS_AT_ONCE)
    await send((start ? "," : "") + JSON.stringify(items.slice(start, start + ITEMS_AT_ONCE)).slice(1, -1));
  await send("]");
}

async function sendTrace(traced: TracedCells): Promise<void> {
  await send(`{"value":${jsonOf(traced)},"sources":[`);
  for (const [index, { rows, places, keys, ...source }] of traced.sources.entries()) {
    await send((index ? "," : "") + JSON.stringify(source).slice(0, -1));
    for (const [name, items] of Object.entries({ rows, places, keys })) {
      if (!items) continue;
      await send(`,"${name}":`);
      await sendList(items);
    }
    await send("}");
  }
  await send("]}\n");
}

export function trace(path: string, options: TraceOptions): Promise<void> {
  const { node: output, row, column, limit, workbook, force } = options;
  const cell = { output, row, column };
  return withCell(path, options, async (engine, job) => {
    if (workbook !== undefined) await saveWorkbook(engine, job, cell, workbook, force);
    await sendTrace(await engine.traces.cells(job, cell, limit));
  });
}
