import { fileURLToPath } from "node:url";
import { lezer } from "@lezer/generator/rollup";
import { defineConfig } from "vitest/config";

const CONFORMANCE = [
  "tests/properties/{windows,nodes,explanations,exactness}.test.ts",
  "tests/formulas/values.test.ts",
  "tests/insights/{explaining,hints,summaries}.test.ts",
  "tests/run/written-forms.test.ts",
  "nodes/!(read|write|table|shared)/*.test.ts",
];

const project = (name, include, env = {}) => ({
  plugins: [lezer()],
  test: { name, root: fileURLToPath(new URL("../..", import.meta.url)), include, env, testTimeout: 600_000 },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("duckdb", CONFORMANCE),
      project("postgres", CONFORMANCE, { MULLION_TEST_ENGINE: "postgres" }),
      // A query takes Trino about a second to plan.
      project("trino", CONFORMANCE, {
        MULLION_TEST_ENGINE: "trino",
        PROPERTY_SCALE: process.env.PROPERTY_SCALE ?? "0.3",
      }),
      project("servers", ["tests/engines/*.test.ts"]),
    ],
  },
});
