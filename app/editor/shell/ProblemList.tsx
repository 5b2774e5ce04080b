import { Alert, Button, Stack } from "@mui/material";
import type { ReactNode } from "react";
import type { ProjectProblem } from "../../../schemas/problem.ts";
import { showDialog } from "../state/dialogs.ts";
import { select } from "../state/store.ts";

/** Problems of any nodes, each with a way to its node. */
export function ProblemList({ problems }: { problems: readonly ProjectProblem[] }): ReactNode {
  function goTo(node: string): void {
    showDialog(undefined);
    select([node]);
  }
  return (
    <Stack spacing={0.75}>
      {problems.map(({ node, severity, message }, index) => (
        <Alert
          key={index}
          severity={severity}
          sx={{ py: 0, overflowWrap: "anywhere", "& .MuiAlert-action": { flexShrink: 0 } }}
          action={
            node && (
              <Button color="inherit" onClick={() => goTo(node)}>
                Go to {node}
              </Button>
            )
          }
        >
          {message}
        </Alert>
      ))}
    </Stack>
  );
}
