import { LinearProgress, Stack, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Progress } from "../../../schemas/messages.ts";
import { http } from "../state/http-client.ts";

const POLL_MS = 400;

/** What the engine is doing. Undefined until the first poll, so that quick work shows no progress bar. */
export function useProgress(): Progress | undefined {
  const { data } = useQuery<Progress | null>({
    queryKey: ["progress"],
    queryFn: ({ signal }) => http.progress(signal),
    initialData: null,
    staleTime: Infinity,
    refetchInterval: POLL_MS,
  });
  return data ?? undefined;
}

export function Working({ progress }: { progress: Progress | undefined }): ReactNode {
  const { task, percent } = progress ?? {};
  return (
    <Stack spacing={0.5} sx={{ flex: 1, minWidth: 0 }}>
      <Typography variant="caption" color="textSecondary" noWrap>
        {task || "Working"}…{percent !== undefined && ` ${percent}%`}
      </Typography>
      <LinearProgress
        aria-label="Progress"
        variant={percent === undefined ? "indeterminate" : "determinate"}
        value={percent}
      />
    </Stack>
  );
}

export function RunProgress(): ReactNode {
  return <Working progress={useProgress()} />;
}
