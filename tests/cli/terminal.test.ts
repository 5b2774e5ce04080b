import { expect, test } from "vitest";
import { mullion } from "../support/cli.ts";
import { folderWith } from "../support/folders.ts";
import { projectText, table } from "../support/projects.ts";

const COMMANDING = "\u001b]0;title\u0007\u009b2J";
const PROJECT = projectText([
  table({ [COMMANDING]: "text" }, [[COMMANDING]]),
  { type: "window", aggregations: [{ name: "first", function: "first", column: COMMANDING }] },
  { id: "odd", type: COMMANDING },
]);

/** `script` gives the command a terminal. */
const onTerminal = { shell: 'script -qec "$(printf "%q " "$@")" /dev/null' };

test
  .skipIf(process.platform !== "linux")
  .each([
    "run --node window1",
    "run --node window1 --format csv",
    "run --node window1 --format jsonl",
    "explain --node window1 --row 1 --column first",
    "trace --node window1 --row 1 --column first",
    "sql --node window1",
    "check",
    "check --json",
    "format",
  ])("on a terminal, %s shows control characters as escapes", (command) => {
  const { status, stdout } = mullion(folderWith({ "p.json": PROJECT }), [...command.split(" "), "p.json"], onTerminal);
  expect([status, stdout]).toEqual([Number(command.startsWith("check")), expect.stringContaining("]0;title")]);
  for (const sequence of ["\u001b]", "\u0007", "\u009b"]) expect(stdout).not.toContain(sequence);
});

test("into a pipe, they go as they are", () => {
  const { stdout } = mullion(folderWith({ "p.json": PROJECT }), [
    "run",
    "p.json",
    "--node",
    "table1",
    "--format",
    "csv",
  ]);
  expect(stdout).toContain(COMMANDING);
});
