// Whatever is renamed or swapped, accepting the offer keeps every value, or the offer says what it cannot keep.
import fc from "fast-check";
import { expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { analysed, changing, offerAfter, swapping } from "../graph/editing.ts";
import { preview } from "../support/engine.ts";
import { projectOf, table } from "../support/projects.ts";

/** So few that names often meet: across a Join, in a Union, and as a Formula's target. */
const NAMES = ["a", "b", "c", "d", "e", "a_right"];
const RUNS = 150 * Number(process.env.PROPERTY_SCALE ?? 1);

/** Every column differs from every other, except that `k` matches across tables. */
function tableOf(number, names) {
  const rows = [2, 1, 3, 1, 2].map((key, row) => [
    ((key + number) % 3) + 1,
    ...names.map((_, place) => 100 * (4 * number + place + 1) + ((row * (place + 2) + number) % 7)),
  ]);
  return table(Object.fromEntries(["k", ...names].map((name) => [name, "integer"])), rows);
}

/** Each takes a way to choose, and its inputs' column names. */
const MAKERS = {
  formula: (pick, [names]) => {
    const first = pick(NAMES);
    return {
      each: pick([
        [],
        [{ columns: [...new Set([pick(names), pick(names)])], expression: `this * 3 + ${pick(names)}` }],
      ]),
      columns: [
        { name: first, expression: `${pick(names)} * 2 + ${pick(names)}` },
        { name: pick(NAMES), expression: `${first} - ${pick(names)}` },
      ],
    };
  },
  select: (pick, [names]) => ({
    columns: [{ column: pick(names), name: pick([undefined, ...NAMES]) }],
    keepOthers: true,
  }),
  filter: (pick, [names]) => ({ condition: `${pick(names)} % 3 <> 0` }),
  window: (pick, [names]) => ({
    partitionBy: pick([[], [pick(names)]]),
    sortBy: [{ column: pick(names) }],
    aggregations: [{ name: pick(NAMES), function: pick(["sum", "max", "lag"]), column: pick(names) }],
  }),
  "running-formula": (pick, [names]) => {
    const [first, second] = [pick(NAMES), pick(NAMES)];
    return {
      partitionBy: pick([[], [pick(names)]]),
      sortBy: [{ column: pick(names) }],
      columns: [
        { name: first, type: "integer", start: pick(names), expression: `previous(${second}) % 997 + ${pick(names)}` },
        {
          name: second,
          type: "integer",
          start: "1",
          expression: `${first} - previous(${first}, 2) + coalesce(next(${pick(names)}), 0)`,
        },
      ],
    };
  },
  aggregate: (pick, [names]) => ({
    groupBy: [...new Set([pick(names), pick(names)])],
    totals: pick([undefined, "subtotals"]),
    aggregations: [{ name: pick(NAMES), function: "sum", column: pick(names) }],
  }),
  join: (pick, [left, right]) => {
    const key = (names) => (names.includes("k") ? "k" : pick(names));
    const other = pick(right);
    const condition = pick([undefined, `[${pick(left)}] <= [${left.includes(other) ? `${other}_right` : other}]`]);
    return { kind: pick(["inner", "inner", "left"]), on: [{ left: key(left), right: key(right) }], condition };
  },
  split: (pick, [names]) => ({
    column: pick(names),
    separator: "06",
    ...pick([
      { into: "rows", positionColumn: pick(NAMES) },
      { into: "columns", names: [pick(NAMES)] },
    ]),
  }),
  "generate-rows": (pick, [names]) => {
    const from = pick(names);
    return { name: pick(NAMES), from, to: `least(${from}, ${pick(names)})` };
  },
  recode: (pick, [names]) => ({
    column: pick(names),
    name: pick([undefined, ...NAMES]),
    bands: [{ upTo: pick([2, 203, 603]), to: "7" }],
  }),
  funnel: (pick, [names]) => ({
    partitionBy: [pick(names)],
    time: pick(names),
    steps: [1, 2].map((rest) => ({ name: pick(NAMES), condition: `${pick(names)} % 3 <> ${rest}` })),
  }),
  union: () => ({ missingColumns: "null" }),
};

const namesOf = (project, id) =>
  analysed(project)
    .nodes.get(id)
    .compiled?.outputs[0].columns.map(({ name }) => name);

function pipelineOf(pick) {
  const nodes = [0, 1, 2].map((number) => ({
    ...tableOf(number, [...new Set([0, 1, 2].map(() => pick(NAMES)))]),
    id: `t${number}`,
  }));
  let last = "t0";
  for (let step = 0; step < 7; step++) {
    const type = pick([...Object.keys(MAKERS), "join", "formula"]);
    const inputs = type === "join" || type === "union" ? [last, pick(nodes).id] : [last];
    const project = projectOf(nodes);
    const node = {
      id: `n${step}`,
      type,
      inputs,
      ...MAKERS[type](
        pick,
        inputs.map((id) => namesOf(project, id)),
      ),
    };
    if (namesOf(projectOf([...nodes, node]), node.id)) last = nodes[nodes.push(node) - 1].id;
  }
  // Under fixed names, so that the values can be compared whatever happens to the columns' own.
  const columns = namesOf(projectOf(nodes), last).map((column, index) => ({ column, name: `out${index}` }));
  return projectOf([...nodes, { id: "end", type: "select", inputs: [last], columns }]);
}

function renameIn(project, pick) {
  const places = [...analysed(project).nodes.values()].flatMap(({ node, mentions }) =>
    node.id === "end" ? [] : mentions.filter(({ kind }) => kind === "declaration").map(({ path }) => [node.id, path]),
  );
  const [id, path] = pick(places);
  return changing(id, set(path, pick([...NAMES, "k", "fresh", "new name"])));
}

function swapIn(project, pick) {
  const joins = project.nodes.filter(({ kind }) => kind === "inner");
  return joins.length ? swapping(pick(joins).id) : renameIn(project, pick);
}

const valuesOf = async (project) => (await preview(project, { node: "end" })).rows.map(String).sort();

test.each(Object.entries({ "a rename": renameIn, "a swap": swapIn }))(
  "%s never gives other values unannounced",
  async (_, editIn) => {
    let rewritten = 0;
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat(9999))), async (numbers) => {
        const pick = (choices) => choices[numbers.next().value % choices.length];
        const project = pipelineOf(pick);
        const offer = offerAfter(project, editIn(project, pick));
        // An unfinished edit has left an error on its own node.
        if (offer.losses.length + offer.unfinished.length > 0) return;
        if (offer.renames.length > 0) rewritten++;
        expect(await valuesOf(offer.project)).toEqual(await valuesOf(project));
      }),
      { seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: RUNS },
    );
    // Refusing everything would pass too.
    expect(rewritten).toBeGreaterThan(RUNS / 5);
  },
  600_000,
);
