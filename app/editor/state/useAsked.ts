import { useEffect, useEffectEvent, useState } from "react";
import type { RunRequest } from "../../../schemas/messages.ts";
import { messageOf } from "../../../engine/errors.ts";
import { isSettled, usePreview } from "./preview.ts";
import { useHttpStatus } from "./http-client.ts";
import { runRequest, useEditor } from "./store.ts";

export interface Asked<T> {
  readonly answer?: T;
  readonly failure?: string;
  /** The last answer, even when it is to an earlier question. */
  readonly latest?: T;
}

/**
 * Asks the server whenever `key` changes; without one there is nothing to ask. Jobs take turns, so the question waits
 * for the rows on screen, and gives way when they change.
 */
export function useAsked<T>(
  key: string | undefined,
  ask: (request: RunRequest, signal: AbortSignal) => Promise<T>,
  pause = 0,
): Asked<T> {
  const isUp = useHttpStatus(({ link }) => link === "up");
  const isFree = usePreview(isSettled);
  const [state, setState] = useState<Asked<T> & { key?: string }>({});
  const isOpen = key !== undefined && key !== state.key;
  const send = useEffectEvent((signal: AbortSignal) => ask(runRequest(useEditor.getState()), signal));
  useEffect(() => {
    if (!isOpen || !isUp || !isFree) return;
    const stop = new AbortController();
    const settle = (outcome: Asked<T>): void => {
      if (!stop.signal.aborted && useHttpStatus.getState().link === "up")
        setState({ key, ...outcome, latest: outcome.answer });
    };
    const timer = setTimeout(
      () =>
        void send(stop.signal).then(
          (answer) => settle({ answer }),
          (error: unknown) => settle({ failure: messageOf(error) }),
        ),
      pause,
    );
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [key, isOpen, isUp, isFree, pause]);
  return state.key === key ? state : { latest: state.latest };
}
