import type { Database } from "../backends/duckdb/driver/database.ts";

export interface Shelving<Entry> {
  readonly mostEntries: number;
  readonly mostCells: number;
  cellsIn(entry: Entry): number;
  /** The tables that go with an entry. */
  tablesOf(name: string): readonly string[];
}

/** What is kept for later questions, within a bounded size. Failures are never kept. */
export class Shelf<Entry> {
  /** From the least to the most recently used. */
  private readonly entries = new Map<string, Entry>();
  private readonly lastUsed = new Set<string>();
  private generation = 0;

  constructor(
    private readonly database: Database,
    private readonly shelving: Shelving<Entry>,
  ) {}

  find(name: string): Entry | undefined {
    if (this.generation !== this.database.generation) this.entries.clear();
    this.generation = this.database.generation;
    const entry = this.entries.get(name);
    if (entry !== undefined) this.put(name, entry);
    return entry;
  }

  async obtain(name: string, create: () => Promise<Entry>, lasts?: (entry: Entry) => boolean): Promise<Entry> {
    const entry = this.find(name) ?? (await create());
    if (lasts?.(entry) ?? true) this.put(name, entry);
    return entry;
  }

  /** Call between jobs only, so that no table goes while a plan still needs it. What the last job used always stays. */
  async trim(): Promise<void> {
    const { mostEntries, mostCells, cellsIn, tablesOf } = this.shelving;
    let cells = [...this.entries.values()].reduce((total, entry) => total + cellsIn(entry), 0);
    for (const [name, entry] of this.entries) {
      if (
        (this.entries.size <= mostEntries && cells <= mostCells) ||
        this.lastUsed.has(name) ||
        this.entries.size === 1
      )
        break;
      cells -= cellsIn(entry);
      this.entries.delete(name);
      await this.database.drop(...tablesOf(name));
    }
    this.lastUsed.clear();
  }

  private put(name: string, entry: Entry): void {
    this.entries.delete(name);
    this.entries.set(name, entry);
    this.lastUsed.add(name);
  }
}
