/** A few formulas, and what each gives for a row: true, false or null. */
export const CONDITIONS = {
  flag: ({ flag }) => flag,
  "whole > 0": ({ whole }) => (whole === null ? null : whole > 0),
  "text <> 'a'": ({ text }) => (text === null ? null : text !== "a"),
  "float is null": ({ float }) => float === null,
  true: () => true,
  false: () => false,
};
