import type { ReactNode } from "react";
import type { Change } from "../../../schemas/changes.ts";
import { set } from "../../../engine/document/changes.ts";
import type { TypeConstraint } from "../columns.ts";
import type { Pair } from "../key-pairs.ts";
import { partnerOf } from "../likely-pairs.ts";
import { useHost } from "./context.tsx";
import { ColumnSetting } from "./pickers.tsx";

interface Props {
  readonly pair: Pair;
  readonly suitable: TypeConstraint;
  readonly noun: string;
  /** What the two inputs are called. */
  readonly sides?: readonly [string, string];
}

export function PairFields({ pair, suitable, noun, sides = ["Left", "Right"] }: Props): ReactNode {
  const [left = [], right = []] = useHost().inputs;
  const partner = (name: string | undefined): string | undefined => {
    const column = left.find((each) => each.name === name);
    return column && partnerOf(column, right);
  };
  // The right column follows the left until it is chosen by hand.
  const follow = (name: string | undefined): Change[] =>
    partner(name) && [undefined, pair.left, partner(pair.left)].includes(pair.right)
      ? [set(["right"], partner(name))]
      : [];
  return (
    <>
      <ColumnSetting at="left" label={`${sides[0]} ${noun}`} columns={left} suitable={suitable} also={follow} />
      <ColumnSetting at="right" label={`${sides[1]} ${noun}`} columns={right} suitable={suitable} />
    </>
  );
}
