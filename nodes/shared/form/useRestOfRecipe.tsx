import { useEffect, useEffectEvent, useRef } from "react";
import type { Change } from "../../../schemas/changes.ts";
import { useHost } from "./context.tsx";

/**
 * A recipe sees only the first input, so `rest` fills in the other settings once, when the second is wired.
 * `isHalfFilled` is read when the form opens.
 */
export function useRestOfRecipe(isHalfFilled: boolean, rest: () => readonly Change[]): void {
  const { inputs, amend } = useHost();
  const isWired = !!inputs[0]?.length && !!inputs[1]?.length;
  const isOpen = useRef(isHalfFilled);
  const complete = useEffectEvent(() => {
    const changes = isOpen.current ? rest() : [];
    isOpen.current = false;
    if (changes.length) amend(changes);
  });
  useEffect(() => void (isWired && complete()), [isWired]);
}
