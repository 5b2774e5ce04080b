// Columns that can be read in two ways, and the question that settles them.
import type { Finding } from "../../../schemas/problem.ts";
import { question } from "../../validation/questions.ts";
import { listed, quote } from "../../message-text.ts";

export interface Ambiguity {
  readonly setting: "dateOrder" | "decimalMark";
  readonly column: string;
  readonly choices: readonly string[];
  /** Each a value as the file has it, and then as each choice would read it. */
  readonly samples: readonly (readonly string[])[];
}

export const CHOICE_LABELS = { dmy: "Day first", mdy: "Month first", ".": "Point: 1,234.5", ",": "Comma: 1.234,5" };

const TITLES = { dateOrder: "Which comes first, the day or the month?", decimalMark: "Which is the decimal mark?" };
const MOST_SAMPLES = 2;

const inWords = (date: string): string =>
  new Date(date.slice(0, 10)).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** One question for each setting, since one answer settles every column that asks the same. */
export function questionsOf(all: readonly Ambiguity[]): Finding[] {
  const firsts = all.filter(({ setting }, index) => all.findIndex((each) => each.setting === setting) === index);
  return firsts.map(({ setting, choices, samples }) => {
    const columns = all.filter((each) => each.setting === setting).map(({ column }) => quote(column));
    const spelled = (reading = ""): string => (setting === "dateOrder" && reading ? inWords(reading) : reading);
    return question({
      setting,
      title: TITLES[setting],
      cause: `Every value of ${listed(columns)} can be read in two ways`,
      answers: choices.map((value, index) => ({
        value,
        label: CHOICE_LABELS[value as keyof typeof CHOICE_LABELS],
        gives: listed(
          samples.slice(0, MOST_SAMPLES).map(([text, ...readings]) => `${text} is ${spelled(readings[index])}`),
        ),
      })),
    });
  });
}
