// The two ways to swap a Join's inputs, where they differ.
import SwapVert from "@mui/icons-material/SwapVert";
import { Box, Button, Typography } from "@mui/material";
import { Fragment, type ReactNode, useId } from "react";
import { set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { useHost } from "../shared/form/context.tsx";
import type { FormProps } from "../shared/view.ts";
import type { JoinSettings } from "./settings.ts";
import { rewired, swapped } from "./swapping.ts";

function swapsFor({ kind, asOf, oneToOne }: JoinSettings) {
  const isOneSided = kind === "left" || kind === "right";
  if (!isOneSided && !asOf) {
    const isSymmetric = kind !== "semi" && kind !== "anti";
    const gives = isSymmetric ? "The same rows, in another order." : "The other input's rows are kept instead.";
    return [{ label: "Swap inputs", swap: swapped, gives }];
  }
  const mirrored = oneToOne
    ? "Also flips the settings that favour one input, so the same rows are paired."
    : asOf?.direction === "nearest"
      ? "Each row of the other input then takes its nearest, so other rows match."
      : asOf
        ? `Also flips the direction${isOneSided ? " and which rows are kept" : ""}, so other rows match.`
        : "Also flips left join and right join, so the rows stay the same.";
  return [
    { label: "Swap wires only", swap: rewired, gives: "For inputs that were wired the wrong way round." },
    { label: "Swap inputs", swap: swapped, gives: mirrored },
  ];
}

export function Swaps({ settings }: FormProps<JoinSettings>): ReactNode {
  const { json, inputs: columns, change, amend } = useHost();
  const id = useId();
  const inputs = (valueAt(json, ["inputs"]) ?? []) as readonly (string | null)[];
  function swapBy(swap: typeof swapped): void {
    change(swap(settings, inputs, columns));
    // It spoke of the other input's rows. An edit of its own leaves the swap one that later nodes can follow.
    if (swap === swapped && settings.expect) amend([set(["expect"], undefined)]);
  }
  return (
    <Box sx={{ display: "grid", gridTemplateColumns: "auto 1fr", columnGap: 1, rowGap: 1, alignItems: "center" }}>
      {swapsFor(settings).map(({ label, swap, gives }, index) => (
        <Fragment key={label}>
          <Button
            startIcon={<SwapVert />}
            aria-describedby={id + index}
            sx={{ justifyContent: "start" }}
            onClick={() => swapBy(swap)}
          >
            {label}
          </Button>
          <Typography id={id + index} variant="caption" color="textSecondary" sx={{ lineHeight: 1.3 }}>
            {gives}
            {swap === swapped && settings.expect && " Clears the number of matches expected."}
          </Typography>
        </Fragment>
      ))}
    </Box>
  );
}
