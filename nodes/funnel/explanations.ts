// Finds the rows behind one partition's attempt. Only that partition's attempts are worked out again.
import type { Cell } from "../../schemas/column-types.ts";
import type { Explainer, OutputCell } from "../../engine/graph/node-insights.ts";
import { isSame } from "../../engine/insights/window-rows.ts";
import { allOf, columnsUsed, type Expression, literal, test, whole } from "../../engine/plan/expressions.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { filter, type Plan, selected, withWindows } from "../../engine/plan/steps.ts";
import { overAll } from "../../engine/plan/windows.ts";
import { measured } from "../shared/hints/evidence.ts";
import { folded } from "../shared/keys.ts";
import { attemptsOf, type Events, eventsOf, type Funnel, inTimeOrder, preference } from "./attempts.ts";
import { type Attempt, reachedSentence, stepSentence, type Wording } from "./sentences.ts";

async function partitionEvents(input: Plan, funnel: Funnel, { cells }: OutputCell, reader: RowReader): Promise<Events> {
  const events = eventsOf(input, funnel);
  const matches = events.keys.map((key, index) => {
    const shown = literal(cells.get(funnel.keys[index]?.name ?? "") ?? null, key.type);
    return isSame(folded(key, funnel), folded(shown, funnel));
  });
  return { ...events, rows: filter(await reader.reusable(events.rows), allOf(matches)) };
}

async function shownAttempt(events: Events, funnel: Funnel, reader: RowReader): Promise<Attempt & { row: number }> {
  const attempts = attemptsOf(events, funnel);
  const { row, times, reached } = attempts;
  const [counted, standing] = withWindows(attempts.rows, { partitionBy: [], orderBy: inTimeOrder(attempts) }, [
    { kind: "ranking", function: "row_number" },
    overAll("count", reached),
    overAll("max", reached),
  ]);
  const [ranked, [rank, equals]] = withWindows(counted, { partitionBy: [], orderBy: preference(attempts, funnel) }, [
    { kind: "ranking", function: "row_number" },
    overAll("count", row, test("equal", reached, standing[2])),
  ]);
  const shown = filter(ranked, test("equal", rank, whole(1)));
  const [cells = []] = await reader.cachedRows(
    selected(shown, "fact", [row, reached, ...standing, equals, ...times])[0],
  );
  const fact = (index: number): number => Number(cells[index]);
  return {
    row: fact(0),
    reached: fact(1),
    place: fact(2),
    count: fact(3),
    furthest: fact(4),
    furthestCount: fact(5),
    times: cells.slice(6),
  };
}

/** The input row of each of these times, which are those of the first steps. */
async function stepRows(events: Events, start: number, times: readonly Cell[], reader: RowReader): Promise<number[]> {
  const rows = [start];
  for (let step = 1; step < times.length; step++) {
    const candidates = allOf([
      events.meets[step] as Expression,
      test("equal", events.time, literal(times[step] ?? null, events.time.type)),
      test("greater", events.row, whole(times[step] === times[step - 1] ? (rows.at(-1) ?? 0) : 0)),
    ]);
    const earliest = measured(filter(events.rows, candidates), [{ function: "min", value: events.row }]);
    rows.push(Number((await reader.cachedRows(earliest))[0]?.[0]));
  }
  return rows;
}

/** A step's time rests on the rows up to it. A null and the count rest on all those taken, and on one that came too late. */
export function explainerOf(input: Plan, funnel: Funnel, wording: Wording): Explainer {
  const { stepNames, countName } = wording;
  return {
    columns: [...stepNames, countName],
    async explain(cell, reader) {
      const events = await partitionEvents(input, funnel, cell, reader);
      const attempt = await shownAttempt(events, funnel, reader);
      const step = stepNames.indexOf(cell.column);
      const last = step < 0 ? attempt.reached : Math.min(step, attempt.reached);
      const times = attempt.times.slice(0, last + 1).filter((time) => time !== null);
      const columns = [funnel.time.name, ...funnel.conditions.slice(0, last + 1).flatMap(columnsUsed)];
      const story = { ...attempt, ...wording, type: funnel.time.type, showsFirst: funnel.attempt === "first" };
      return {
        sentence: step < 0 ? reachedSentence(story) : stepSentence(story, step),
        sources: [
          { input: 0, rows: await stepRows(events, attempt.row, times, reader), columns: [...new Set(columns)] },
        ],
      };
    },
  };
}
