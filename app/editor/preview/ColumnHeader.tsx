import { Box, Stack } from "@mui/material";
import type { ReactNode } from "react";
import type { Column } from "../../../schemas/column.ts";
import { isNumeric } from "../../../engine/plan/types.ts";
import { typeLabel } from "../../../nodes/shared/form/TypeIcon.tsx";

export interface ColumnHeaderProps {
  readonly about: Column;
  readonly isNew: boolean;
}

export function ColumnHeader({ about: { name, type }, isNew }: ColumnHeaderProps): ReactNode {
  return (
    <Stack
      title={name}
      sx={{ width: "100%", lineHeight: 1.3, whiteSpace: "nowrap", textAlign: isNumeric(type) ? "right" : "left" }}
    >
      <Box sx={{ overflow: "hidden", textOverflow: "ellipsis", fontWeight: 600 }}>{name}</Box>
      <Box sx={{ fontSize: 11, fontWeight: 400, color: "text.secondary" }}>
        {isNew && (
          <Box component="span" sx={{ color: "primary.main", fontWeight: 600 }}>
            new{" · "}
          </Box>
        )}
        {typeLabel(type)}
      </Box>
    </Stack>
  );
}
