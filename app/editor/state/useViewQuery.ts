import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useForegroundJobs, useHttpStatus } from "./http-client.ts";
import { viewQuery } from "./output-queries.ts";
import { isSettled, usePreview } from "./preview.ts";

type ViewParameters<Fields, Input, Data> = Parameters<typeof viewQuery<Fields, Input, Data>>;

function useCanAsk(): boolean {
  const isUp = useHttpStatus(({ status }) => status === "up");
  return usePreview(isSettled) && isUp;
}

/** The engine runs one job at a time, so the query is aborted while the preview loads, and sent again afterwards. */
export function useViewQuery<Fields, Input, Data>(...view: ViewParameters<Fields, Input, Data>): UseQueryResult<Data> {
  return useQuery({ ...viewQuery(...view), subscribed: useCanAsk() });
}

/** For what the user is not waiting for, which gives way to every job that they are. It must not be sent as such a job. */
export function useIdleQuery<Fields, Input, Data>(...view: ViewParameters<Fields, Input, Data>): UseQueryResult<Data> {
  const isIdle = useForegroundJobs(({ count }) => count === 0);
  return useQuery({ ...viewQuery(...view), subscribed: useCanAsk() && isIdle });
}
