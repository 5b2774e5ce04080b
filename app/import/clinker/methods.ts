// CXL's methods, as formulas.
import { evenTies, joined } from "../formulas.ts";

export interface MethodCall {
  /** The kind of the value that it is called on, when that is known. */
  readonly kind: string | undefined;
  /** Notes what must hold, or Clinker fails the row. */
  requires(condition: string, message: string): void;
}

/** Given the formulas of the value and of each argument. Undefined when it cannot be matched. */
type Method = (args: readonly [string, string, string, ...string[]], call: MethodCall) => string | undefined;

const sameAs =
  (name: string): Method =>
  (args) =>
    `${name}(${args.join(", ")})`;
/** A method of null is null, where the function would pass over it. */
const unlessNull = (value: string, formula: string): string => joined`if(${value} is not null, `.concat(formula, ")");

const rounded: Method = ([value, places], { kind }) => {
  if (kind !== "decimal") return `round(${value}${places ? `, ${places}` : ""})`;
  return /^\d$/.test(places ?? "0") ? `round(${evenTies(value, Number(places ?? 0))}, ${places ?? 0})` : undefined;
};

const tried =
  (type: string): Method =>
  ([value, format], { kind }) => {
    if (format) return undefined;
    return type === "integer" && (kind === "number" || kind === "decimal")
      ? joined`try_cast(${value} - ${value} % 1 as integer)`
      : `try_cast(${value} as ${type})`;
  };

const strictly =
  (type: string): Method =>
  (args, call) => {
    const [value, format] = args;
    if (format && /date|timestamp/.test(type)) return `cast(parse_date(${value}, ${format}) as ${type})`;
    const formula = tried(type)(args, call);
    if (call.kind === "text" || !call.kind)
      call.requires(joined`${value} is null or `.concat(`${formula} is not null`), `Not a value of type ${type}`);
    return formula;
  };

const adding =
  (period: string): Method =>
  ([date, count]) =>
    `date_add('${period}', ${count}, ${date})`;
const TYPES = { int: "integer", float: "number", bool: "boolean", date: "date", datetime: "timestamp" };
const UNCHANGED = [
  "abs",
  "upper",
  "lower",
  "trim",
  "length",
  "starts_with",
  "ends_with",
  "contains",
  "replace",
  "left",
  "right",
  "pad_left",
  "year",
  "month",
  "day",
  "hour",
  "minute",
  "format_date",
];

export const METHODS: ReadonlyMap<string, Method> = new Map(
  Object.entries<Method>({
    ...Object.fromEntries(UNCHANGED.map((name) => [name, sameAs(name)])),
    ...Object.fromEntries(
      Object.entries(TYPES).flatMap(([name, type]) => [
        [`to_${name}`, strictly(type)],
        [`try_${name}`, tried(type)],
      ]),
    ),
    ceil: ([value]) => `cast(ceil(${value}) as integer)`,
    floor: ([value]) => `cast(floor(${value}) as integer)`,
    round: rounded,
    round_to: rounded,
    min: ([a, b]) => unlessNull(a, `least(${a}, ${b})`),
    max: ([a, b]) => unlessNull(a, `greatest(${a}, ${b})`),
    clamp: ([value, low, high]) => unlessNull(value, `least(greatest(${value}, ${low}), ${high})`),
    trim_start: ([text]) => `regex_replace(${text}, '^\\s+', '')`,
    trim_end: ([text]) => `regex_replace(${text}, '\\s+$', '')`,
    // CXL counts from 0.
    substring: ([text, start, length]) => `substring(${text}, ${joined`${start} + 1`}${length ? `, ${length}` : ""})`,
    pad_right: ([text, size, filler = "' '"]) =>
      joined`${text} || pad_left('', greatest(${size} - length(${text}), 0), ${filler})`,
    repeat: ([text, count]) => `replace(pad_left('', ${count}), ' ', ${text})`,
    matches: ([text, pattern]) =>
      /^'.*'$/s.test(pattern) ? `regex_match(${text}, '^(?:${pattern.slice(1, -1)})$')` : undefined,
    find: (args, { kind }) => (kind === "text" ? `regex_match(${args.join(", ")})` : undefined),
    concat: ([text, ...others]) =>
      [joined`${text}`, ...others.map((other) => `coalesce(cast(${other} as text), '')`)].join(" || "),
    second: ([date]) => `cast(format_date(${date}, '%S') as integer)`,
    add_days: adding("day"),
    add_months: adding("month"),
    add_years: adding("year"),
    diff_days: ([later, earlier]) => `date_diff('day', ${earlier}, ${later})`,
    to_string: ([value]) => `cast(${value} as text)`,
    join: sameAs("list_join"),
    is_null: ([value]) => joined`${value} is null`,
    is_empty: ([value], { kind }) =>
      kind === "text" || kind === "list" ? `coalesce(length(${value}), 0) = 0` : joined`${value} is null`,
    catch: sameAs("coalesce"),
  }),
);
