// Random pipelines of every node type.
import { GROUP_FUNCTIONS } from "../../nodes/shared/functions.ts";
import {
  ADDS,
  KEYS,
  namesOf,
  NUMBERS,
  overlap,
  Pipeline,
  repeated,
  replaced,
  SOURCE_COLUMNS,
  sumOf,
  Unsuitable,
  VALUES,
} from "./pipeline-builder.ts";

function frameOf(p, sorted) {
  const [from, to] = [p.pick("start", -2, -1, 0), p.pick("end", 0, 0, 1)];
  const unit = p.pick(
    "rows",
    "rows",
    "groups",
    { count: "values", day: p.pick("day", "month") }[sorted.kind] ?? "rows",
  );
  return { unit, from, to, excludeCurrent: p.between(0, 4) === 0 };
}

const pairedKeys = (p, left, right) => {
  const own = p.key(left);
  return [own, p.key(right, [own.kind])];
};

/** Each adds a node of its type after a flow, with any that it needs before it, and gives the flow of one of its ports. */
export const MAKERS = {
  filter: (p, flow) => p.add("filter", [flow], { condition: p.condition(flow) }, flow.columns, p.pick("", "", "rest")),
  sort: (p, flow) => p.add("sort", [flow], { sortBy: p.sortBy(flow) }, flow.columns),
  limit: (p, flow) => p.add("limit", [flow], { count: p.between(3, 6), offset: p.between(0, 2) }, flow.columns),
  distinct: (p, flow) => p.add("distinct", [flow], { columns: [p.key(flow).name] }, flow.columns, p.pick("", "rest")),
  write: (p, flow) => p.add("write", [flow], { path: `out${p.nodes.length}.json` }, flow.columns),
  "write-table": (p, flow) =>
    p.add(
      "write-table",
      [flow],
      { connection: "unused", table: `out${p.nodes.length}`, mode: "replace" },
      flow.columns,
    ),

  select(p, flow) {
    const old = p.column(flow, NUMBERS);
    const column = p.made(old.kind, [old], old.adds);
    const settings = {
      columns: [{ column: old.name, name: column.name, type: p.pick(undefined, "number") }],
      keepOthers: true,
    };
    return p.add("select", [flow], settings, [...flow.columns.filter((each) => each !== old), column]);
  },

  check(p, flow) {
    const port = p.pick("", "rejected");
    const correlationKey = namesOf(p.keys(flow));
    const { id } = p.nodes[0];
    const isShared =
      correlationKey.length > 0 && correlationKey.every((name) => name in SOURCE_COLUMNS) && flow.output !== id;
    const settings = {
      rules: [{ condition: p.condition(flow) }],
      correlationKey,
      ...(isShared && p.pick({}, { withdrawFrom: id })),
    };
    if (settings.withdrawFrom) for (const name of correlationKey) p.steering.add(`${id}.${name}`);
    if (port && flow.columns.some(({ name }) => name === "reason")) throw new Unsuitable();
    // A failed row without a key cannot be withdrawn.
    const condition = correlationKey.map((name) => `${name} is not null`).join(" and ");
    const rows = settings.withdrawFrom ? p.add("filter", [flow], { condition }, flow.columns) : flow;
    return p.add(
      "check",
      [rows],
      settings,
      [...flow.columns, ...(port ? [{ ...p.made("other", []), name: "reason" }] : [])],
      port,
    );
  },

  formula(p, flow) {
    const [a, b] = [p.column(flow, NUMBERS), p.column(flow, NUMBERS)];
    const kind = a.kind === b.kind ? a.kind : "figure";
    if (p.between(0, 3) === 0) {
      const each = [{ columns: [a.name], expression: `this * 2 + ${b.name}` }];
      return p.add("formula", [flow], { each }, replaced(flow.columns, { ...p.made(kind, [a, b]), name: a.name }));
    }
    const total = p.made(kind, [a, b], Math.min(a.adds, b.adds, overlap(a, b) ? ADDS.withRepeats : ADDS.apart));
    const chosen = p.made("figure", [a, b]);
    const columns = [
      { name: total.name, expression: `coalesce(${a.name}, 0) + coalesce(${b.name}, 0)` },
      { name: chosen.name, expression: `case when ${a.name} > 5 then ${total.name} / 2 else 1 end` },
    ];
    return p.add("formula", [flow], { columns }, [...flow.columns, chosen, total]);
  },

  recode(p, flow) {
    const old = p.column(flow, ["amount", "note"]);
    const column = p.made("note", [old]);
    // A long map is joined.
    const map = Array.from({ length: p.pick(2, 50) }, (_, index) => ({
      from: ["x", "w"][index] ?? `k${index}`,
      to: `t,${index}`,
    }));
    const rule =
      old.kind === "note"
        ? { map }
        : {
            bands: [
              { upTo: 5, to: "low" },
              { upTo: 15, to: "mid" },
            ],
          };
    return p.add("recode", [flow], { column: old.name, name: column.name, ...rule }, [...flow.columns, column]);
  },

  split(p, flow) {
    const old = p.column(flow, ["note"]);
    const parts = [p.made("note", [old]), p.made("note", [old])];
    if (p.pick(true, false))
      return p.add("split", [flow], { column: old.name, into: "columns", names: namesOf(parts) }, [
        ...flow.columns,
        ...parts,
      ]);
    const place = p.made("count", [p.steers(old)]);
    return p.add("split", [flow], { column: old.name, into: "rows", positionColumn: place.name }, [
      place,
      ...repeated(flow.columns),
    ]);
  },

  "generate-rows"(p, flow) {
    const end = p.key(flow, ["count"]);
    const column = p.made("count", [end]);
    return p.add("generate-rows", [flow], { name: column.name, from: "1", to: `least(${end.name}, 3)` }, [
      column,
      ...repeated(flow.columns),
    ]);
  },

  window(p, flow) {
    const windowing = p.windowing(flow);
    const sorted = flow.columns.find(({ name }) => name === windowing.sortBy[0].column);
    const [settings, column] = p.applied(flow, [...GROUP_FUNCTIONS, "share"], false);
    const smoothed = p.column(flow, ["amount"]);
    const average = p.made("amount", [smoothed]);
    const aggregations = [
      { ...settings, ...p.where(flow), frame: p.pick(undefined, frameOf(p, sorted), frameOf(p, sorted)) },
      { name: average.name, function: "ema", column: smoothed.name, n: 2 },
    ];
    const resetWhen = p.between(0, 4) === 0 ? p.condition(flow) : undefined;
    return p.add("window", [flow], { ...windowing, resetWhen, rowOrder: p.pick("input", "window"), aggregations }, [
      ...flow.columns,
      average,
      column,
    ]);
  },

  rank(p, flow) {
    const column = p.made("count", []);
    const ranks = [{ name: column.name, function: p.pick("rank", "dense_rank", "row_number") }];
    return p.add("rank", [flow], { ...p.windowing(flow), ranks, top: p.pick(undefined, 3) }, [column, ...flow.columns]);
  },

  shift(p, flow) {
    const old = p.column(flow, NUMBERS);
    const result = p.pick("value", "difference", "change");
    const ignoreNulls = old.kind === "amount" && p.pick(true, false);
    if (ignoreNulls) p.steers(old, p.skipping);
    const column = p.made(
      result === "change" ? "figure" : old.kind,
      [old],
      result === "value" ? Math.min(old.adds, ADDS.exactly) : ADDS.not,
    );
    const shift = {
      name: column.name,
      column: old.name,
      direction: p.pick("down", "up"),
      offset: p.pick(1, 1, 2),
      result,
      ignoreNulls,
    };
    if (p.between(0, 2))
      return p.add("shift", [flow], { ...p.windowing(flow), shifts: [shift] }, [...flow.columns, column]);
    const day = p.key(flow, ["day"]);
    const settings = { sortBy: [{ column: day.name }], shifts: [{ ...shift, period: "day" }] };
    return p.add("shift", [p.distinct(flow, [day])], settings, [...flow.columns, column]);
  },

  "analytic-query"(p, flow) {
    const old = p.column(flow, VALUES);
    const column = p.made(old.kind, [old], old.adds);
    const functions = [{ name: column.name, subject: old.name, type: p.pick("lead", "lag"), n: 1 }];
    return p.add("analytic-query", [flow], { groupBy: namesOf(p.keys(flow)), consecutive: true, functions }, [
      ...flow.columns,
      column,
    ]);
  },

  fill(p, flow) {
    const old = p.steers(p.column(flow, ["amount"]), p.skipping);
    const direction = p.pick("down", "up", "linear");
    const adds = direction === "linear" ? ADDS.not : Math.min(old.adds, ADDS.exactly);
    const windowing = p.windowing(flow, direction === "linear" ? ["count", "day"] : KEYS);
    return p.add("fill", [flow], { ...windowing, columns: [old.name], direction }, [
      ...flow.columns.filter((each) => each !== old),
      { ...old, adds },
    ]);
  },

  "fill-periods"(p, flow) {
    const day = p.key(flow, ["day"]);
    const settings = {
      column: day.name,
      period: "month",
      partitionBy: namesOf(p.keys(flow, day)),
      to: p.pick(undefined, "all"),
    };
    return p.add("fill-periods", [flow], settings, flow.columns);
  },

  sessionize(p, flow) {
    const day = p.key(flow, ["day"]);
    const column = p.made("count", [day]);
    const settings = {
      column: day.name,
      partitionBy: namesOf(p.keys(flow, day)),
      gap: { amount: 1, unit: "day" },
      name: column.name,
    };
    return p.add("sessionize", [flow], settings, [column, ...flow.columns]);
  },

  "running-formula"(p, flow) {
    const [a, b] = [p.column(flow, NUMBERS), p.column(flow, NUMBERS)];
    const [total, other] = [p.made("amount", [a], sumOf(a)), p.made("figure", [a, b])];
    const neighbour = p.pick(`next(${b.name})`, `previous(${b.name}, 2)`, total.name);
    const columns = [
      { name: total.name, type: "number", start: "0", expression: `previous(${total.name}) + coalesce(${a.name}, 0)` },
      {
        name: other.name,
        type: "number",
        start: b.name,
        expression: `coalesce(previous(${other.name}, ${p.pick(1, 2)}), 1) / 2 + coalesce(${neighbour}, 0)`,
      },
    ];
    return p.add("running-formula", [flow], { ...p.windowing(flow), columns }, [...flow.columns, total, other]);
  },

  aggregate(p, flow) {
    const keys = p.keys(flow);
    const totals =
      keys.length > 0 && !flow.columns.some(({ name }) => name === "level")
        ? p.pick(undefined, undefined, "grand", "subtotals")
        : undefined;
    const applied = [1, 2].map(() => p.applied(flow, GROUP_FUNCTIONS, !totals));
    const aggregations = applied.map(([settings]) => ({ ...settings, ...p.where(flow) }));
    const settings = {
      groupBy: namesOf(keys),
      ignoreCase: p.pick(true, false),
      aggregations,
      totals,
      totalRows: p.pick("drop", "keep"),
    };
    return p.add("aggregate", [flow], settings, [...keys, ...applied.map(([, column]) => column)]);
  },

  pivot(p, flow) {
    const source = p.key(flow, ["word"]);
    const keys = p.keys(flow, source);
    const totalRow = keys[0]?.kind === "word" ? p.pick(undefined, "Total") : undefined;
    const value = p.column(flow, NUMBERS);
    const name = p.pick("sum", "sum", "max", "avg", "last");
    const total = p.made(value.kind, [value], name === "sum" ? sumOf(value, !totalRow) : ADDS.not);
    const prefix = `${total.name}_`;
    const newNames = p.pick("other", "drop", "add");
    const cells = ["a", "b", ...(newNames === "other" ? ["Other"] : [])].map((heading) => ({
      ...total,
      name: prefix + heading,
    }));
    const settings = {
      groupBy: namesOf(keys),
      namesFrom: source.name,
      valuesFrom: value.name,
      function: name,
      names: ["a", "b"],
      ignoreCase: true,
      prefix,
      newNames,
      totalColumn: total.name,
      totalRow,
      empty: p.pick(undefined, 0),
      totalRows: p.pick("drop", "keep"),
    };
    return p.add("pivot", [flow], settings, [...keys, total, ...cells]);
  },

  unpivot(p, flow) {
    const a = p.column(flow, NUMBERS);
    const b = p.column(flow, [a.kind], a);
    const [name, value] = [
      p.made("word", []),
      p.made(a.kind, [a, b], Math.min(a.adds, b.adds, overlap(a, b) ? ADDS.exactly : ADDS.apart)),
    ];
    const others = repeated(flow.columns.filter((each) => each !== a && each !== b));
    const settings = { columns: [a.name, b.name], nameColumn: name.name, valueColumn: value.name };
    return p.add("unpivot", [flow], settings, [name, ...others, value]);
  },

  union(p, flow) {
    const other = p.other();
    const columns = [...new Set(namesOf([...flow.columns, ...other.columns]))].map((name) => {
      const [a, b] = [flow, other].flatMap((each) => each.columns.filter((column) => column.name === name));
      if (!b) return a;
      const adds = Math.min(a.adds, b.adds, overlap(a, b) ? ADDS.exactly : ADDS.apart);
      return { ...p.made(a.kind === b.kind ? a.kind : "figure", [a, b], adds), name };
    });
    return p.add("union", [flow, other], { missingColumns: "null" }, columns);
  },

  join(p, left) {
    const other = p.renamed(p.other());
    const kind = p.pick("left", "left", "inner", "right", "full", "semi", "anti");
    const way = p.pick("keys", "lookup", "asOf", "condition", "oneToOne");
    const [own, partner] =
      way === "asOf" || way === "condition"
        ? [left, other].map((flow) => p.key(flow, ["count"]))
        : pairedKeys(p, left, other);
    const right = way === "lookup" ? p.distinct(other, [partner]) : other;
    const pair = { left: own.name, right: partner.name };
    const settings = {
      asOf: {
        asOf: { ...pair, direction: p.pick("backward", "forward", "nearest") },
        oneToOne: p.pick(true, false),
        kind: p.pick("left", "inner"),
      },
      condition: { condition: `${own.name} < ${partner.name}` },
    }[way] ?? { on: [pair], oneToOne: way === "oneToOne" };
    const port = p.pick("", "", "", "", "unmatchedLeft", "unmatchedRight");
    const node = { kind, ...settings };
    const add = (columns) => p.add("join", [left, right], node, columns, port);
    if (port) return add(port === "unmatchedLeft" ? left.columns : right.columns);
    if (node.kind === "semi" || node.kind === "anti") return add(left.columns);
    const added = right.columns.filter((column) => !node.on || column !== partner);
    const repeatsLeft = !node.oneToOne && (way === "keys" || way === "condition");
    return add([
      ...(repeatsLeft ? repeated(left.columns) : left.columns),
      ...(node.oneToOne ? added : repeated(added)),
    ]);
  },

  compare(p, flow) {
    const other = p.source();
    const key = p.key({ columns: flow.columns.filter(({ name }) => name in SOURCE_COLUMNS) });
    p.steers(other.columns.find(({ name }) => name === key.name));
    const names = namesOf(flow.columns).filter((name) => ["v", "w", "note"].includes(name));
    if (names.length === 0) throw new Unsuitable();
    const sides = [flow, other].map((side) => {
      const columns = side.columns.filter(({ name }) => name === key.name || names.includes(name));
      return p.distinct(p.add("select", [side], { columns: columns.map(({ name }) => ({ column: name })) }, columns), [
        key,
      ]);
    });
    const compared = sides.flatMap(({ columns }) => columns);
    const port = p.pick("", "", "changes");
    // There is a row for each value that differs.
    if (port) for (const column of compared) p.steers(column);
    const added = (port ? ["column", "old", "new"] : ["changed", "status"]).map((name) => ({
      ...p.made("other", compared),
      name,
    }));
    return p.add("compare", sides, { keys: [key.name], tolerance: p.pick(0, 10) }, [key, ...added], port);
  },

  allocate(p, demand) {
    const supply = p.renamed(p.other());
    const [needed, held] = [demand, supply].map((flow) => p.key(flow, ["count"]));
    const keys = p.between(0, 1) ? [demand, supply].map((flow) => p.key(flow, ["word"])) : [];
    const taken = p.made("other", [needed, held]);
    const settings = {
      on: keys.length ? [{ left: keys[0].name, right: keys[1].name }] : [],
      demand: { quantity: needed.name, sortBy: p.sortBy(demand) },
      supply: { quantity: held.name, sortBy: p.sortBy(supply) },
      name: taken.name,
      totalRows: p.pick("drop", "keep"),
    };
    const port = p.pick("", "", "unmet", "unused");
    const paired = [taken, ...repeated([...demand.columns, ...supply.columns.filter((column) => column !== keys[1])])];
    return p.add(
      "allocate",
      [demand, supply],
      settings,
      { unmet: demand.columns, unused: supply.columns }[port] ?? paired,
      port,
    );
  },

  funnel(p, flow) {
    const time = p.key(flow, ["day", "count"]);
    const keys = p.keys(flow, time);
    const columns = [1, 2].map(() => p.made(time.kind, [time]));
    const steps = columns.map(({ name }) => ({ name, condition: p.condition(flow) }));
    const settings = {
      partitionBy: namesOf(keys),
      time: time.name,
      steps,
      attempt: p.pick("first", "furthest"),
      totalRows: "drop",
    };
    return p.add("funnel", [flow], settings, [...keys, ...columns]);
  },

  hierarchy(p, flow) {
    const [child, quantity] = [p.key(flow, ["count"]), p.column(flow, ["amount"])];
    const [parent, factor] = [p.made("count", [child]), p.made("amount", [quantity])];
    const columns = [
      { name: parent.name, expression: `case when ${child.name} > 1 then ${child.name} - 1 end` },
      { name: factor.name, expression: `cast(${quantity.name} as number)` },
    ];
    const links = p.add("formula", [flow], { columns }, [...flow.columns, parent, factor]);
    const settings = { child: child.name, parent: parent.name, quantity: factor.name, repeats: "add" };
    const members = ["ancestor", "descendant", "depth"].map((name) => ({ ...parent, name }));
    return p.add("hierarchy", [links], settings, [...members, { ...factor, name: "quantity" }]);
  },
};

/** A few nodes in a line that has one of this type. Gives the pipeline, and the flows of that node, of the last, and of a sum. */
export function pipelineWith(type, draw) {
  const p = new Pipeline(draw);
  const any = (flow) => p.extend(flow, MAKERS[p.pick(...Object.keys(MAKERS), "aggregate", "join", "join")]) ?? flow;
  const source = p.source(type === "read" ? type : "table");
  let flow = source;
  for (let count = p.between(0, 2); count > 0; count--) flow = any(flow);
  const own = type in MAKERS ? (p.extend(flow, MAKERS[type]) ?? p.extend(source, MAKERS[type]) ?? flow) : flow;
  const last = p.between(0, 2) ? any(own) : any(any(own));
  return [p, [own, last, p.total(last) ?? p.total(own)].filter(Boolean)];
}
