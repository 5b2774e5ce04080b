// Pieces of formulas that both importers write.
import { FormulaFault } from "../../engine/formula/faults.ts";
import { parseFormula } from "../../engine/formula/syntax.ts";
import { capitalised } from "../../engine/message-text.ts";
import { refuse } from "./builder.ts";

/** The formula, in brackets unless it can stand beside any operator. */
export function operand(formula: string): string {
  try {
    const { kind, from } = parseFormula(formula);
    // The span of a formula in brackets leaves them out.
    return kind === "operator" && from === 0 ? `(${formula})` : formula;
  } catch (error) {
    if (error instanceof FormulaFault) refuse(capitalised(error.message));
    throw error;
  }
}

/** Builds a formula around others, each of which stays whole: joined`${a} * ${b}`. */
export function joined(parts: TemplateStringsArray, ...formulas: readonly (string | number)[]): string {
  return String.raw({ raw: parts }, ...formulas.map((formula) => operand(String(formula))));
}

export const joinedBy = (operator: string, formulas: readonly string[]): string =>
  formulas.length === 1 ? (formulas[0] as string) : formulas.map(operand).join(` ${operator} `);

/** Drops the fraction. Exact up to 15 digits, since `/` gives a float. */
export const quotient = (top: string, bottom: string): string =>
  joined`cast((${top} - ${top} % ${bottom}) / ${bottom} as integer)`;

/** Takes halves to the even neighbour, where `round` alone takes them away from zero. */
export function evenTies(value: string, places: number): string {
  const [up, half] = [`1${"0".repeat(places)}`, `0.${"0".repeat(places)}5`];
  return joined`if(abs(${value}) * ${up} % 2 = 0.5, ${value} - if(${value} < 0, -${half}, ${half}), ${value})`;
}
