import type { Database } from "../drivers/duckdb.ts";

/** Tables that are kept for later questions, with what is known of each. Failures are never kept. */
export class Shelf<Entry> {
  /** From the least to the most recently used. */
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly database: Database,
    private readonly capacity: number,
    private readonly tablesOf = (name: string): string[] => [name],
  ) {}

  async obtain(table: string, create: () => Promise<Entry>, lasts?: (entry: Entry) => boolean): Promise<Entry> {
    const entry = this.entries.get(table) ?? (await create());
    this.entries.delete(table);
    if (lasts?.(entry) ?? true) this.entries.set(table, entry);
    return entry;
  }

  /** Call between jobs only, so that no table goes while a plan still needs it. */
  async trim(): Promise<void> {
    for (const table of [...this.entries.keys()].slice(0, -this.capacity)) {
      this.entries.delete(table);
      await this.database.drop(...this.tablesOf(table));
    }
  }
}
