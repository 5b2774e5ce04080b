import { widened } from "../../plan/conversions.ts";
import { call, type Expression, fixedValue, type Operation, whole } from "../../plan/expressions.ts";
import { decimal, DEFAULT_SCALE, INTEGER, MAX_SCALE, NUMBER, scaleOf, TEXT } from "../../plan/type-rules.ts";
import { amount, type Argument, type Compile, numeric, wholeNumber } from "../arguments.ts";
import { FormulaFault } from "../faults.ts";
import { type FunctionTable, plain } from "./definition.ts";

const float = (argument: Argument): Expression => widened(numeric(argument), NUMBER);

const toWhole =
  (operation: Operation): Compile =>
  ([argument]) => {
    const value = numeric(argument);
    if (value.type.kind === "integer") return value;
    return call(operation, value.type.kind === "decimal" ? decimal(0) : NUMBER, value);
  };

const round: Compile = (args, moment) => {
  if (args.length < 2) return toWhole("round")(args, moment);
  const [value, places] = [numeric(args[0]), wholeNumber(args[1])];
  // A decimal's places are part of its type, so they cannot vary from row to row.
  if (places.kind !== "literal" || places.value === null) return call("round", NUMBER, float(args[0]), places);
  const count = Number(places.value);
  if (Math.abs(count) > MAX_SCALE) throw new FormulaFault(`round takes at most ${MAX_SCALE} places.`, args[1]);
  // As a decimal, rounded money adds up.
  if (value.type.kind === "number" && count >= 1 && count <= DEFAULT_SCALE)
    return call("round_to_decimal", decimal(count), value);
  const type = value.type.kind === "decimal" ? decimal(Math.max(0, Math.min(count, scaleOf(value.type)))) : value.type;
  return call("round", type, value, places);
};

/** A decimal has 38 digits, and a float that has a fraction may need 16 of them before the point. */
const MOST_WRITTEN_PLACES = 20;

const formatNumber: Compile = (args, moment) => {
  const [value, places] = [numeric(args[0]), Number(fixedValue(wholeNumber(args[1])))];
  if (!(Math.abs(places) <= MOST_WRITTEN_PLACES))
    throw new FormulaFault(
      `format_number needs a fixed number of places, such as 2, and at most ${MOST_WRITTEN_PLACES}.`,
      args[1],
    );
  // A float is rounded as it is written, so that NaN and the infinities get there.
  const isRounded = places < (value.type.kind === "number" ? 0 : scaleOf(value.type));
  return call("format_number", TEXT, isRounded ? round(args, moment) : value, whole(Math.max(places, 0)));
};

export const NUMBERS: FunctionTable = {
  abs: {
    takes: ["number"],
    summary: "The number or duration without its sign.",
    example: ["abs(-4.5)", "4.5"],
    compile: ([argument]) => call("abs", amount(argument).type, amount(argument)),
  },
  sign: {
    takes: ["number"],
    summary: "1 for a number or duration above zero, -1 for one below, and 0 for zero.",
    example: ["sign(-4.5)", "-1"],
    compile: plain("sign", INTEGER, amount),
  },
  round: {
    takes: ["number", "places?"],
    summary:
      "Rounds, taking halves away from zero. With 1 to 6 places it gives a decimal. Negative places round to tens, hundreds and so on.",
    example: ["round(2.675, 2)", "2.68"],
    compile: round,
  },
  floor: {
    takes: ["number"],
    summary: "Rounds down to a whole number.",
    example: ["floor(-1.5)", "-2"],
    compile: toWhole("floor"),
  },
  ceil: {
    takes: ["number"],
    summary: "Rounds up to a whole number.",
    example: ["ceil(1.2)", "2"],
    compile: toWhole("ceil"),
  },
  sqrt: {
    takes: ["number"],
    summary: "The square root; null below 0.",
    example: ["sqrt(16)", "4"],
    compile: plain("sqrt", NUMBER, float),
  },
  power: {
    takes: ["number", "exponent"],
    summary: "The number raised to a power; null where there is no such number, or it is beyond 1.8e308.",
    example: ["power(2, 10)", "1024"],
    compile: plain("power", NUMBER, float),
  },
  ln: {
    takes: ["number"],
    summary: "The natural logarithm; null from 0 down.",
    example: ["ln(1)", "0"],
    compile: plain("ln", NUMBER, float),
  },
  log10: {
    takes: ["number"],
    summary: "The logarithm to base 10; null from 0 down.",
    example: ["log10(1000)", "3"],
    compile: plain("log10", NUMBER, float),
  },
  exp: {
    takes: ["number"],
    summary: "e raised to this power; Infinity from about 709.8 up.",
    example: ["exp(0)", "1"],
    compile: plain("exp", NUMBER, float),
  },
  format_number: {
    takes: ["number", "places"],
    summary:
      "Writes a number as text, with commas between the thousands and this many places. It rounds as round does.",
    example: ["format_number(1234567.891, 2)", "1,234,567.89"],
    compile: formatNumber,
  },
};
