// What spreadsheets, Alteryx and other SQL dialects call their functions, and what to write instead.

/** The names, parted by spaces; a formula that does the same; and the rest of the sentence, where they differ. */
type Equivalent = readonly [names: string, formula: string, difference?: string];

const CHOICES: readonly Equivalent[] = [
  ["iif iff", "if(condition, a, b)"],
  ["ifs", "case when condition then a else b end", ", with a when for each condition"],
  ["switch choose decode", "case n when 1 then a else b end", ", with a when for each value"],
  ["isnull", "x is null", ", or coalesce(x, 0) to replace a null"],
  ["isblank isna", "x is null"],
  ["isempty", "coalesce(text, '') = ''"],
  ["ifnull nvl ifna zn", "coalesce(x, 0)"],
  ["iferror", "coalesce(x, 0)", "; a division by zero is null, as is a try_cast that fails"],
  ["iserror iserr", "x is null", "; a division by zero is null, as is a try_cast that fails"],
  ["isnumber isnumeric", "try_cast(text as number) is not null"],
  ["isinteger", "try_cast(text as integer) is not null"],
  ["na", "null"],
  ["xor", "(x > 0) <> (y > 0)"],
  ["bound", "least(greatest(x, low), high)"],
];

const NUMBERS: readonly Equivalent[] = [
  ["mod", "x % y", "; the remainder has the sign of x"],
  ["pow", "power(x, y)"],
  ["ceiling ceiling.math", "ceil(x)", ", or ceil(x / 5) * 5 for a multiple of 5"],
  ["int floor.math", "floor(x)"],
  ["trunc truncate rounddown", "sign(x) * floor(abs(x))", " for a whole number"],
  ["roundup", "sign(x) * ceil(abs(x))", " for a whole number"],
  ["mround", "round(x / y) * y"],
  ["quotient", "sign(x / y) * floor(abs(x / y))"],
  ["log", "log10(x)", " for base 10, as in a spreadsheet, or ln(x) for the natural logarithm, as in Alteryx"],
  ["log2", "ln(x) / ln(2)"],
  ["iseven", "n % 2 = 0"],
  ["isodd", "n % 2 <> 0"],
  ["pi", "3.141592653589793"],
  ["tonumber to_number value numbervalue", "cast(text as number)", ", or try_cast for null where it is no number"],
  ["fixed dollar", "format_number(x, 2)"],
];

const TEXTS: readonly Equivalent[] = [
  ["len char_length strlen", "length(text)"],
  ["concatenate", "concat(a, b)"],
  ["textjoin concat_ws", "concat(a, ', ', b)", ", or list_join for a list"],
  ["mid substr", "substring(text, start, n)"],
  ["find charindex locate", "position(text, part)", "; the text comes first, and an absent part gives 0"],
  ["search", "position(lower(text), lower(part))", "; the text comes first, and an absent part gives 0"],
  ["findstring", "position(text, part)", "; it counts from 1, not 0, and an absent part gives 0, not -1"],
  ["instr strpos", "position(text, part)"],
  ["substitute replacechar", "replace(text, a, b)", "; it replaces every occurrence of the whole of a"],
  ["uppercase ucase", "upper(text)"],
  ["lowercase lcase", "lower(text)"],
  ["titlecase initcap", "proper(text)"],
  ["trimleft trimright ltrim rtrim", "trim(text)", "; it trims both ends"],
  ["clean", String.raw`regex_replace(text, '[\x00-\x1f]', '')`],
  ["exact", "a = b", "; it tells capitals apart"],
  ["startswith", "starts_with(text, part)", "; it tells capitals apart"],
  ["endswith", "ends_with(text, part)", "; it tells capitals apart"],
  ["padleft lpad", "pad_left(text, n, '0')"],
  ["getword", "split_part(text, ' ', n)", "; it counts from 1, not 0"],
  ["textbefore", "split_part(text, part, 1)"],
  ["textafter", "substring(text, position(text, part) + length(part))", " where the text has the part"],
  ["regexmatch regextest regexp_like regexp_matches", "regex_match(text, 'pattern')"],
  ["regexextract regexp_extract regexp_substr", "regex_extract(text, 'pattern')"],
  [
    "regexreplace regexp_replace",
    "regex_replace(text, 'pattern', b)",
    String.raw`; \1 stands for the first group, not $1`,
  ],
  ["decomposeunicodeformatch strip_accents", "unaccent(text)", "; it keeps capitals"],
  ["levenshtein editdistance", "similarity(a, b)", "; it gives 1 less the edits over the longer length"],
  ["tostring str", "cast(x as text)", ", or format_number(x, 2) for fixed places"],
  ["text format to_char", "format_number(x, 2)", " for a number, or format_date(date, '%d/%m/%Y') for a date"],
];

const DATES: readonly Equivalent[] = [
  ["eomonth", "last_day(date)", ", or last_day(date_add('month', n, date)) for n months later"],
  ["datetimelastofmonth", "last_day(today())"],
  ["datetimefirstofmonth", "date_trunc('month', today())"],
  ["edate add_months", "date_add('month', n, date)"],
  ["datetimeadd", "date_add('day', n, date)", "; the period comes first, and the date last"],
  ["dateadd", "date_add('day', n, date)"],
  ["datedif", "years_between(earlier, later)", ", months_between(earlier, later) or date_diff('day', earlier, later)"],
  [
    "datetimediff",
    "date_diff('day', earlier, later)",
    "; the period comes first, then the earlier date, and it counts the periods that begin, where months_between and years_between count whole ones",
  ],
  ["datediff", "date_diff('day', earlier, later)"],
  [
    "days",
    "date_diff('day', earlier, later)",
    ", with the earlier date first; for a duration in days, write seconds(…) / 86400",
  ],
  ["age", "years_between(date, today())"],
  ["yearfrac", "date_diff('day', earlier, later) / 365", ", or years_between for whole years"],
  ["datetimetrim datetrunc", "date_trunc('month', date)", "; the period comes first"],
  ["date datefromparts makedate", "make_date(y, m, d)", "; a day that the month lacks gives null"],
  ["time", "duration(h * 3600 + m * 60 + s)"],
  ["datevalue todate to_date", "cast(text as date)", ", or parse_date(text, '%d/%m/%Y') for another spelling"],
  [
    "todatetime to_timestamp",
    "cast(text as timestamp)",
    ", or parse_date(text, '%d/%m/%Y %H:%M') for another spelling",
  ],
  ["timevalue", "cast(text as duration)"],
  ["datetimeparse strptime", "parse_date(text, '%d/%m/%Y')", ", or try_parse_date for null where it does not fit"],
  ["datetimeformat strftime date_format", "format_date(date, '%d/%m/%Y')"],
  ["datetimetoday current_date", "today()"],
  ["now datetimenow datetimestart getdate", "today()", "; it has no time of day"],
  ["datetimeyear", "year(date)"],
  ["datetimequarter", "quarter(date)", ", or fiscal_quarter(date) in the project's year"],
  ["datetimemonth", "month(date)"],
  ["datetimeday", "day(date)"],
  ["datetimehour", "hour(timestamp)"],
  ["datetimeminutes", "minute(timestamp)"],
  ["datetimeseconds", "second(timestamp)"],
  ["isoweeknum", "week(date)"],
  ["weeknum", "week(date)", "; it is the ISO week, which starts on Monday"],
  ["monthname", "format_date(date, '%B')"],
  ["dayname", "format_date(date, '%A')"],
  ["networkdays networkdays.intl datetimeworkdays", "workdays(earlier, later)", "; the days off are the project's"],
  ["workday workday.intl", "add_workdays(date, n)", "; the days off are the project's"],
  ["datetimetolocal", "to_zone(timestamp, 'Europe/Berlin')", ", naming the zone"],
  ["datetimetoutc", "from_zone(timestamp, 'Europe/Berlin')", ", naming the zone"],
];

/** What takes other rows, or gives several values, is a node's work. */
const NODES: readonly (readonly [names: string, advice: string])[] = [
  ["vlookup xlookup hlookup lookup index match xmatch", "to look a value up in another table, use a Join node"],
  [
    "sumif sumifs countif countifs averageif averageifs minifs maxifs sumproduct subtotal",
    "a formula sees one row, so use a Window or an Aggregate node, whose functions can take only some rows",
  ],
  ["rank.eq rank.avg percentrank large small", "a formula sees one row, so use a Rank node"],
  ["row recordid", "to number the rows, use a Rank node"],
  ["offset", "to fetch a value from another row, use a Shift node"],
  ["textsplit split", "use a Split node, or split_part(text, ',', n) for one part"],
  ["sequence", "use a Generate Rows node"],
  ["filter", "use a Filter node"],
  ["sort sortby", "use a Sort node"],
  ["transpose", "use a Pivot or an Unpivot node"],
];

/** Mullion's formula for each name. */
export const EQUIVALENTS: ReadonlyMap<string, { formula: string; difference: string }> = new Map(
  [...CHOICES, ...NUMBERS, ...TEXTS, ...DATES].flatMap(([names, formula, difference = ""]) =>
    names.split(" ").map((name) => [name, { formula, difference }] as const),
  ),
);

const NODE_ADVICE = new Map(NODES.flatMap(([names, advice]) => names.split(" ").map((name) => [name, advice])));

/** Ends a sentence about a function that Mullion lacks, whose name is in lower case. */
export function foreignAdvice(name: string): string | undefined {
  const found = EQUIVALENTS.get(name);
  const advice = found ? `write ${found.formula}${found.difference}` : NODE_ADVICE.get(name);
  return advice && `; ${advice}.`;
}

const TOKENS = /'[^']*'?|"[^"]*"?|\[[^\]]*\]?|([\p{L}\p{N}_.$]+)(\s*\()?/gu;
const MOST_CALLS = 5;

/** The first use of each in text that need not parse. */
export function foreignCallsIn(text: string): { name: string; from: number; advice: string }[] {
  const calls = [...text.matchAll(TOKENS)].flatMap(({ 1: name, 2: bracket, index }) => {
    const advice = name && bracket && foreignAdvice(name.toLowerCase());
    return name && advice ? { name, from: index, advice } : [];
  });
  return calls.filter((call) => calls.find(({ advice }) => advice === call.advice) === call).slice(0, MOST_CALLS);
}
