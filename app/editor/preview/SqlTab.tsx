import { Box, Button } from "@mui/material";
import { type ReactNode, useMemo } from "react";
import { duckdb, formatDialect } from "sql-formatter";
import { findPlan } from "../../../engine/graph/findings.ts";
import { readableSql } from "../../../engine/sql/readable.ts";
import { CODE_FONT } from "../../../nodes/shared/formula/look.ts";
import { complain, notify } from "../state/dialogs.ts";
import type { Answer } from "../state/preview.ts";
import { useEditor } from "../state/store.ts";

/** Laying out a longer query would hold up the page. */
const LONGEST_LAID_OUT = 40_000;

function sqlOf({ target }: Answer): string {
  const { analysis } = useEditor.getState();
  const sql = findPlan(analysis, target.output) ? readableSql(analysis, target.output) : "";
  try {
    return sql.length > LONGEST_LAID_OUT ? sql : formatDialect(sql, { dialect: duckdb, expressionWidth: 90 });
  } catch {
    // The formatter does not know all of DuckDB's syntax.
    return sql;
  }
}

export function SqlTab({ answer }: { answer: Answer }): ReactNode {
  const sql = useMemo(
    () => `-- DuckDB. Each file stands as a table named after its Read node.\n${sqlOf(answer)}`,
    [answer],
  );
  return (
    <Box sx={{ position: "relative", display: "flex", flex: 1, minHeight: 0 }}>
      <Box
        component="pre"
        tabIndex={0}
        sx={{ flex: 1, m: 0, p: 1.5, overflow: "auto", fontFamily: CODE_FONT, fontSize: 12 }}
      >
        {sql}
      </Box>
      <Button
        variant="outlined"
        sx={{ position: "absolute", top: 8, right: 20, bgcolor: "background.paper" }}
        onClick={() =>
          void navigator.clipboard.writeText(sql).then(() => notify("success", "Copied the query"), complain)
        }
      >
        Copy
      </Button>
    </Box>
  );
}
