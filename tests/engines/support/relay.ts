import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";
import { LOOPBACK } from "../servers/common.js";

/**
 * Stands between Mullion and one of the test's servers, to count what passes or to break the line. `onSend` sees what
 * Mullion sends once it has been passed on.
 */
export async function relayTo({ host, port }, onSend = () => undefined) {
  const sockets = new Set();
  const relay = { bytes: 0 };
  const server = createServer((near) => {
    const far = connect(port, host);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on("error", () => to.destroy())
        .on("data", (chunk) => (relay.bytes += chunk.length))
        .pipe(to);
    }
    near.on("data", (chunk) => onSend(String(chunk), near));
  });
  relay.cut = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(relay.cut);
  await once(server.listen(0, LOOPBACK), "listening");
  return Object.assign(relay, { port: server.address().port });
}
