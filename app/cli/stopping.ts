import { setTimeout as pause } from "node:timers/promises";
import { PartialRun } from "../../engine/errors.ts";
import { eraseStatus } from "./terminal.ts";

const duties: (() => Promise<unknown>)[] = [];
let isStopping = false;

/** For what would otherwise outlive the process, such as a query on a server. */
export function beforeStopping(duty: () => Promise<unknown>): void {
  duties.push(duty);
}

/** Work that fails because it is being stopped has nothing to report, unless it has changed something. */
export const unlessStopping = (error: unknown): Promise<never> =>
  isStopping && !(error instanceof PartialRun) ? new Promise(() => undefined) : Promise.reject(error);

/** Exiting would wait for DuckDB, which can ignore an interrupt. So the temporary files go, and then the signal has its way. */
export function stopOnSignals(): void {
  async function stop(signal: NodeJS.Signals): Promise<void> {
    isStopping = true;
    await Promise.allSettled(duties.map((duty) => duty()));
    // A run that was past stopping says how it ended.
    await pause(0);
    eraseStatus();
    process.emit("exit", 1);
    process.kill(process.pid, signal);
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(signal, () => void stop(signal));
}
