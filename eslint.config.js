import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const LAYERS = ["app", "nodes", "engine", "schemas"];

const withExtension = {
  regex: "^\\.(?!.*\\.[a-z]+(\\?raw)?$)",
  message: "Give the file's extension, so that the rule against importing .tsx can see it.",
};
const withoutReact = {
  regex: "\\.tsx$",
  message: "A .ts file never imports a .tsx one: the command line loads no React.",
};
const downwardsOnly = (above) => ({
  regex: `^(\\.\\./)+(${above.join("|")})/`,
  message: `Imports run one way: ${LAYERS.join(" to ")}.`,
});

const importRules = LAYERS.flatMap((layer, depth) => {
  const patterns = depth ? [withExtension, downwardsOnly(LAYERS.slice(0, depth))] : [withExtension];
  const restrict = (extension, more) => ({
    files: [`${layer}/**/*.${extension}`],
    rules: { "no-restricted-imports": ["error", { patterns: [...patterns, ...more] }] },
  });
  return [restrict("ts", [withoutReact]), restrict("tsx", [])];
});

export default defineConfig(
  { ignores: ["dist", "workspace", "test-results", "playwright-report"] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: LAYERS.map((layer) => `${layer}/**/*.{ts,tsx}`),
    ignores: ["**/*.test.ts"],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  importRules,
);
