// Why a Join did not pass a row on, or passed it on without a match.
import type { ArrivingRow, Fate, Remark } from "../../engine/graph/node-insights.ts";
import { capitalised, listed, quote } from "../../engine/message-text.ts";
import { allOf, call, caseFolded, type Expression, literal, ref, test } from "../../engine/plan/expressions.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { filter, limit, type Plan, selected, withRowNumbers } from "../../engine/plan/steps.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { TEXT } from "../../engine/plan/type-rules.ts";
import { present } from "../../engine/validation/report.ts";
import { rowName, valuesOn, valuesText } from "../shared/fates.ts";
import type { ColumnPair } from "../shared/key-pairs.ts";
import { choicesOf } from "./explaining.ts";
import { type Matched, type Matching, numbered } from "./matching.ts";
import { OTHER, type Side, whyLeft } from "./sentences.ts";
import type { Kind } from "./settings.ts";

const SPACES = [" ", "\t", "\u00a0"];

/** Text without its case and its spaces. */
const loosely = (key: Expression): Expression =>
  key.type.kind === "text"
    ? SPACES.reduce(
        (text, space) => call("replace", TEXT, text, literal(space, TEXT), literal("", TEXT)),
        caseFolded(key),
      )
    : key;

/** The first row of the other input whose keys would match, but for case or spaces. */
async function nearMiss(
  on: readonly ColumnPair[],
  row: ArrivingRow,
  side: Side,
  others: Plan,
  reader: RowReader,
): Promise<Remark | undefined> {
  const texts = on.filter(({ type }) => type.kind === "text");
  if (texts.length === 0) return undefined;
  const other = OTHER[side];
  const keysOn = (each: Side): Expression[] => on.map((pair) => loosely(widened(ref(pair[each]), pair.type)));
  const own = await valuesOn(row, keysOn(side), reader);
  const isNear = allOf(keysOn(other).map((key, index) => test("equal", key, literal(own[index] ?? null, key.type))));
  const [rows, number] = withRowNumbers(others);
  const [near] = selected(filter(rows, isNear), "value", [number, ...texts.map((pair) => ref(pair[other]))]);
  const [[found, ...cells] = []] = await reader.cells(limit(near, 1));
  const spellings = cells.filter((cell, index) => cell !== row.cells.get(texts[index]?.[side].name ?? ""));
  if (!found) return undefined;
  const blamed = { input: 1 - row.input, row: Number(found) };
  return {
    sentence: `${capitalised(rowName(row, blamed.input, blamed.row))} has ${listed(spellings.map((cell) => quote(cell ?? "")))}, which differs only in case or spaces.`,
    blamed: [blamed],
  };
}

export const fateIn =
  (kind: Kind, matching: Matching, sides: Matched, inputs: Readonly<Record<Side, Plan>>): Fate =>
  async (row, reader) => {
    const { on, asOf, oneToOne } = matching;
    const side = row.input ? "right" : "left";
    const other = OTHER[side];
    const isUnmatched = !!row.counts[row.input + 1];
    if (side === "right" && (kind === "semi" || kind === "anti"))
      return row.isDropped
        ? `${kind === "semi" ? "A semi" : "An anti"} join passes on only left rows. This right row matches ${isUnmatched ? "none of them" : "at least one"}.`
        : undefined;
    // An anti join is meant to pass the rows without a match.
    if (kind === "anti" ? !row.isDropped : !isUnmatched) return undefined;

    if (kind === "anti") {
      const keys = valuesText(
        row,
        on.map((pair) => ref(pair.left)),
      );
      return `It has a match on the right${keys && `, where ${keys}`}, and an anti join keeps only the rows that have none.`;
    }
    const place = { side, row: row.row, choices: 0, passed: 0 } as const;
    const standing = { ...place, ...(await choicesOf(numbered(sides), place, reader)) };
    // A one-to-one join's explainer says who took the row's matches.
    if (standing.choices > 0)
      return asOf && !oneToOne && row.isDropped
        ? `No left row takes it: each one that could has a nearer right row, or a later one with the same ${quote(asOf.right.name)}.`
        : undefined;
    const cells = [...on, ...(asOf ? [asOf] : [])].map((pair) => row.cells.get(pair[side].name) ?? null);
    const { best } = standing;
    const missed = best ? undefined : await nearMiss(on, row, side, inputs[other], reader);
    const isKept = kind === "full" || kind === side;
    const opening = isKept ? `It is kept with nulls for the ${other} columns, as it has no match` : "It has no match";
    const sentence = `${opening}: ${whyLeft({ ...standing, cells }, matching)}.`;
    const nearest = best?.gap && best.obstacle !== "condition" ? [{ input: 1 - row.input, row: best.row }] : [];
    return present([{ sentence, blamed: nearest }, missed]);
  };
