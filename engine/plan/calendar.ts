import type { Period } from "../../schemas/window.ts";
import { call, type Expression, whole } from "./expressions.ts";
import { INTEGER } from "./types.ts";

/** 1 January 1970, day 0, was a Thursday. */
const FIRST_MONDAY = 4;

function counting(length: number, origin: number, units: Expression): Expression {
  return call("floor_divide", INTEGER, call("subtract", INTEGER, units, whole(origin)), whole(length));
}

/** Numbers the periods so that neighbours differ by one: a calendar frame is then a plain range of numbers. */
export function periodNumber(moment: Expression, period: Period): Expression {
  const seconds = call("epoch_second", INTEGER, moment);
  const days = call("epoch_day", INTEGER, moment);
  const years = call("multiply", INTEGER, call("year", INTEGER, moment), whole(12));
  const months = call("add", INTEGER, years, call("month", INTEGER, moment));
  const numbers: Record<Period, Expression> = {
    second: seconds,
    minute: counting(60, 0, seconds),
    hour: counting(3600, 0, seconds),
    day: days,
    week: counting(7, FIRST_MONDAY, days),
    month: months,
    quarter: counting(3, 1, months),
    year: counting(12, 1, months),
  };
  return numbers[period];
}
