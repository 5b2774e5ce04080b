// A pipeline that is built by random draws, and knows what each column is made from and which ones steer the rows.
import fc from "fast-check";
import { FUNCTIONS } from "../../nodes/shared/functions.ts";

/**
 * How a column's values relate to their source cells: as a sum in which a cell may count several times; as their plain
 * sum; or as that, with no cell behind two rows.
 */
export const ADDS = { not: 0, withRepeats: 1, exactly: 2, apart: 3 };

/** The first three steer rows. The others never do, so that a change in them can show only in values. */
export const SOURCE_COLUMNS = {
  cat: { type: "text", kind: "word", values: ["a", "a", "b", "B", "c", null] },
  n: { type: "integer", kind: "count", values: [1, 2, 2, 3, 4, null] },
  day: {
    type: "date",
    kind: "day",
    values: ["2025-01-30", "2025-01-31", "2025-02-01", "2025-02-03", "2025-04-02", null],
  },
  note: { type: "text", kind: "note", values: ["x", "y,z", "p,q,r", "w", "u,v", null] },
  v: { type: "integer", kind: "amount", values: [1, 2, 3, 5, 8, 13, 21, 34, null] },
  w: { type: "integer", kind: "amount", values: [4, 6, 7, 9, 11, 17, 19, 23, null] },
};

export const KEYS = ["word", "count", "day"];
export const VALUES = ["amount", "figure", "note"];
/** A figure may be null for some values and not for others, as a ratio is. */
export const NUMBERS = ["amount", "figure"];
/** Those that are null only for want of values. */
const STEADY = ["sum", "avg", "min", "max", "median", "percentile", "count", "first", "last", "nth"];
const TOO_LARGE = ["product"];

export class Unsuitable extends Error {}

const lessened = (columns, most) => columns.map((column) => ({ ...column, adds: Math.min(column.adds, most) }));
export const repeated = (columns) => lessened(columns, ADDS.exactly);
export const replaced = (columns, column) => columns.map((each) => (each.name === column.name ? column : each));
export const overlap = (a, b) => a.from.some((each) => b.from.includes(each));
/** `apart` says that no row is in two groups or frames. */
export const sumOf = ({ adds }, apart) =>
  adds < ADDS.apart ? Math.min(adds, ADDS.withRepeats) : apart ? ADDS.apart : ADDS.exactly;
export const namesOf = (columns) => columns.map(({ name }) => name);

/** A flow is `{ output, columns }`, and a column `{ name, kind, from, adds }`, where `from` lists source columns. */
export class Pipeline {
  nodes = [];
  /** The rows of each source, by id. */
  tables = {};
  /** Source columns, like `table1.cat`, that a key or a condition is made from. */
  steering = new Set();
  /** Those in which a function may have skipped a null. */
  skipping = new Set();
  flows = [];
  names = 0;

  constructor(draw) {
    this.between = (min, max) => draw(fc.noBias, fc.integer({ min, max }));
  }

  pick(...items) {
    if (items.length === 0) throw new Unsuitable();
    return items[this.between(0, items.length - 1)];
  }

  column({ columns }, kinds, ...others) {
    return this.pick(...columns.filter((each) => kinds.includes(each.kind) && !others.includes(each)));
  }

  steers(column, among = this.steering) {
    for (const each of column.from) among.add(each);
    return column;
  }

  key(flow, kinds = KEYS, ...others) {
    return this.steers(this.column(flow, kinds, ...others));
  }

  keys(flow, ...others) {
    const keys = flow.columns.filter((each) => KEYS.includes(each.kind) && !others.includes(each));
    return keys
      .filter(() => this.between(0, 2) === 0)
      .slice(0, 2)
      .map((key) => this.steers(key));
  }

  sortBy(flow, kinds) {
    return [
      { column: this.key(flow, kinds).name, direction: this.pick("asc", "desc"), nulls: this.pick("first", "last") },
    ];
  }

  condition(flow) {
    const { name, kind } = this.key(flow);
    return `${name} ${{ word: "<> 'b'", count: this.pick("> 1", "< 4"), day: "> date '2025-01-30'" }[kind]}`;
  }

  windowing(flow, kinds) {
    return {
      partitionBy: namesOf(this.keys(flow)),
      sortBy: this.sortBy(flow, kinds),
      ignoreCase: this.pick(true, false),
    };
  }

  made(kind, sources, adds = ADDS.not) {
    return { name: `c${++this.names}`, kind, from: sources.flatMap(({ from }) => from), adds };
  }

  /** The settings of a function over rows, and its column. */
  applied(flow, functions, apart) {
    const name = this.pick("sum", "sum", this.pick(...functions.filter((each) => !TOO_LARGE.includes(each))));
    const { hasCondition, with: isPaired } = FUNCTIONS[name];
    const [first, second] = [this.column(flow, NUMBERS), this.column(flow, NUMBERS)];
    const isFormula = !hasCondition && this.between(0, 4) === 0;
    const ignoreNulls =
      FUNCTIONS[name].family === "pick" && first.kind === "amount" && !isFormula && this.pick(true, false);
    if (ignoreNulls) this.steers(first, this.skipping);
    const kind =
      hasCondition || ["collect", "distinct"].includes(name)
        ? "other"
        : STEADY.includes(name) && second.kind === "amount"
          ? first.kind
          : "figure";
    const column = this.made(kind, [first, second], name === "sum" && !isFormula ? sumOf(first, apart) : ADDS.not);
    if (!isFormula && !isPaired) column.from = first.from;
    const settings = {
      name: column.name,
      function: name,
      ...(hasCondition
        ? { condition: `${first.name} > 5` }
        : isFormula
          ? { expression: `${first.name} - ${second.name}` }
          : { column: first.name }),
      ...(isPaired && { with: second.name }),
      ...(ignoreNulls && { ignoreNulls }),
      ...{ nth: { n: 2 }, percentile: { p: 0.25 } }[name],
    };
    return [settings, column];
  }

  where(flow) {
    return this.between(0, 3) === 0 ? { where: this.condition(flow) } : {};
  }

  add(type, inputs, settings, columns, port) {
    const id = `${type}${this.nodes.length + 1}`;
    this.nodes.push({
      id,
      type,
      ...(inputs.length > 0 && { inputs: inputs.map(({ output }) => output) }),
      ...settings,
    });
    const flow = { output: port ? `${id}.${port}` : id, columns };
    this.flows.push(flow);
    return flow;
  }

  source(type = "table") {
    const id = `${type}${this.nodes.length + 1}`;
    const entries = Object.entries(SOURCE_COLUMNS);
    this.tables[id] = Array.from({ length: this.between(5, 9) }, () =>
      entries.map(([, { values }]) => this.pick(...values)),
    );
    const columns = entries.map(([name, { kind }]) => ({
      name,
      kind,
      from: [`${id}.${name}`],
      adds: kind === "amount" ? ADDS.apart : ADDS.not,
    }));
    return this.add(type, [], { columns: entries.map(([name, { type }]) => ({ name, type })) }, columns);
  }

  /** Another source, or earlier rows of this pipeline again. */
  other() {
    return this.between(0, 2) === 0 ? this.pick(...this.flows) : this.source();
  }

  /** The same under names that no other flow has. */
  renamed(flow) {
    const columns = flow.columns.map((column) => ({ ...column, name: `c${++this.names}` }));
    const picks = columns.map(({ name }, index) => ({ column: flow.columns[index].name, name }));
    return this.add("select", [flow], { columns: picks }, columns);
  }

  distinct(flow, keys) {
    return this.add("distinct", [flow], { columns: namesOf(keys) }, flow.columns);
  }

  /** Sums the newest column that adds up, if there is one. */
  total(flow) {
    const summed = flow.columns.findLast(({ adds }) => adds > ADDS.not);
    if (!summed) return undefined;
    const [keys, column] = [this.keys(flow).slice(0, 1), this.made(summed.kind, [summed], sumOf(summed))];
    const aggregations = [{ name: column.name, function: "sum", column: summed.name }];
    return this.add("aggregate", [flow], { groupBy: namesOf(keys), aggregations, totalRows: "keep" }, [column]);
  }

  /** Undefined, with nothing added, where the flow lacks the columns that the node needs. */
  extend(flow, make) {
    const { nodes, flows, tables, steering, skipping } = this;
    const before = {
      nodes: [...nodes],
      flows: [...flows],
      tables: { ...tables },
      steering: new Set(steering),
      skipping: new Set(skipping),
    };
    try {
      return make(this, flow);
    } catch (error) {
      if (!(error instanceof Unsuitable)) throw error;
      Object.assign(this, before);
    }
  }
}
