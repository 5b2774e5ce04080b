// What the dialects' operations on lists share.
import { type OperationSql, sqlOf } from "./operations.ts";
import { cast } from "./syntax.ts";

/** For `list_where`, whose arguments are a condition and an item in turn. `write` is given at least one of each. */
export const listWhere =
  (write: (items: readonly string[], conditions: readonly string[]) => string): OperationSql =>
  (args, type) => {
    const everyOther = (first: number): string[] => sqlOf(args).filter((_, index) => index % 2 === first);
    return cast(args.length ? write(everyOther(1), everyOther(0)) : "ARRAY[]", type);
  };
