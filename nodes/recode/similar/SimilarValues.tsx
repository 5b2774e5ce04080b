import { Button } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { ValueCount } from "../counts.ts";
import type { Entry } from "../settings.ts";
import { SimilarDialog } from "./SimilarDialog.tsx";

interface SimilarValuesProps {
  /** Missing until they are counted. */
  readonly values: readonly ValueCount[] | undefined;
  /** Whether the column has more. */
  readonly isPartial: boolean;
  readonly map: readonly Entry[];
}

export function SimilarValues({ values, ...rest }: SimilarValuesProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // Nothing of a refusal is saved, but it holds while the form is open.
  const [refused, setRefused] = useState<ReadonlySet<string>>(new Set());
  return (
    <>
      <Button variant="outlined" disabled={!values} sx={{ height: 34 }} onClick={() => setOpen(true)}>
        Find similar values
      </Button>
      {isOpen && values && (
        <SimilarDialog
          {...rest}
          values={values}
          refused={refused}
          onRefused={setRefused}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
