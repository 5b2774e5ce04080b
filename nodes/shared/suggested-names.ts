import type { Change } from "../../schemas/changes.ts";
import type { Column } from "../../schemas/column-types.ts";
import { set } from "../../engine/document/changes.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";

interface Named {
  readonly name?: string;
}

/** Suggests names for the columns that a list of items adds. */
export class Namer<Item extends Named> {
  constructor(
    private readonly columns: readonly Column[],
    private readonly items: readonly Item[],
    private readonly suggest: (item: Item) => string,
  ) {}

  /** New items, each with a name that is free. */
  named(fresh: readonly Item[]): Item[] {
    const taken = this.taken();
    return fresh.map((item) => {
      const name = freeName(this.suggest(item), taken);
      taken.push(name);
      return { name, ...item };
    });
  }

  /** A name follows its item's settings until the user has typed one of their own. */
  follow(item: Item, edit: Partial<Item>): Change[] {
    const { name } = item;
    const suggested = this.suggest(item);
    if (name && name !== suggested && name.replace(/_\d+$/, "") !== suggested) return [];
    return [set(["name"], freeName(this.suggest({ ...item, ...edit }), this.taken(item)))];
  }

  private taken(except?: Item): string[] {
    return [...namesOf(this.columns), ...this.items.flatMap((item) => (item === except ? [] : (item.name ?? [])))];
  }
}

/** The likeliest column for a new item: the first that suits and is not already a key. */
export function suggestedColumn(
  columns: readonly Column[],
  accepts: (column: Column) => boolean,
  keys: readonly (string | undefined)[],
): string | undefined {
  const suitable = columns.filter(accepts);
  return (suitable.find(({ name }) => !keys.includes(name)) ?? suitable[0])?.name;
}
