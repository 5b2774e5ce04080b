import { Box } from "@mui/material";
import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { usePreferences } from "../state/preferences.ts";

const PANELS = {
  formWidth: { label: "Width of the form", least: 340, isUpright: true, grows: "ArrowLeft", shrinks: "ArrowRight" },
  rowsHeight: { label: "Height of the rows", least: 90, isUpright: false, grows: "ArrowUp", shrinks: "ArrowDown" },
} as const;

/** Lies along the left or top edge of the panel that it sizes. A double click gives back the usual size. */
export function Splitter({ size, usual }: { size: keyof typeof PANELS; usual: number }): ReactNode {
  const { label, least, isUpright, grows, shrinks } = PANELS[size];
  const value = usePreferences((preferences) => preferences[size]) ?? usual;
  const whole = isUpright ? innerWidth : innerHeight;
  const most = Math.round(whole * (isUpright ? 0.6 : 0.8));
  const resize = (wanted: number): void =>
    void usePreferences.setState({ [size]: Math.round(Math.max(least, Math.min(most, wanted))) });

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId)) resize(whole - (isUpright ? clientX : clientY));
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === grows || key === shrinks) resize(value + (key === grows ? 24 : -24));
  }

  return (
    <Box
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      aria-valuenow={value}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
      onDoubleClick={() => usePreferences.setState({ [size]: undefined })}
      sx={{
        position: "absolute",
        zIndex: 5,
        touchAction: "none",
        userSelect: "none",
        outline: 0,
        ...(isUpright
          ? { inset: "0 auto 0 -3px", width: 5, cursor: "col-resize" }
          : { inset: "-3px 0 auto 0", height: 5, cursor: "row-resize" }),
        "&:hover, &:focus-visible": { bgcolor: "primary.main", opacity: 0.5 },
      }}
    />
  );
}
