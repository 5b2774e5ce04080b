import { Fault } from "../../engine/errors.ts";
import { inRunOrder } from "../../engine/graph/wiring.ts";
import { quote } from "../../engine/message-text.ts";

interface Wired {
  readonly name: string;
  /** The names of the steps that feed it. */
  readonly inputs: readonly string[];
}

/** Each step after its inputs. */
export function inOrder<Step extends Wired>(steps: readonly Step[]): Step[] {
  const ids = new Map<string, string>();
  for (const [index, { name }] of steps.entries()) {
    if (ids.has(name)) throw new Fault(`two steps are named ${quote(name)}`);
    ids.set(name, String(index));
  }
  const nodes = steps.map(({ inputs }, index) => ({
    id: String(index),
    inputs: inputs.map((name) => ids.get(name) ?? null),
  }));
  const { ordered, stuck } = inRunOrder({ version: 1, nodes });
  const stepOf = ({ id }: { id: string }): Step => steps[Number(id)] as Step;
  if (stuck[0]) throw new Fault(`${quote(stepOf(stuck[0]).name)} is in or after a loop of steps`);
  return ordered.map(stepOf);
}
