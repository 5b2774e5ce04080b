import type { Progress } from "../../schemas/messages.ts";
import { eraseStatus, showStatus } from "./terminal.ts";

const EVERY_MS = 250;
const QUIET_MS = 700;

/** Shows long work on one line of a terminal, until the returned function is called. A log gets none of it. */
export function showProgress(ask: () => Promise<Progress>): () => void {
  if (!process.stderr.isTTY) return () => undefined;
  const start = performance.now();
  let isOver = false;
  async function draw(): Promise<void> {
    const { task, percent } = await ask();
    const elapsed = performance.now() - start;
    if (isOver || !task || elapsed < QUIET_MS) return;
    showStatus(`${task}…${percent === undefined ? "" : ` ${percent}%`} (${Math.round(elapsed / 1000)} s)`);
  }
  const timer = setInterval(() => void draw(), EVERY_MS);
  return () => {
    isOver = true;
    clearInterval(timer);
    eraseStatus();
  };
}
