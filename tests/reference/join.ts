import { compare, folded } from "./order.ts";

/** The right rows that go with a left row. */
function partners(row, others, { on = [], asOf, ignoreCase }) {
  const order = ({ left, right }, other) =>
    row[left] === null || other[right] === null
      ? NaN
      : compare(folded(row[left], ignoreCase), folded(other[right], ignoreCase));
  const matches = others.filter((other) => on.every((pair) => order(pair, other) === 0));
  if (!asOf) return matches;
  const sign = asOf.direction === "forward" ? -1 : 1;
  return matches
    .filter((other) => sign * order(asOf, other) >= 0)
    .sort((a, b) => sign * compare(a[asOf.right], b[asOf.right]))
    .slice(-1);
}

/** For two tables with the same columns, matched on columns of one type. */
export function join(left, settings, right) {
  const { kind, on = [], asOf } = settings;
  const found = (row) => partners(row, right.rows, settings);
  if (kind === "semi" || kind === "anti")
    return { ...left, rows: left.rows.filter((row) => found(row).length > 0 === (kind === "semi")) };

  const added = Object.keys(right.types).filter(
    (name) => name === asOf?.right || !on.some((pair) => pair.right === name),
  );
  const suffixed = (values) => Object.fromEntries(added.map((name) => [`${name}_right`, values?.[name] ?? null]));
  const keysOnly = (other) =>
    Object.fromEntries(
      Object.keys(left.types).map((name) => [name, other[on.find((pair) => pair.left === name)?.right] ?? null]),
    );
  const [keepsLeft, keepsRight] = ["left", "right"].map((side) => kind === side || kind === "full");
  const used = left.rows.flatMap(found);
  const pairs = [
    ...left.rows.flatMap((row) => (keepsLeft && !found(row).length ? [null] : found(row)).map((other) => [row, other])),
    ...right.rows.filter((other) => keepsRight && !used.includes(other)).map((other) => [keysOnly(other), other]),
  ];
  return {
    types: { ...left.types, ...suffixed(right.types) },
    rows: pairs.map(([row, other]) => ({ ...row, ...suffixed(other) })),
  };
}
