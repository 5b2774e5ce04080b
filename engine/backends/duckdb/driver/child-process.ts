// The program that a child session runs.
import { rmSync } from "node:fs";
import { messageOf } from "../../../errors.ts";
import type { Reply, Call } from "./child-session.ts";
import { openLocalSession } from "./local-session.ts";
import type { SessionOptions } from "./session.ts";

const options = JSON.parse(process.argv[2] ?? "") as SessionOptions;
const session = openLocalSession(options);

process.on("message", ({ id, method, args }: Call) => {
  const answer = (outcome: Omit<Reply, "id">): void => void (process.connected && process.send?.({ id, ...outcome }));
  session
    .then((open) => (open[method] as (...given: unknown[]) => unknown)(...args))
    .then(
      (result) => answer({ result }),
      (error: unknown) => answer({ error: messageOf(error) }),
    );
});

// Ctrl-C reaches both processes, and is the parent's to act on.
process.on("SIGINT", () => undefined);

// The parent has been killed. Exiting would wait for the running statement.
process.on("disconnect", () => {
  rmSync(options.scratch, { recursive: true, force: true, maxRetries: 2 });
  process.kill(process.pid, "SIGKILL");
});
