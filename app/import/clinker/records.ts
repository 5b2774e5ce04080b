// Rows as Clinker has them: a row can fail, and take its correlated group along.
import type { JsonObject } from "../../../schemas/json.ts";
import type { ImportedStep } from "../builder.ts";
import { NodeChain, unlessEmpty } from "../node-chain.ts";
import type { Rule } from "./expressions.ts";

export interface Facts {
  /** The columns that are never null. */
  readonly filled: ReadonlySet<string>;
  /** The columns that an `emit` has named. */
  readonly emitted?: ReadonlySet<string>;
  readonly correlation?: { readonly correlationKey: readonly string[]; readonly withdrawFrom?: string };
}

export interface Task {
  readonly step: ImportedStep;
  readonly config: unknown;
  readonly inputs: readonly Records[];
  /** Whether a failed row is set aside, and the run goes on. */
  readonly goesOn: boolean;
  variable(path: string): string;
}

export class Records extends NodeChain {
  facts: Facts = { filled: new Set() };

  branch(step: ImportedStep, port = this.output.port): Records {
    return Object.assign(new Records(step, { ...this.output, port }), { facts: this.facts });
  }

  require(rules: readonly Rule[], { goesOn }: Task, purpose: string): void {
    const distinct = unlessEmpty([...new Map(rules.map((rule) => [rule.condition, rule])).values()]);
    const outcome: JsonObject = goesOn ? { ...this.facts.correlation } : { failRun: true };
    if (distinct) this.add("check", { rules: distinct, ...outcome }, purpose);
  }
}
