// Says which of a node's settings an engine refuses.
import type { Path } from "../../schemas/json.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { DialectName } from "../../schemas/tables.ts";
import { refusedIn } from "../backends/placement.ts";
import { BACKENDS } from "../backends/registry.ts";
import { inputsOf, type Plan } from "../plan/steps.ts";
import { type CompiledNode, planOf } from "./compiled-nodes.ts";

/** The steps that a node adds to its inputs. */
function ownSteps({ compiled, feeds }: CompiledNode): Plan[] {
  const given = new Set(feeds.map(planOf));
  const steps = new Set(compiled.outputs.filter((output) => !given.has(output)));
  for (const step of steps) for (const input of inputsOf(step)) if (!given.has(input)) steps.add(input);
  return [...steps];
}

/** A plan holds no paths, so a setting is found by what it says. Formulas are looked at first. */
function settingWith(sign: string, settings: unknown): Path {
  const found: Path[] = [];
  function visit(value: unknown, path: Path): void {
    if (typeof value === "string" && value.toLowerCase().includes(sign.toLowerCase())) found.push(path);
    if (typeof value === "object" && value)
      for (const [key, each] of Object.entries(value)) visit(each, [...path, key]);
  }
  visit(settings, []);
  return found.find((path) => !/^(name|column)$/.test(String(path.at(-1)))) ?? found[0] ?? [];
}

export function refusalsOf(stage: CompiledNode, settings: unknown, engine: DialectName): Problem[] {
  const problems = ownSteps(stage)
    .flatMap((step) => refusedIn(step, BACKENDS[engine].dialect))
    .map(({ refusal: { what, why }, sign }): Problem => {
      const message = `${BACKENDS[engine].title} cannot run ${what} exactly: ${why}.`.replaceAll("`", '"');
      return { path: settingWith(sign, settings).join("."), severity: "error", message };
    });
  return [...new Map(problems.map((problem) => [problem.path + problem.message, problem])).values()];
}
