import type { DataType } from "../../schemas/column-types.ts";
import { call, type Expression, literal, test, whole } from "../../engine/plan/expressions.ts";
import { tracedTo } from "../../engine/plan/provenance.ts";

/** The value at `place`, counted from 1. It is traced to that value alone. */
export function nthValue(place: Expression, type: DataType, items: readonly Expression[]): Expression {
  if (items.length === 0) return literal(null, type);
  return tracedTo(
    call("case_of", type, place, ...items.flatMap((item, index) => [whole(index + 1), item])),
    items.map((value, index) => ({ value, when: test("equal", place, whole(index + 1)) })),
  );
}
