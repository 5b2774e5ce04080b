import Sort from "@mui/icons-material/Sort";
import type { ReactNode } from "react";
import { NOT_LIST } from "../shared/columns.ts";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { Section } from "../shared/form/layout.tsx";
import { SortKeys } from "../shared/form/SortKeys.tsx";
import type { FormProps, NodeView, ColumnAction } from "../shared/view.ts";
import type { SortSettings } from "./definition.ts";
import help from "./help.md?raw";

function Form({ settings }: FormProps<SortSettings>): ReactNode {
  return (
    <Section title="Sort by" hint="ties keep their input order">
      <SortKeys keys={settings.sortBy} whenEmpty="Choose a column…" />
      <IgnoreCase keys={settings.sortBy?.map(({ column }) => column)} />
    </Section>
  );
}

const columnActions: readonly ColumnAction[] = (["asc", "desc"] as const).map((direction) => ({
  label: `Sort ${direction}ending`,
  suitable: NOT_LIST,
  settings: ({ column }) => ({ sortBy: [{ column: column.name, direction }] }),
}));

export default { Icon: Sort, help, columnActions, Form } satisfies NodeView<SortSettings>;
