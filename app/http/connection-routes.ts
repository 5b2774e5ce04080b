import { Hono } from "hono";
import { catalogRequest, connectionRequest, inProject } from "../../schemas/messages.ts";
import { checkedConnection } from "../../engine/backends/connections.ts";
import { BACKENDS } from "../../engine/backends/registry.ts";
import { withServer } from "../../engine/backends/server-session.ts";
import { body } from "./requests.ts";
import type { Workspace } from "./workspace.ts";

/** These routes do not wait in the engine's queue. They accept a password, and never return one. */
export function connectionRoutes(workspace: Workspace): Hono {
  return new Hono()
    .post("/list", async (context) => {
      const { projectPath } = await body(context, inProject);
      return context.json(await (await workspace.connectionsFor(projectPath)).list());
    })
    .post("/save", async (context) => {
      const { projectPath, connection, replaces, password } = await body(context, connectionRequest);
      await (await workspace.connectionsFor(projectPath)).save(checkedConnection(connection), replaces, password);
      return context.json({});
    })
    .post("/consent", async (context) => {
      await workspace.passwords.consent(checkedConnection((await body(context, connectionRequest)).connection));
      return context.json({});
    })
    .post("/test", async (context) => {
      const { projectPath, connection, password } = await body(context, connectionRequest);
      const login = await (
        await workspace.connectionsFor(projectPath)
      ).loginFor(checkedConnection(connection), password);
      return context.json({
        server: `${BACKENDS[login.kind].title} ${await withServer(login, (session) => session.version())}`,
      });
    })
    .post("/catalog", async (context) => {
      const { projectPath, connection, schema } = await body(context, catalogRequest);
      const login = await (await workspace.connectionsFor(projectPath)).find(connection);
      return context.json(
        await withServer(login, (session) => (schema === undefined ? session.schemas() : session.tables(schema))),
      );
    });
}
