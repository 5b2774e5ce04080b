// `npm run docs` rewrites the generated parts of the manual. Without it, a stale one fails.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { projectSchema } from "./schema.ts";
import { SECTIONS } from "./sections.ts";

const DOCS = new URL("../../docs/", import.meta.url);
const GENERATED = /(<!-- generated: (\w+) -->).*?(<!-- end -->)/gs;

const pages = readdirSync(DOCS)
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, filepath: fileURLToPath(new URL(name, DOCS)) }))
  .map((page) => ({ ...page, text: readFileSync(page.filepath, "utf8") }));

test("every generated section has a page", () => {
  const used = pages.flatMap(({ text }) => [...text.matchAll(GENERATED)].map((match) => match[2]));
  expect(used.sort()).toEqual(Object.keys(SECTIONS).sort());
});

test.each(pages.filter(({ text }) => text.match(GENERATED)))("$name is current", async ({ filepath, text }) => {
  const filled = text.replace(GENERATED, (_, start, name, end) => `${start}\n\n${SECTIONS[name]()}\n\n${end}`);
  await expect(await format(filled, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(filepath);
});

test("the JSON Schema is current", async () => {
  const filepath = fileURLToPath(new URL("../project.schema.json", DOCS));
  await expect(
    await format(JSON.stringify(projectSchema()), { ...(await resolveConfig(filepath)), filepath }),
  ).toMatchFileSnapshot(filepath);
});
