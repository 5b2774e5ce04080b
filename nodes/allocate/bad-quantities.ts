// The quantities that cannot be allocated, each a problem that names its row.
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { capitalised, counted, quote } from "../../engine/message-text.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { allOf, anyOf, call, float, isPresent, isTrue, not, ref, test, TRUE } from "../../engine/plan/expressions.ts";
import { aggregate, filter, type Plan, selected, withRowNumbers, withWindows } from "../../engine/plan/steps.ts";
import { DECIMAL_DIGITS, NUMBER, scaleOf } from "../../engine/plan/type-rules.ts";
import { overAll } from "../../engine/plan/windows.ts";
import { rowsToGroup } from "../shared/input-totals.ts";
import { oddRowsWarning } from "../shared/odd-rows.ts";
import { exactType, isPositive, zero } from "./amounts.ts";
import type { Side } from "./settings.ts";
import type { Allocation } from "./validation.ts";

const NEGATIVE_ADVICE = {
  demand: "Filter such rows out, or if they are returns or credits, add them to the supply as positive quantities.",
  supply: "Filter such rows out, or if they are write-offs or refunds, add them to the demand as positive quantities.",
};

/** Digits to spare for the count of rows, which is never above a million million. */
const COUNT_DIGITS = 12;
const INTEGER_DIGITS = 19;

export function badRows(input: Plan, side: Side, allocation: Allocation): DataCheck {
  const { quantity } = allocation[side];
  const value = ref(quantity);
  const places = scaleOf(exactType(allocation));
  const isInRange = allOf([
    test("greater_or_equal", value, float(Number(`1e-${places}`))),
    test("less", value, float(Infinity)),
  ]);
  const isBad =
    quantity.type.kind === "number"
      ? allOf([isPresent(value), not(isTrue(anyOf([test("equal", value, zero(value)), isInRange])))])
      : test("less", value, zero(value));
  const [numbered, place] = withRowNumbers(input);
  const [bad, [count]] = withWindows(
    filter(rowsToGroup(numbered, allocation), isBad),
    { partitionBy: [], orderBy: [] },
    [overAll("count", TRUE)],
  );

  function faultOf(written: string): [fault: string, advice: string] {
    if (/NaN|Infinity/.test(written)) return ["is not an amount", "Filter such rows out, or make them null."];
    if (written.startsWith("-")) return ["is negative", NEGATIVE_ADVICE[side]];
    return [`is too small to allocate, with only ${places} decimal places kept`, "Round it, or use a smaller unit."];
  }

  return {
    severity: "error",
    offenders: selected(bad, "value", [place, value, count])[0],
    finding([row, written, all]) {
      const [fault, advice] = faultOf(written ?? "");
      const others = Number(all) > 1 ? ` In all, ${counted(Number(all), `${side} row`)} cannot be allocated.` : "";
      return {
        path: `${side}.quantity`,
        message: `${capitalised(side)} row ${row} has ${written} in ${quote(quantity.name)}, which ${fault}.${others} ${advice}`,
      };
    },
  };
}

/** None where no total can outgrow a decimal. */
function largeTotals(input: Plan, side: Side, allocation: Allocation): DataCheck[] {
  const { quantity, keys } = allocation[side];
  const places = scaleOf(exactType(allocation));
  const digits = DECIMAL_DIGITS - places;
  if (!["number", "decimal"].includes(quantity.type.kind) && digits >= INTEGER_DIGITS + COUNT_DIGITS) return [];
  const size = widened(ref(quantity), NUMBER);
  const [numbered, place] = withRowNumbers(input);
  const totals = aggregate(
    filter(rowsToGroup(numbered, allocation), allOf([isPositive(size), test("less", size, float(Infinity))])),
    keys,
    [
      { name: "row", aggregate: { function: "min", value: place } },
      // No sum of these overflows a float.
      { name: "total", aggregate: { function: "sum", value: call("least", NUMBER, size, float(10 ** digits)) } },
    ],
  );
  // The sum of floats is a little off.
  const isLarge = test("greater", ref({ name: "total", type: NUMBER }), float(0.999999 * 10 ** digits));
  const finding: DataCheck["finding"] = ([row]) => ({
    path: `${side}.quantity`,
    message: `${quote(quantity.name)} adds up to 1e${digits} or more${keys.length ? ` for the key of ${side} row ${row}` : ""}, which is too large to allocate exactly with ${counted(places, "decimal place")}. Convert the quantities to decimals with fewer places, or use a larger unit.`,
  });
  return [{ severity: "error", offenders: filter(totals, isLarge), finding }];
}

function nullRows(input: Plan, side: Side, allocation: Allocation): DataCheck {
  const { quantity } = allocation[side];
  const [numbered, row] = withRowNumbers(input);
  return oddRowsWarning(
    { rows: rowsToGroup(numbered, allocation), row },
    test("is_null", ref(quantity)),
    `${side}.quantity`,
    (rows) =>
      `${quote(quantity.name)} is null in ${side} ${rows}, and a row without a quantity is in none of the outputs.`,
  );
}

export const quantityChecks = (input: Plan, side: Side, allocation: Allocation): DataCheck[] => [
  badRows(input, side, allocation),
  ...largeTotals(input, side, allocation),
  nullRows(input, side, allocation),
];
