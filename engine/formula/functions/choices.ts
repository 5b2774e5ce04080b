import { call, type Expression, type Operation } from "../../plan/expressions.ts";
import { alike, type Argument, comparable, type Compile, condition, typeOfAll } from "../arguments.ts";
import type { FunctionTable } from "./definition.ts";

const choosing =
  (operation: Operation, unify = comparable): Compile =>
  (args) => {
    const values = unify(args);
    return call(operation, typeOfAll(values), ...values);
  };

/** `args` alternate between a test and its result; one left over is the result when no test passes. */
export function choice(args: readonly Argument[], subject?: Argument): Expression {
  const isTest = (index: number): boolean => index % 2 === 0 && index + 1 < args.length;
  const given = args.filter((_, index) => isTest(index));
  const tests = subject ? comparable([subject, ...given]) : given.map(condition);
  const results = alike(args.filter((_, index) => !isTest(index)));
  const type = typeOfAll(results);
  const first = subject ? tests.splice(0, 1) : [];
  const rest = args.flatMap((_, index) => (isTest(index) ? tests : results).shift() ?? []);
  return call(subject ? "case_of" : "case", type, ...first, ...rest);
}

export const CHOICES: FunctionTable = {
  if: {
    takes: ["condition", "then", "otherwise?"],
    summary: "One value when the condition is true, and the other when it is false or null.",
    example: ["if(7 > 5, 'large', 'small')", "large"],
    compile: (args) => choice(args),
  },
  coalesce: {
    takes: ["value", "…"],
    summary: "The first value that is not null.",
    example: ["coalesce(null, 0)", "0"],
    compile: choosing("coalesce", alike),
  },
  nullif: {
    takes: ["value", "unwanted"],
    summary: "Null when the two are equal, else the first.",
    example: ["nullif('n/a', 'n/a')", "null"],
    compile: choosing("nullif"),
  },
  least: {
    takes: ["value", "…"],
    summary: "The smallest value, skipping nulls.",
    example: ["least(3, null, 2)", "2"],
    compile: choosing("least"),
  },
  greatest: {
    takes: ["value", "…"],
    summary: "The largest value, skipping nulls.",
    example: ["greatest(3, null, 2)", "3"],
    compile: choosing("greatest"),
  },
};
