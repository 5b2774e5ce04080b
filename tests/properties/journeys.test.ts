// Each row carries its own id through the nodes, which shows where it went without any tracing.
import fc from "fast-check";
import { expect, test } from "vitest";
import { printRef } from "../../engine/graph/wiring.ts";
import { registry } from "../../nodes/registry.ts";
import { engine, jobOf, preview } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { SCALE, seed } from "./agreement.ts";
import { between, maybe, oneOf } from "./arbitraries.ts";

const key = oneOf("a", "A", "b", "c", null);
const amount = oneOf(0, 1, 2, 3, null);
const rows = fc.array(fc.tuple(key, amount), { minLength: 1, maxLength: 7 });
const node = (type, settings) => fc.record({ type: fc.constant(type), ...settings });
const condition = oneOf("n > 1", "n < 3 and key <> 'b'", "key = 'a' or n = 2");
const sortBy = oneOf([{ column: "n" }], [{ column: "key", direction: "desc" }]);
const ignoreCase = fc.boolean();

/** Each is made for its place in the line, since new columns need new names. */
const nodeAt = (place) =>
  fc.oneof(
    node("filter", { condition }),
    node("sort", { sortBy }),
    node("limit", { count: between(1, 5), offset: between(0, 2) }),
    node("distinct", { columns: oneOf(["key"], ["n"]), ignoreCase }),
    node("rank", { sortBy, top: between(1, 3), ranks: oneOf([{ name: `rank${place}`, function: "rank" }]) }),
    node("generate-rows", { name: oneOf(`copy${place}`), from: oneOf("1"), to: oneOf("n") }),
    node("union", { other: oneOf("rows") }),
    node("check", {
      rules: condition.map((each) => [{ condition: each }]),
      correlationKey: oneOf(["id"], ["group"]),
      withdrawFrom: maybe(oneOf("rows")),
    }),
    node("join", {
      other: oneOf("lookup"),
      kind: oneOf("inner", "left", "right", "full", "semi", "anti"),
      on: oneOf([{ left: "key", right: "key" }]),
      asOf: maybe(oneOf({ left: "n", right: "m", direction: "nearest" })),
      oneToOne: fc.boolean(),
      ignoreCase,
    }),
  );

test("a row is followed to exactly the rows that have its id, and every drop has the node's own reason", () =>
  fc.assert(
    fc.asyncProperty(rows, rows, fc.tuple(...[0, 1, 2].map(nodeAt)), fc.nat(), async (own, others, line, pick) => {
      const numbered = own.map((cells, index) => [index + 1, index % 3, ...cells]);
      const nodes = [
        { id: "lookup", ...table({ key: "text", m: "integer" }, others) },
        { id: "rows", ...table({ id: "integer", group: "integer", key: "text", n: "integer" }, numbered) },
        ...line.map(({ other, ...each }, index) => ({
          ...each,
          id: `n${index}`,
          inputs: [index ? `n${index - 1}` : "rows", ...(other ? [other] : [])],
        })),
      ];
      const row = (pick % own.length) + 1;
      const { stops } = await engine.journey(jobOf(nodes), { output: "rows", row });
      // Such a node has no rows to compare with.
      fc.pre(stops.every(({ reasons }) => !reasons[0]?.sentence.startsWith("This node gives no rows")));
      for (const { id, type } of nodes.slice(2)) {
        const stop = stops.find((each) => each.node === id);
        for (const { name: port } of registry[type].outputs) {
          const output = printRef({ node: id, port });
          const page = await preview(nodes, { node: output }).catch(() => fc.pre(!!stop));
          const place = page.columns.findIndex(({ name }) => name === "id");
          const wanted = page.rows.flatMap((cells, at) => (cells[place] === String(row) ? { row: at + 1, cells } : []));
          const found = stop?.outputs.find((each) => each.output === output);
          expect([found?.rowCount ?? 0, found?.rows ?? []], output).toEqual([wanted.length, wanted.slice(0, 5)]);
        }
        if (stop?.outcome === "dropped")
          expect(stop.reasons.map(({ sentence }) => sentence).join(" ")).not.toMatch(
            /^(It left by|No row that)|^$|undefined|NaN/,
          );
      }
    }),
    { seed: seed(), numRuns: Math.ceil(20 * SCALE) },
  ));
