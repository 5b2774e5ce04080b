import { Link } from "@mui/material";
import type { ReactNode } from "react";
import type { RowAddress } from "../../../../../schemas/journey.ts";
import { parseRef } from "../../../../../engine/graph/wiring.ts";
import { showRow } from "../../show-row.ts";
import { useOutputName } from "../output-names.ts";

interface RowLinkProps extends RowAddress {
  /** Whether the text says whose row it is. */
  readonly isNamed?: boolean;
  /** Whether it takes the focus when the view opens. */
  readonly isFirst?: boolean;
}

export function RowLink({ output, row, isNamed, isFirst }: RowLinkProps): ReactNode {
  const { name } = useOutputName(output);
  const short = `Row ${row.toLocaleString("en")}`;
  const full = `${short} of ${name}`;
  return (
    <Link
      component="button"
      underline="hover"
      aria-label={full}
      title={`Show this row in ${name}`}
      data-first={isFirst || undefined}
      onClick={() => showRow(parseRef(output), row)}
      sx={{ font: "inherit", fontWeight: 500, textAlign: "left", verticalAlign: "baseline" }}
    >
      {isNamed ? full : short}
    </Link>
  );
}
