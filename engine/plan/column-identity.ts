// A column's identity is a hash of how its values are computed, with every name left out. So it survives a rename, a
// Select, a Union and the swapping of a Join's inputs, and it changes whenever the values might.
import { caption, type Expression, mapArguments, type OrderKey, ref, TRUE } from "./expressions.ts";
import { digest } from "./fingerprint.ts";
import { stepExpressions } from "./step-traits.ts";
import type { Plan, Step, StepKind } from "./steps.ts";
import { perStep } from "./traversal.ts";
import { dependsOnTies, isOrdered, mapCall } from "./windows.ts";

export interface Identity {
  /** Equal for plans with the same rows, in any order. */
  readonly rows: string;
  /** Equal for such plans whose rows come in the same order too. */
  readonly order: string;
  /** By name. Among equal rows, equal identities mean equal values. */
  readonly columns: ReadonlyMap<string, string>;
  /** After an outer join, the identity of "the one key, else the other", by the two keys' own. */
  readonly mergedKeys?: ReadonlyMap<string, string>;
}

function withoutNames(value: Expression, input: Identity): Expression {
  if (value.kind === "column") return ref({ name: input.columns.get(value.name) ?? "", type: value.type });
  if (value.kind === "literal" && value.isCaption) return caption("");
  const bare = mapArguments(value, (each) => withoutNames(each, input));
  return bare.kind === "convert" ? { ...bare, blame: bare.blame && {} } : bare;
}

const pairOf = (ids: readonly string[]): string => digest(ids.toSorted());

function idOf(value: Expression, input: Identity): string {
  if (value.kind === "column") return input.columns.get(value.name) ?? "";
  const isCoalesce = value.kind === "call" && value.operation === "coalesce";
  const merged = isCoalesce ? input.mergedKeys?.get(pairOf(value.args.map((each) => idOf(each, input)))) : undefined;
  return merged ?? digest(withoutNames(value, input));
}

const idsOf = (values: readonly Expression[], input: Identity): string[] => values.map((each) => idOf(each, input));

const keysOf = (keys: readonly OrderKey[], input: Identity): unknown[] =>
  keys.map((key) => ({ ...key, value: idOf(key.value, input) }));

function leaf({ columns }: Plan, source: unknown): Identity {
  const rows = digest(source);
  return { rows, order: rows, columns: new Map(columns.map(({ name }, index) => [name, digest([rows, index])])) };
}

function joined({ left, right, how, on, condition, asOf, nullsMatch, oneToOne }: Step<"join">): Identity {
  const inputs = [identityOf(left), identityOf(right)] as const;
  const keys = [...on, ...(asOf ? [asOf] : [])].map((pair) => [
    idOf(pair.left, inputs[0]),
    idOf(pair.right, inputs[1]),
  ]);
  // One to one, both sides choose alike, unless months are counted from the left one.
  const favoursLeft = asOf && (!oneToOne || (asOf.within && "months" in asOf.within));
  const earlierSide = asOf && ["forward", "backward"].indexOf(asOf.direction);
  const isSymmetric = !favoursLeft && how !== "semi" && how !== "anti";
  const keepsAll = [how === "left" || how === "full", how === "right" || how === "full"];
  /** The condition as one side sees it. A key is the same column on both. */
  function conditionFrom(side: number): string | undefined {
    const seen = new Map<string, string>();
    inputs.forEach(({ columns }, each) => columns.forEach((id, name) => seen.set(name, digest([each === side, id]))));
    on.forEach((pair, index) => {
      for (const key of [pair.left, pair.right])
        if (key.kind === "column") seen.set(key.name, pairOf(keys[index] ?? []));
    });
    return condition && idOf(condition, { ...inputs[0], columns: seen, mergedKeys: undefined });
  }
  // A side is known by what it holds rather than by where it is, unless the two are alike.
  let sides = inputs.map(({ rows, order }, side) =>
    digest([
      rows,
      keys.map((pair) => pair[side]),
      keepsAll[side],
      isSymmetric || [how, side],
      condition && conditionFrom(side),
      oneToOne && [order, side === earlierSide],
    ]),
  );
  if (sides[0] === sides[1])
    sides = inputs.map(({ columns }, side) => digest([sides[side], [...columns.values()].sort()]));
  if (sides[0] === sides[1]) sides = sides.map((id, side) => digest([id, side]));

  const onSide = (id: string, side: number): string => digest([sides[side], id]);
  const columns = new Map<string, string>();
  // The left last, since a semi join's right side may have the same names.
  for (const side of [1, 0] as const)
    for (const [name, id] of inputs[side].columns) columns.set(name, onSide(id, side));
  const mergedKeys = new Map<string, string>();
  on.forEach((pair, index) => {
    if (pair.left.kind !== "column" || pair.right.kind !== "column") return;
    const ids = (keys[index] ?? []).map(onSide);
    if (how === "inner") for (const { name } of [pair.left, pair.right]) columns.set(name, pairOf(ids));
    else mergedKeys.set(pairOf(ids), how === "full" ? pairOf(ids) : (ids[keepsAll.indexOf(true)] ?? ""));
  });
  const picking = asOf && [asOf.within, !oneToOne && [asOf.direction, inputs[1].order]];
  const rows = digest([pairOf(sides), picking, nullsMatch]);
  return { rows, order: digest(inputs.map(({ order }, side) => [order, sides[side]])), columns, mergedKeys };
}

/** Any formula may depend on any other, so each column is known by them all and by its place among them. */
function recurrent(step: Step<"recurrence">): Identity {
  const input = identityOf(step.input);
  const seen = new Map(input.columns);
  for (const { name, call } of step.neighbours)
    seen.set(name, digest(mapCall(call, (each) => withoutNames(each, input))));
  step.formulas.forEach(({ name, earlier }, index) => {
    [name, ...earlier].forEach((each, distance) => seen.set(each, digest([index, distance])));
  });
  const formulas = step.formulas.map(({ start, value }) => idsOf([start, value], { ...input, columns: seen }));
  const all = [input.rows, input.order, idsOf(step.partitionBy, input).sort(), keysOf(step.orderBy, input), formulas];
  const added = step.formulas.map(({ name }, index): [string, string] => [name, digest([all, index])]);
  return { ...input, columns: new Map([...input.columns, ...added]) };
}

/** Any column may depend on any other, so each is known by the whole walk and by its place. */
function walked(step: Step<"walk">): Identity {
  const [start, links] = [identityOf(step.start), identityOf(step.links)];
  const both = { ...start, columns: new Map([...start.columns, ...links.columns]) };
  return leaf(step, [start.rows, links.rows, [...start.columns.values()], idsOf(stepExpressions(step), both)]);
}

const IDENTITIES: { readonly [Kind in StepKind]: (step: Step<Kind>) => Identity } = {
  scan: (step) => leaf(step, step.table),
  table: (step) => leaf(step, step),
  values: (step) => leaf(step, [step.rows, step.columns.map(({ type }) => type)]),
  project(step) {
    const input = identityOf(step.input);
    return {
      rows: input.rows,
      order: input.order,
      columns: new Map(step.values.map(({ name, value }) => [name, idOf(value, input)])),
    };
  },
  filter(step) {
    const input = identityOf(step.input);
    return { ...input, rows: digest([input.rows, idOf(step.condition, input)]) };
  },
  sort(step) {
    const input = identityOf(step.input);
    return { ...input, order: digest([input.order, keysOf(step.keys, input)]) };
  },
  limit(step) {
    const input = identityOf(step.input);
    return { ...input, rows: digest([input.rows, input.order, step.count, step.offset]) };
  },
  repeat(step) {
    const input = identityOf(step.input);
    const rows = digest([input.rows, "repeat", idOf(step.times, input)]);
    return { rows, order: input.order, columns: new Map(input.columns).set(step.counter, rows) };
  },
  unnest(step) {
    const input = identityOf(step.input);
    const lists = step.lists.map(({ name }) => [name, digest([input.columns.get(name), "item"])] as const);
    const rows = digest([input.rows, lists[0]?.[1]]);
    return { rows, order: input.order, columns: new Map([...input.columns, ...lists]).set(step.counter, rows) };
  },
  window(step) {
    const input = identityOf(step.input);
    const spec = [input.rows, idsOf(step.partitionBy, input).sort(), keysOf(step.orderBy, input)];
    const columns = new Map(input.columns);
    for (const { name, call } of step.calls)
      columns.set(
        name,
        digest([spec, mapCall(call, (each) => withoutNames(each, input)), dependsOnTies(call) && input.order]),
      );
    return { ...input, columns };
  },
  recurrence: recurrent,
  aggregate(step) {
    const input = identityOf(step.input);
    const keys = idsOf(step.groupBy, input).sort();
    const rows = digest([input.rows, "aggregate", keys]);
    const columns = step.aggregates.map(({ name, aggregate }): [string, string] => {
      const [value = "", second, where] = idsOf(
        [aggregate.value, aggregate.with ?? TRUE, aggregate.where ?? TRUE],
        input,
      );
      const isKey = aggregate.function === "first" && keys.includes(value);
      return [
        name,
        digest([rows, { ...aggregate, value, with: second, where }, isOrdered(aggregate) && !isKey && input.order]),
      ];
    });
    return { rows, order: digest([input.order, keys]), columns: new Map(columns) };
  },
  join: joined,
  tally(step) {
    const input = identityOf(step.input);
    return leaf(step, [input.rows, idsOf([step.parent, step.child], input), step.mostItems]);
  },
  walk: walked,
  union({ parts, columns }) {
    const inputs = parts.map(identityOf);
    return {
      rows: digest(inputs.map(({ rows }) => rows)),
      order: digest(inputs.map(({ order }) => order)),
      columns: new Map(columns.map(({ name }) => [name, digest(inputs.map((input) => input.columns.get(name)))])),
    };
  },
};

const identify = <Kind extends StepKind>(step: Step<Kind>): Identity => IDENTITIES[step.kind](step);

export const identityOf: (plan: Plan) => Identity = perStep(identify);
