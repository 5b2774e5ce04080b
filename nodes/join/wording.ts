// What a Join matches by, and how a traced value of it came about.
import type { StepFacts } from "../../engine/graph/node-insights.ts";
import { onOneLine, rowOf } from "../../engine/insights/tracing/wording/phrases.ts";
import { listed } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import type { Plan } from "../../engine/plan/steps.ts";
import type { JoinSettings, Kind } from "./settings.ts";
import { describeWithin } from "./within.ts";

/** " on cur, as of day". */
export function describeMatching({ on = [], condition, asOf }: JoinSettings): string {
  const keys = on.map(({ left = "…", right = "…" }) => (left === right ? left : `${left} = ${right}`));
  const time = asOf && `${asOf.direction === "nearest" ? "nearest to" : "as of"} ${asOf.left ?? "…"}`;
  const parts = [
    keys.length > 0 && ` on ${listed(keys)}`,
    condition?.trim() && ` where ${condition.trim()}`,
    time && ` ${time}${describeWithin(asOf.within)}`,
  ];
  return parts.filter(Boolean).join(",");
}

/** `matching` is from `describeMatching`. */
export const wordingOf =
  (kind: Kind, matching: string, leftRows: Plan) =>
  ({ port, column, inputs: [left, right] }: StepFacts): string | undefined => {
    if (!left || !right) return undefined;
    const how = onOneLine(matching);
    if (port > 0 || kind === "anti")
      return `Kept as it was; no row of ${(port === 2 ? left : right).name} matched${how}.`;
    if (kind === "semi") return `Kept as it was, since a row of ${right.name} matched${how}.`;
    if (!how) return undefined;
    const isLeft = namesOf(leftRows.columns).includes(column) && right.used.length === 0;
    const [own, other] = isLeft ? [left, right] : [right, left];
    const [name] = own.used;
    if (name === undefined) return `No row of ${own.name} matched, so it is null.`;
    if (left === right) return `From ${name} in ${rowOf(own)}, which is joined to itself${how}.`;
    const from = `From ${name === column ? "" : `${name} in `}the row of ${own.name}`;
    return other.rowCount ? `${from} that matched${how}.` : `${from}; no row of ${other.name} matched it${how}.`;
  };
