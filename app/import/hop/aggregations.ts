// Each of Group By's functions, as aggregations and perhaps a formula over them.
import type { JsonObject } from "../../../schemas/json.ts";
import { quoteColumn, quoteText } from "../../../engine/formula/quoting.ts";
import { quote } from "../../../engine/message-text.ts";
import { refuse } from "../builder.ts";
import { ROWS_SO_FAR, WHOLE_PARTITION } from "../node-chain.ts";
import { quotient } from "../formulas.ts";
import { folds } from "./keys.ts";
import type { Field, Stream } from "./stream.ts";
import { converted } from "./values.ts";

/** What a function builds itself from. Whatever it adds to `stream` comes before the aggregations. */
export interface Grouping {
  readonly stream: Stream;
  readonly subject: Field;
  readonly argument: string;
  readonly partition: { readonly partitionBy?: readonly string[]; readonly ignoreCase?: true };
  readonly isInMemory: boolean;
  /** Adds an aggregation of the subject, and gives its column for a formula. */
  part(fn: string, settings?: JsonObject): string;
}

/** One aggregation, or a formula over parts. */
type Aggregation = (grouping: Grouping) => JsonObject | string;

const plain =
  (fn: string, settings: JsonObject = {}): Aggregation =>
  () => ({ function: fn, ...settings });

/** Overflow times zero: no formula spells NaN. */
const NAN = "1e308 * 10 * 0";

const extreme =
  (fn: string): Aggregation =>
  ({ stream, subject, isInMemory }) => {
    if (isInMemory && subject.isDescending)
      stream.step.differs(
        `It gives the true ${fn} of ${quote(subject.name)}; Hop may reverse it after a descending sort.`,
      );
    if (folds(subject))
      stream.step.differs(`The ${fn} of ${quote(subject.name)} minds case; Hop ignores it after the sort.`);
    return { function: fn };
  };

function numberIn({ argument }: Grouping, usual?: number): number {
  const number = argument.trim() ? Number(argument) : usual;
  return number !== undefined && number >= 0 ? number : refuse(`${quote(argument)} is not a number for its function.`);
}

function sortedWindow(
  { stream, subject, partition }: Grouping,
  aggregations: readonly JsonObject[],
  column = subject.name,
): void {
  stream.add("window", { ...partition, sortBy: [{ column }], aggregations }, `${subject.name} in order`);
}

/** Gives the value at a place in the sorted values, where `place` is a formula of their number. */
function sortedValues(grouping: Grouping): (place: (count: string) => string) => string {
  const { stream, subject, part } = grouping;
  const [rank, count] = [stream.spare("place"), stream.spare("count")];
  sortedWindow(grouping, [
    { name: rank, function: "row_number" },
    { name: count, function: "count", column: subject.name, frame: WHOLE_PARTITION },
  ]);
  return (place) => `cast(${part("max", { where: `${rank} <= greatest(${place(count)}, 1)` })} as number)`;
}

const joining =
  (separatorOf: (grouping: Grouping) => string, isDistinct = false): Aggregation =>
  (grouping) => {
    const { stream, subject, part } = grouping;
    const column = subject.kind === "text" ? subject.name : stream.spare(`${subject.name}_text`);
    if (column !== subject.name)
      stream.compute([{ name: column, expression: converted(subject, "text", stream.step).formula }], "as text");
    const sorted = isDistinct && stream.spare("values");
    if (sorted) sortedWindow(grouping, [{ name: sorted, function: "distinct", column, frame: WHOLE_PARTITION }]);
    const list = sorted ? part("first", { column: sorted }) : part("collect", { column });
    return `nullif(list_join(${list}, ${quoteText(separatorOf(grouping))}), '')`;
  };

export const AGGREGATIONS: Readonly<Record<string, Aggregation>> = {
  SUM: plain("sum"),
  AVERAGE({ stream, subject, part }) {
    if (subject.kind === "integer") return quotient(part("sum"), part("count"));
    if (!subject.kind)
      stream.step.differs(`If ${quote(subject.name)} is an Integer, Hop drops its average's fraction.`);
    if (subject.kind === "decimal")
      stream.step.differs(`The average of ${quote(subject.name)} is a float, with about 16 digits.`);
    return { function: "avg" };
  },
  MIN: extreme("min"),
  MAX: extreme("max"),
  COUNT_ALL: plain("count"),
  COUNT_ANY: plain("count", { column: undefined }),
  COUNT_DISTINCT: ({ isInMemory, part }) =>
    isInMemory ? { function: "count_distinct" } : `nullif(${part("count_distinct")}, 0)`,
  FIRST: plain("first", { ignoreNulls: true }),
  LAST: plain("last", { ignoreNulls: true }),
  FIRST_INCL_NULL: plain("first"),
  LAST_INCL_NULL: plain("last"),
  MEDIAN: plain("median"),
  PERCENTILE(grouping) {
    const place = (count: string): string => `${numberIn(grouping)} * (${count} + 1) / 100`;
    const valueAt = sortedValues(grouping);
    const [below, above] = [valueAt(place), valueAt((count) => `${place(count)} + 1`)];
    const exact = place(grouping.part("count"));
    return `${below} + (${exact} - floor(${exact})) * (${above} - ${below})`;
  },
  PERCENTILE_NEAREST_RANK: (grouping) =>
    sortedValues(grouping)((count) => `ceil(${numberIn(grouping)} * ${count} / 100)`),
  STD_DEV({ part }) {
    const count = part("count");
    return `if(${count} = 1, 0, sqrt(${part("variance")} * (${count} - 1) / ${count}))`;
  },
  STD_DEV_SAMPLE: ({ part }) => `if(${part("count")} = 1, ${NAN}, ${part("stddev")})`,
  CONCAT_COMMA: joining(() => ", "),
  CONCAT_STRING: joining(({ argument }) => argument),
  CONCAT_STRING_CRLF: joining(({ stream }) => {
    stream.step.differs(
      "Values are joined by a line feed alone, where Hop on Windows puts a carriage return before it.",
    );
    return "\n";
  }),
  CONCAT_DISTINCT: joining(({ argument }) => argument, true),
};

/** These need "include all rows". */
export const RUNNING: Readonly<Record<string, Aggregation>> = {
  CUM_SUM: plain("sum", { frame: ROWS_SO_FAR }),
  CUM_AVG: plain("avg", { frame: ROWS_SO_FAR }),
  MOVING_AVG(grouping) {
    const { stream, subject, partition } = grouping;
    const [isNull, name, size] = [stream.spare("is_null"), stream.spare("average"), numberIn(grouping, 1)];
    const frame = { unit: "rows", from: 1 - size, to: 0 };
    // Null rows get a partition of their own, so that the frame passes over them.
    stream.compute([{ name: isNull, expression: `${subject.formula} is null` }], "find nulls").add(
      "window",
      {
        ...partition,
        partitionBy: [...(partition.partitionBy ?? []), isNull],
        aggregations: [{ name, function: "avg", column: subject.name, frame, minValues: size }],
      },
      "moving average",
    );
    return quoteColumn(name);
  },
};
