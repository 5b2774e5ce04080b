import { useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../../../engine/errors.ts";

export interface Loaded<T> {
  readonly value?: T;
  readonly failure?: string;
}

/** Loads again whenever `key` changes; without one there is nothing to load. */
export function useLoaded<T>(key: string | undefined, load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { key?: string }>({});
  const start = useEffectEvent(load);
  useEffect(() => {
    let isCurrent = true;
    if (key !== undefined)
      start().then(
        (value) => isCurrent && setState({ key, value }),
        (error: unknown) => isCurrent && setState({ key, failure: messageOf(error) }),
      );
    return () => void (isCurrent = false);
  }, [key]);
  return state.key === key ? state : {};
}
