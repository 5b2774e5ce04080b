import { RE2JS, RE2JSException } from "re2js";
import { call, type Expression, fixedValue, literal, test, whole } from "../../plan/expressions.ts";
import { BOOLEAN, INTEGER, isEmpty, listOf, NUMBER, TEXT } from "../../plan/type-rules.ts";
import { counted } from "../../message-text.ts";
import { widened } from "../../plan/conversions.ts";
import { alike, anyAsText, type Argument, type Compile, fixedText, refuse, text, wholeNumber } from "../arguments.ts";
import { FormulaFault } from "../faults.ts";
import { type FunctionTable, plain } from "./definition.ts";

/** Checks a pattern that is known before the run, and counts its groups. */
function groupsOf(pattern: Argument): number | undefined {
  const source = fixedValue(text(pattern));
  try {
    return source === undefined ? undefined : RE2JS.compile(source).groupCount();
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new FormulaFault(
      `the pattern is not valid: ${error.message.replace(/^error parsing regexp: /, "")}.`,
      pattern,
    );
  }
}

function requireGroup(group: number, pattern: Argument, mention: Argument): void {
  const groups = groupsOf(pattern) ?? Infinity;
  if (group < 0 || group > groups)
    throw new FormulaFault(`there is no group ${group}: the pattern has ${counted(groups, "group")}.`, mention);
}

const extract: Compile = (args) => {
  const [subject, pattern, chosen] = args;
  const group = args.length > 2 ? fixedValue(wholeNumber(chosen)) : groupsOf(pattern) ? "1" : "0";
  if (group === undefined) throw new FormulaFault("the group must be a fixed number, such as 1.", chosen);
  requireGroup(Number(group), pattern, chosen);
  return call("regex_extract", TEXT, text(subject), text(pattern), whole(Number(group)));
};

const replaceMatches: Compile = ([subject, pattern, replacement]) => {
  requireGroup(0, pattern, pattern);
  for (const [, escaped] of (fixedValue(text(replacement)) ?? "").matchAll(/\\(.?)/gs)) {
    if (/\d/.test(escaped ?? "")) requireGroup(Number(escaped), pattern, replacement);
    else if (escaped !== "\\")
      throw new FormulaFault("a backslash here goes before a group's number, or another backslash.", replacement);
  }
  return call("regex_replace", TEXT, text(subject), text(pattern), text(replacement));
};

const contains: Compile = ([within, part]) => {
  const { type } = within.value;
  if (type.kind !== "list") return test("contains", text(within), text(part));
  const [, item] = alike([{ ...within, value: literal(null, type.of) }, part]);
  return test("contains", within.value, item as Expression);
};

function list(argument: Argument): Expression {
  const { value } = argument;
  if (isEmpty(value.type)) return widened(value, listOf(TEXT));
  return value.type.kind === "list" ? value : refuse(argument, "a list");
}

export const TEXTS: FunctionTable = {
  lower: {
    takes: ["text"],
    summary: "The text in lower case.",
    example: ["lower('North')", "north"],
    compile: plain("lower", TEXT, text),
  },
  upper: {
    takes: ["text"],
    summary: "The text in capitals.",
    example: ["upper('North')", "NORTH"],
    compile: plain("upper", TEXT, text),
  },
  proper: {
    takes: ["text"],
    summary: "Each word with a capital first, and the rest in lower case.",
    example: ["proper('ANNE-MARIE o''neil')", "Anne-Marie O'Neil"],
    compile: plain("proper", TEXT, text),
  },
  unaccent: {
    takes: ["text"],
    summary: "The text without the accents and strokes of its Latin and Greek letters.",
    example: ["unaccent('Łódź, São Paulo')", "Lodz, Sao Paulo"],
    compile: plain("unaccent", TEXT, text),
  },
  concat: {
    takes: ["value", "…"],
    summary: "Joins values as text, skipping nulls.",
    example: ["concat('AB', null, '-', 12)", "AB-12"],
    compile: (args) =>
      call("concatenate", TEXT, ...args.map((each) => call("coalesce", TEXT, anyAsText(each), literal("", TEXT)))),
  },
  trim: {
    takes: ["text"],
    summary: "The text without spaces, tabs or line breaks at its ends.",
    example: ["trim('  North ')", "North"],
    compile: plain("trim", TEXT, text),
  },
  length: {
    takes: ["text or list"],
    summary: "The number of characters, or of a list's values.",
    example: ["length('Zürich')", "6"],
    compile: plain("length", INTEGER, (each) => (each.value.type.kind === "list" ? each.value : text(each))),
  },
  substring: {
    takes: ["text", "start", "length?"],
    summary: "Part of the text. The first character is 1, and the last is -1.",
    example: ["substring('AB-1234', 4, 2)", "12"],
    compile: plain("substring", TEXT, text, wholeNumber),
  },
  left: {
    takes: ["text", "count"],
    summary: "The first characters.",
    example: ["left('AB-1234', 2)", "AB"],
    compile: plain("left", TEXT, text, wholeNumber),
  },
  right: {
    takes: ["text", "count"],
    summary: "The last characters.",
    example: ["right('AB-1234', 4)", "1234"],
    compile: plain("right", TEXT, text, wholeNumber),
  },
  replace: {
    takes: ["text", "old", "new"],
    summary: "Replaces every occurrence.",
    example: ["replace('1 200 000', ' ', '')", "1200000"],
    compile: plain("replace", TEXT, text),
  },
  contains: {
    takes: ["text or list", "part"],
    summary: "Whether the text has this in it, or the list this value.",
    example: ["contains('Northwest', 'west')", "true"],
    compile: contains,
  },
  position: {
    takes: ["text", "part"],
    summary: "Where the part first begins, counting characters from 1; 0 when it is absent.",
    example: ["position('AB-1234', '-')", "3"],
    compile: plain("position", INTEGER, text),
  },
  similarity: {
    takes: ["text", "other"],
    summary:
      "How alike two texts are, from 0 to 1: 1 less the edits between them over the longer one's length. Case and accents count.",
    example: ["similarity('Meyer', 'Meier')", "0.8"],
    compile: plain("similarity", NUMBER, text),
  },
  starts_with: {
    takes: ["text", "start"],
    summary: "Whether the text starts with this.",
    example: ["starts_with('AB-1234', 'AB')", "true"],
    compile: plain("starts_with", BOOLEAN, text),
  },
  ends_with: {
    takes: ["text", "end"],
    summary: "Whether the text ends with this.",
    example: ["ends_with('sales.csv', '.csv')", "true"],
    compile: plain("ends_with", BOOLEAN, text),
  },
  split_part: {
    takes: ["text", "separator", "n"],
    summary: "The nth part, from 1, or from the end when negative. Empty when there is no such part.",
    example: ["split_part('AB-12-x', '-', 2)", "12"],
    compile: plain("split_part", TEXT, text, text, wholeNumber),
  },
  pad_left: {
    takes: ["value", "length", "filler?"],
    summary: "Fills the text up to a length, with spaces unless told otherwise. It never cuts.",
    example: ["pad_left(42, 5, '0')", "00042"],
    compile: ([value, size, filler]) =>
      call("pad_left", TEXT, anyAsText(value), wholeNumber(size), filler ? text(filler) : literal(" ", TEXT)),
  },
  regex_match: {
    takes: ["text", "pattern"],
    summary: "Whether a regular expression (RE2) matches anywhere in the text.",
    example: [String.raw`regex_match('AB-1234', '^[A-Z]+-\d+$')`, "true"],
    compile: ([subject, pattern]) => {
      groupsOf(pattern);
      return test("regex_match", text(subject), text(pattern));
    },
  },
  regex_extract: {
    takes: ["text", "pattern", "group?"],
    summary: "The first match, or its first group when the pattern has one; null when nothing matches.",
    example: [String.raw`regex_extract('AB-1234', '\d+')`, "1234"],
    compile: extract,
  },
  regex_replace: {
    takes: ["text", "pattern", "replacement"],
    summary: String.raw`Replaces every match. \1 stands for the first group.`,
    example: [String.raw`regex_replace('Lee, Ana', '(.*), (.*)', '\2 \1')`, "Ana Lee"],
    compile: replaceMatches,
  },
  list_join: {
    takes: ["list", "separator?"],
    summary: "A list's values as one text, with commas unless told otherwise.",
    example: ["list_join(all_products, ' + ')"],
    compile: (args) =>
      call("list_join", TEXT, list(args[0]), literal(args.length > 1 ? fixedText(args[1], "', '") : ", ", TEXT)),
  },
};
