import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, namesIn } from "../support/folders.ts";
import { serve } from "../support/http.ts";

/** Answers as a PostgreSQL that wants its password in clear text, and keeps all that it is sent. */
async function standIn() {
  const heard = { text: "" };
  const server = createServer((socket) => {
    socket.on("error", () => undefined);
    socket.on("data", (bytes) => {
      heard.text += bytes;
      if (bytes[0] === 0) socket.write(Buffer.from("520000000800000003", "hex"));
      else socket.destroy();
    });
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const connection = {
    name: "shop",
    kind: "postgres",
    host: "127.0.0.1",
    port: server.address().port,
    database: "d",
    user: "ana",
  };
  return { heard, connection };
}

const READ = { projectPath: null, table: { connection: "shop", table: "t" }, afresh: true };

test("the editor sends a password from the environment only where the user has allowed it", async () => {
  const [first, second, root, dataHome] = [await standIn(), await standIn(), folderWith(), folderWith()];
  const pointAt = ({ connection }) =>
    writeFileSync(join(root, "mullion.connections.json"), JSON.stringify([connection]));
  vi.stubEnv("MULLION_PASSWORD_SHOP", "hunter2");
  pointAt(first);
  const { post } = await serve(root, { dataHome });
  const asked = { problems: [{ path: "connection", consent: first.connection }] };
  expect((await post("table", READ)).body).toMatchObject(asked);
  expect((await post("connections/test", { ...READ, connection: first.connection })).body).toMatchObject(asked);
  expect((await post("connections/catalog", { ...READ, connection: "shop" })).body).toMatchObject(asked);
  expect(first.heard.text).toBe("");

  await post("connections/consent", { ...READ, connection: first.connection });
  const restarted = await serve(root, { dataHome });
  await restarted.post("table", READ);
  expect(first.heard.text).toContain("hunter2");
  expect(namesIn(root)).toEqual(["mullion.connections.json"]);

  pointAt(second);
  expect((await restarted.post("table", READ)).body.problems).toMatchObject([{ consent: second.connection }]);
  expect(second.heard.text).toBe("");
});
