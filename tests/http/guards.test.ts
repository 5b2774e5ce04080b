import { once } from "node:events";
import { statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiRoutes } from "../../app/http/routes.ts";
import { Workspace } from "../../app/http/workspace.ts";
import { LOSSES_HEADER } from "../../schemas/messages.ts";
import { folderWith, namesIn, textOf } from "../support/folders.ts";
import { column, listing, projectText, read, write } from "../support/projects.ts";
import { serve } from "../support/http.ts";

/** `fetch` would not send a Host or a length of the test's choosing. */
async function statusOf({ address, token }, path, headers, method = "GET") {
  const sent = request(new URL(path, address), { method, headers: { Authorization: `Bearer ${token}`, ...headers } });
  sent.flushHeaders();
  const [{ statusCode }] = await once(sent, "response");
  sent.on("error", () => undefined).destroy();
  return statusCode;
}

test("every route needs the token", async () => {
  const root = folderWith();
  const server = await serve(root);
  const { routes } = apiRoutes({ workspace: new Workspace(root) });
  expect(routes.length).toBeGreaterThan(20);
  for (const { method, path } of routes)
    expect(await statusOf(server, `/api${path}`, { Authorization: "" }, method), path).toBe(401);
});

test("another host's name, or another page, is refused even with the token", async () => {
  const server = await serve(folderWith());
  const { host, port } = server.address;
  const statuses = (path, all) => Promise.all(all.map((headers) => statusOf(server, path, headers)));
  const strangers = [
    { Host: `localhost.invalid:${port}` },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: `http://${host}.invalid` },
  ];
  for (const path of ["/", "/api/files"]) {
    expect(await statuses(path, strangers)).toEqual([403, 403, 403, 403]);
    expect(
      await statuses(path, [{}, { Origin: `http://${host}` }, { Host: "localhost:9", Origin: "http://localhost:9" }]),
    ).toEqual([200, 200, 200]);
  }
});

test("the page may load nothing from elsewhere, and no file beside its own", async () => {
  const server = await serve(folderWith({ "a.csv": "x" }));
  const { headers } = await fetch(server.address);
  expect(headers.get("Content-Security-Policy")).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
  expect(headers.get("Referrer-Policy")).toBe("no-referrer");
  for (const path of ["/a.csv", "/..%2fnode/cli.js", "/%2e%2e%5cnode%5ccli.js"])
    expect(await statusOf(server, path, {})).toBe(404);
});

test("a request that is too large is refused before it is read", async () => {
  expect(await statusOf(await serve(folderWith()), "/api/project", { "Content-Length": 250_000_001 }, "POST")).toBe(
    413,
  );
});

test("a parameter leads no read or write outside the workspace", async () => {
  const parent = folderWith({ "work/own.csv": "x\n1\n", "secret.csv": "x\n2\n" });
  const { post } = await serve(join(parent, "work"));
  for (const folder of ["..", parent])
    for (const nodes of [
      [read("${at}/secret.csv"), write("out.csv")],
      [read("${at}/*.csv"), write("out.csv")],
      [read("own.csv"), write("${at}/new.csv")],
    ]) {
      const project = projectText(nodes, { parameters: [{ name: "at", default: folder }] });
      expect((await post("run", { projectPath: null, project })).body.message).toMatch(/outside the workspace/);
    }
  expect(namesIn(parent)).toEqual(["secret.csv", "work", "work/own.csv"]);
});

test("opening a project, and looking at its Write node, writes nothing", async () => {
  const project = projectText([read("in.csv"), write("out.csv"), write("new/out.xlsx")]);
  const root = folderWith({ "in.csv": "x\n1\n", "out.csv": "old", "p.mullion.json": project });
  const state = () => ["", ...namesIn(root)].map((name) => [name, statSync(join(root, name)).mtimeMs]);
  const before = state();
  const { get, post } = await serve(root);
  const asked = {
    projectPath: "p.mullion.json",
    project,
    output: "write2",
    outputs: ["write2"],
    columns: ["x"],
    offset: 0,
    limit: 5,
  };
  const answers = [
    await get("project?path=p.mullion.json"),
    ...(await Promise.all(["preview", "counts", "profile", "query"].map((route) => post(route, asked)))),
  ];
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
  expect([state(), textOf(root, "out.csv")]).toEqual([before, "old"]);
});

test("a column's name stays text in a download's headers", async () => {
  const name = `a\r\nSet-Cookie: x=1${"😀".repeat(60)}`;
  const project = projectText([
    column("integer", [1]),
    listing("x"),
    { type: "select", columns: [{ column: "all", name }] },
  ]);
  const { address, token } = await serve(folderWith());
  const body = JSON.stringify({ projectPath: null, project, output: "select1", format: "csv" });
  const { status, headers } = await fetch(new URL("/api/download", address), {
    method: "POST",
    body,
    headers: { Authorization: `Bearer ${token}` },
  });
  expect([status, headers.get("Set-Cookie"), decodeURIComponent(headers.get(LOSSES_HEADER))]).toEqual([
    200,
    null,
    expect.stringContaining("Set-Cookie: x=1"),
  ]);
});
