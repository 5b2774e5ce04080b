export class Heap<Item> {
  private readonly items: Item[] = [];

  constructor(private readonly precedes: (a: Item, b: Item) => boolean) {}

  peek(): Item | undefined {
    return this.items[0];
  }

  push(item: Item): void {
    const { items } = this;
    let at = items.length;
    for (let parent; at > 0 && this.precedes(item, items[(parent = (at - 1) >> 1)] as Item); at = parent)
      items[at] = items[parent] as Item;
    items[at] = item;
  }

  pop(): Item | undefined {
    const { items } = this;
    const first = items[0];
    const last = items.pop() as Item;
    if (items.length === 0) return first;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && this.precedes(items[child + 1] as Item, items[child] as Item)) child++;
      if (!this.precedes(items[child] as Item, last)) break;
      items[at] = items[child] as Item;
    }
    items[at] = last;
    return first;
  }
}
