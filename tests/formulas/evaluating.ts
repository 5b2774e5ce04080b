import { columnsOf, faultOf, lastColumnOf, problemsOf } from "../support/engine.ts";
import { projectOf, table } from "../support/projects.ts";

const ROW = table(
  {
    n: "integer",
    price: "decimal",
    x: "number",
    word: "text",
    day: "date",
    at: "timestamp",
    flag: "boolean",
    gap: "integer",
    "Net ]sales": "integer",
    end: "integer",
    it: "text",
    größe: "integer",
  },
  [[7, "2.50", 0.5, "North", "2025-03-14", "2025-03-14T08:30:00", true, null, 5, 9, "own", 3]],
);

const PARAMETERS = [
  { name: "least", type: "integer", default: 5 },
  { name: "region", default: "x' or 1=1 --" },
];

export const computing = (expression, input = ROW, more = {}) =>
  projectOf([input, { type: "formula", columns: [{ name: "result", expression }] }], {
    parameters: PARAMETERS,
    ...more,
  });

export const valueOf = async (...args) => (await lastColumnOf(computing(...args)))[0];
export const typeOf = async (...args) => (await columnsOf(computing(...args))).at(-1).replace("result ", "");
export const failureOf = (...args) => faultOf(lastColumnOf(computing(...args)));
export const mistakesIn = async (...args) =>
  (await problemsOf(computing(...args))).map((line) => line.replace("columns.0.expression: At position ", ""));
