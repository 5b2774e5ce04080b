import ArrowDownward from "@mui/icons-material/ArrowDownward";
import ArrowUpward from "@mui/icons-material/ArrowUpward";
import { Button, ToggleButton, Tooltip } from "@mui/material";
import type { ReactNode } from "react";
import type { SortKey } from "../../../schemas/window.ts";
import { append, set } from "../../../engine/document/changes.ts";
import { NOT_LIST } from "../columns.ts";
import { useForm } from "./context.tsx";
import { Line } from "./layout.tsx";
import { LineList } from "./lists.tsx";
import { ColumnInput, ColumnSetting } from "./pickers.tsx";

function KeyOrder({ direction, nulls }: SortKey): ReactNode {
  const { change } = useForm();
  const descending = direction === "desc";
  return (
    <>
      <Button
        variant="outlined"
        color="inherit"
        startIcon={descending ? <ArrowDownward /> : <ArrowUpward />}
        onClick={() => change([set(["direction"], descending ? "asc" : "desc")])}
        sx={{ width: 112, height: 34, px: 0, fontWeight: 400, borderColor: "divider" }}
      >
        {descending ? "Descending" : "Ascending"}
      </Button>
      <Tooltip
        describeChild
        title={nulls === "first" ? "Nulls come first" : "Nulls come last; press to put them first"}
      >
        <ToggleButton
          value="nulls"
          color="primary"
          aria-label="Nulls first"
          selected={nulls === "first"}
          onChange={() => change([set(["nulls"], nulls === "first" ? undefined : "first")])}
          sx={{ width: 40, height: 34, p: 0, fontSize: 10, lineHeight: 1.1, textTransform: "none" }}
        >
          nulls {nulls ?? "last"}
        </ToggleButton>
      </Tooltip>
    </>
  );
}

export function SortKeys({
  keys = [],
  whenEmpty,
}: {
  keys: readonly SortKey[] | undefined;
  whenEmpty: string;
}): ReactNode {
  const { columns, change } = useForm();
  return (
    <>
      <LineList at="sortBy" items={keys} noun="sort key">
        {(key) => (
          <>
            <ColumnSetting at="column" label="Sort column" hideLabel showsType suitable={NOT_LIST} />
            <KeyOrder {...key} />
          </>
        )}
      </LineList>
      <Line>
        <ColumnInput
          // A fresh field after each choice, so that the name just chosen does not stay in it.
          key={keys.length}
          label="Add a sort column"
          hideLabel
          placeholder={keys.length ? "Then by…" : whenEmpty}
          columns={columns.filter(({ name }) => !keys.some(({ column }) => column === name))}
          suitable={NOT_LIST}
          value={undefined}
          onChange={(column) => change([append(["sortBy"], { column, direction: "asc" })])}
        />
      </Line>
    </>
  );
}
