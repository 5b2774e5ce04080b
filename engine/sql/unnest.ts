import type { Step } from "../plan/steps.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { identifier } from "./syntax.ts";

export interface Unnesting {
  readonly from: string;
  /** Each list, and the hidden column that is to hold its items. */
  readonly lists: readonly { readonly list: string; readonly item: string }[];
  readonly counter: string;
}

/** Standard SQL, which both servers follow. */
export function unnested({ from, lists, counter }: Unnesting): string {
  const names = [...lists.map(({ item }) => item), counter].join(", ");
  return `${from} LEFT JOIN UNNEST(${lists.map(({ list }) => list).join(", ")}) WITH ORDINALITY AS items(${names}) ON TRUE`;
}

export function lowerUnnest(step: Step<"unnest">, lowering: Lowering): Lowered {
  const { order, from } = lowering.input(step.input);
  const counter = identifier(step.counter);
  const lists = step.lists.map(({ name }, index) => ({ name, list: identifier(name), item: `${order}_item${index}` }));
  const selected = step.columns.map(({ name }) => {
    const found = lists.find((each) => each.name === name);
    return found ? `${found.item} AS ${found.list}` : identifier(name);
  });
  const rows = lowering.dialect.unnested({ from: from(), lists, counter });
  const renumbered = `row_number() OVER (ORDER BY ${order}, ${counter}) AS ${order}`;
  return { sql: `SELECT ${selected.join(", ")}, ${renumbered} FROM ${rows}`, dense: true };
}
