/** All that the ends are made from, each once and after its inputs. It loops, since a chain can outgrow the call stack. */
export function topologicalOrder<T>(
  ends: readonly T[],
  inputsOf: (item: T) => readonly T[],
  isKnown?: (item: T) => boolean,
): T[] {
  const [entered, ordered] = [new Set<T>(), new Set<T>()];
  const pending = ends.toReversed();
  for (let item = pending.pop(); item; item = pending.pop()) {
    if (entered.has(item)) ordered.add(item);
    else if (!isKnown?.(item)) {
      entered.add(item);
      pending.push(item, ...inputsOf(item).toReversed());
    }
  }
  return [...ordered];
}
