import { LinearProgress, Stack, Typography } from "@mui/material";
import { type ReactNode, useEffect, useState } from "react";
import type { Progress } from "../../../schemas/messages.ts";
import { http } from "../state/http-client.ts";

const EVERY_MS = 400;

/** What the engine is doing, once it has been at it for long enough to wonder. */
export function useProgress(): Progress | undefined {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => {
    const stop = new AbortController();
    const timer = setInterval(() => void http.progress(stop.signal).then(setProgress, () => undefined), EVERY_MS);
    return () => {
      clearInterval(timer);
      stop.abort();
    };
  }, []);
  return progress;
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
