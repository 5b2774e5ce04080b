import { Button, type ButtonProps, Typography } from "@mui/material";
import type { ReactNode } from "react";

interface StarterButtonProps extends Pick<ButtonProps, "onClick"> {
  readonly label: string;
  readonly sentence?: string;
  /** What a screen reader calls it. */
  readonly name?: string;
}

/** Fills in an empty form, and says with what. */
export function StarterButton({
  label,
  sentence,
  name = `Start from ${label}`,
  onClick,
}: StarterButtonProps): ReactNode {
  return (
    <Button
      variant="outlined"
      color="inherit"
      aria-label={name}
      aria-description={sentence}
      onClick={onClick}
      sx={{ display: "block", textAlign: "left", borderColor: "divider", whiteSpace: "normal" }}
    >
      {label}
      <Typography component="span" variant="body2" color="textSecondary" sx={{ display: "block" }}>
        {sentence}
      </Typography>
    </Button>
  );
}
