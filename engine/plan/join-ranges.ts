// Chooses, from a condition's inequalities, the ranges by which a join finds its pairs.
import type { DataType } from "../../schemas/column-types.ts";
import { widened } from "./conversions.ts";
import { type Expression, literal } from "./expressions.ts";
import { type Bound, type Inequality, isSame, type Side, type SideOf, unwidened } from "./inequalities.ts";
import { commonType } from "./type-rules.ts";

export interface RangeEnd extends Bound {
  readonly isStrict: boolean;
}

/** Pairs each row of one input with the other's rows whose range holds its point. All three values have one type. */
export interface Range {
  readonly pointSide: Side;
  /** Where it is open, a null point is below every value. */
  readonly point: Bound;
  readonly low: RangeEnd;
  readonly high: RangeEnd;
}

export interface ChosenRanges {
  /** No pair is in two of them, and every pair that meets the inequalities is in one. */
  readonly ranges: readonly Range[];
  /** The inequalities that every such pair meets. */
  readonly settled: readonly Inequality[];
}

function typeOf(inequalities: readonly Inequality[]): DataType | undefined {
  const types = inequalities.flatMap(({ lesser, greater }) => [lesser.value.type, greater.value.type]);
  return types.reduce<DataType | undefined>((known, type) => known && commonType(known, type), types[0]);
}

/** As floats, two long integers may be equal that were not. */
const losesDigits = ({ lesser }: Inequality, type: DataType): boolean =>
  type.kind === "number" && lesser.value.type.kind !== "number";

const typed = ({ value }: Bound, type: DataType): Expression => widened(unwidened(value), type);

/** `below` bounds the point from below, and `above` from above. One may be missing. */
function around(point: Bound, pointSide: Side, type: DataType, below?: Inequality, above?: Inequality): ChosenRanges {
  const given = [below, above].filter((each) => each !== undefined);
  // `low is null or day >= low` holds for a null day too.
  const isOpen = (below?.lesser.isOpen ?? !below) && (above?.greater.isOpen ?? !above);
  const end = (inequality: Inequality | undefined, which: "lesser" | "greater"): RangeEnd =>
    inequality
      ? {
          value: typed(inequality[which], type),
          isOpen: inequality[which].isOpen,
          isStrict: inequality.isStrict && !isOpen && !losesDigits(inequality, type),
        }
      : { value: literal(null, type), isOpen: true, isStrict: false };
  const ends = { low: end(below, "lesser"), high: end(above, "greater") };
  return {
    ranges: [{ pointSide, point: { value: typed(point, type), isOpen }, ...ends }],
    settled: isOpen ? [] : given.filter((each) => !losesDigits(each, type)),
  };
}

/** Of two intervals that overlap, either the right starts within the left, or the left within the right and later. */
function overlapping(leftStarts: Inequality, rightStarts: Inequality, type: DataType): ChosenRanges {
  const end = (inequality: Inequality, which: "lesser" | "greater"): RangeEnd => ({
    value: typed(inequality[which], type),
    isOpen: inequality.lesser.isOpen || inequality.greater.isOpen,
    isStrict: false,
  });
  const [leftStart, rightStart] = [end(leftStarts, "lesser"), end(rightStarts, "lesser")];
  return {
    ranges: [
      { pointSide: "right", point: rightStart, low: leftStart, high: end(rightStarts, "greater") },
      { pointSide: "left", point: leftStart, low: { ...rightStart, isStrict: true }, high: end(leftStarts, "greater") },
    ],
    settled: [],
  };
}

/** Prefers the first point between two bounds, then the first overlap, and then a single bound. */
export function chooseRanges(inequalities: readonly Inequality[], sideOf: SideOf): ChosenRanges {
  const sideIn = ({ value }: Bound): Side => sideOf(value) as Side;
  const opposed = inequalities.flatMap((below) =>
    inequalities.flatMap((above) => {
      const type = sideIn(below.greater) === sideIn(above.lesser) && typeOf([below, above]);
      return type ? { below, above, type } : [];
    }),
  );
  const between = opposed.find(
    ({ below: { greater }, above: { lesser } }) =>
      !greater.isOpen && !lesser.isOpen && isSame(unwidened(greater.value), unwidened(lesser.value)),
  );
  if (between) {
    const { below, above, type } = between;
    return around(below.greater, sideIn(below.greater), type, below, above);
  }
  const overlap = opposed.find(({ below }) => sideIn(below.lesser) === "left");
  if (overlap) return overlapping(overlap.below, overlap.above, overlap.type);
  for (const each of inequalities) {
    const { lesser, greater } = each;
    const type = typeOf([each]) ?? lesser.value.type;
    if (!greater.isOpen) return around(greater, sideIn(greater), type, each);
    if (!lesser.isOpen) return around(lesser, sideIn(lesser), type, undefined, each);
  }
  return { ranges: [], settled: [] };
}
