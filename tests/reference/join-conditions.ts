import { difference } from "./cents.ts";
import { momentOf } from "./frames.ts";
import { compare } from "./order.ts";

const known = (...values) => !values.includes(null);
const time = (iso) => (iso === null ? null : Number(momentOf(iso)));
const below = (a, b) => known(a, b) && compare(a, b) < 0;
const upTo = (a, b) => known(a, b) && compare(a, b) <= 0;
const minus = (a, b) => (known(a, b) ? difference(a, b) : null);
const size = (value) => (value === null ? null : Math.abs(value));
const apart = (a, b, unit) => (known(a, b) ? (time(a) - time(b)) / unit : null);
const DAY = 86_400_000;

/** Conditions over two tables with the same columns, and whether each is true of a left and a right row. */
export const JOIN_CONDITIONS = {
  // A point in a range, of mixed types.
  "whole >= float_right and whole < exact_right": (l, r) => upTo(r.float, l.whole) && below(l.whole, r.exact),
  "exact between whole_right and id_right": (l, r) => upTo(r.whole, l.exact) && upTo(l.exact, r.id),
  "whole_right > whole and id >= whole_right": (l, r) => below(l.whole, r.whole) && upTo(r.whole, l.id),
  "day between day_right and moment_right": (l, r) => upTo(r.day, l.day) && upTo(time(l.day), time(r.moment)),
  "not moment < day_right and not moment >= day_right + 2": (l, r) =>
    upTo(0, apart(l.moment, r.day, DAY)) && below(apart(l.moment, r.day, DAY), 2),
  // Open ends.
  "whole >= whole_right and (exact_right is null or whole < exact_right)": (l, r) =>
    upTo(r.whole, l.whole) && (r.exact === null || below(l.whole, r.exact)),
  "(whole_right is null or whole > whole_right) and (whole < exact_right or exact_right is null)": (l, r) =>
    (r.whole === null || below(r.whole, l.whole)) && (r.exact === null || below(l.whole, r.exact)),
  "day > day_right and day <= coalesce(moment_right, day)": (l, r) =>
    below(r.day, l.day) && upTo(time(l.day), time(r.moment ?? l.day)),
  "whole < coalesce(whole_right, 2) and coalesce(whole >= exact_right, true)": (l, r) =>
    below(l.whole, r.whole ?? 2) && !below(l.whole, r.exact),
  "whole >= whole_right and (float_right > 0 or whole < exact_right)": (l, r) =>
    upTo(r.whole, l.whole) && (below(0, r.float) || below(l.whole, r.exact)),
  "whole_right is null or whole > whole_right": (l, r) => r.whole === null || below(r.whole, l.whole),
  // Overlaps.
  "whole <= exact_right and whole_right < float": (l, r) => upTo(l.whole, r.exact) && below(r.whole, l.float),
  "(whole is null or whole <= exact_right) and (exact is null or whole_right is null or whole_right <= exact)": (
    l,
    r,
  ) => (l.whole === null || upTo(l.whole, r.exact)) && !below(l.exact, r.whole),
  // Distances.
  "abs(exact - whole_right) <= 1.1": (l, r) => upTo(size(minus(l.exact, r.whole)), 1.1),
  "abs(float_right - whole) < float": (l, r) => below(size(minus(r.float, l.whole)), l.float),
  "day - day_right between 0 and 1": (l, r) => [0, 1].includes(apart(l.day, r.day, DAY)),
  "whole - whole_right > exact and whole - whole_right < 3": (l, r) =>
    below(l.exact, minus(l.whole, r.whole)) && below(minus(l.whole, r.whole), 3),
  "abs(moment - moment_right) <= 43200": (l, r) => upTo(size(apart(l.moment, r.moment, 1000)), 43_200),
  // One bound, equalities, terms of one side, and those that imply no range.
  "id < id_right": (l, r) => l.id < r.id,
  "text > cast(id_right as text) and float <> float_right": (l, r) =>
    below(String(r.id), l.text) && known(l.float, r.float) && l.float !== r.float,
  "whole = float_right and exact_right > 0": (l, r) => known(l.whole) && l.whole === r.float && below(0, r.exact),
  "whole > 0 and whole_right < 2": (l, r) => below(0, l.whole) && below(r.whole, 2),
  "float_right is not null": (_, r) => r.float !== null,
  "whole < whole_right or exact = exact_right": (l, r) =>
    below(l.whole, r.whole) || (known(l.exact) && l.exact === r.exact),
  // Many rows are alike in these.
  "whole <> whole_right": (l, r) => known(l.whole, r.whole) && l.whole !== r.whole,
  false: () => false,
};
