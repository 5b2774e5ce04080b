import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, namesIn } from "../support/folders.ts";
import { serve } from "../support/http.ts";

const draft = { id: randomUUID(), path: null, revision: null, text: "{}" };

test("the latest draft outlasts its server, belongs to one workspace, and is kept outside it", async () => {
  const [root, dataHome] = [folderWith(), folderWith()];
  const first = await serve(root, { dataHome });
  await first.post("drafts", draft);
  await first.post("drafts", { ...draft, text: "later" });
  const [second, other] = [await serve(root, { dataHome }), await serve(folderWith(), { dataHome })];
  expect((await second.get("drafts")).body).toEqual([{ ...draft, text: "later", keptAt: expect.any(Number) }]);
  expect([(await other.get("drafts")).body, namesIn(root)]).toEqual([[], []]);
  await second.post("drafts/discard", { id: draft.id });
  expect((await first.get("drafts")).body).toEqual([]);
});

test("a damaged draft is passed over, and an id cannot be a path", async () => {
  const dataHome = folderWith();
  const { get, post } = await serve(folderWith(), { dataHome });
  await post("drafts", draft);
  writeFileSync(
    join(
      dataHome,
      namesIn(dataHome).find((name) => name.includes(draft.id)),
    ),
    "{",
  );
  expect((await get("drafts")).body).toEqual([]);
  for (const route of ["drafts", "drafts/discard"])
    expect((await post(route, { ...draft, id: "../x" })).status).toBe(422);
});
