import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useHttpStatus } from "./http-client.ts";
import { viewQuery } from "./output-queries.ts";
import { isSettled, usePreview } from "./preview.ts";

/** The engine runs one job at a time, so the query is aborted while the preview loads, and sent again afterwards. */
export function useViewQuery<Fields, Input, Data>(
  ...view: Parameters<typeof viewQuery<Fields, Input, Data>>
): UseQueryResult<Data> {
  const isUp = useHttpStatus(({ status }) => status === "up");
  return useQuery({ ...viewQuery(...view), subscribed: usePreview(isSettled) && isUp });
}
