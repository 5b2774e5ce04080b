import Refresh from "@mui/icons-material/Refresh";
import Storage from "@mui/icons-material/Storage";
import { Button, Stack } from "@mui/material";
import type { ReactNode } from "react";
import type { FoundTable, ReadTableSettings } from "../../schemas/tables.ts";
import { counted, listed } from "../../engine/words.ts";
import { HostContext, useHost } from "../shared/form/context.tsx";
import { Hint, Section } from "../shared/form/layout.tsx";
import { SortKeys } from "../shared/form/SortKeys.tsx";
import { TableFields } from "../shared/tables/TableFields.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import help from "./help.md?raw";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

const settlingOf = ({ primaryKey }: FoundTable): string =>
  primaryKey.length ? `the primary key, ${listed(primaryKey)}` : "every column, from the left";

function Form({ settings }: FormProps<ReadTableSettings>): ReactNode {
  const host = useHost();
  const table = host.table?.table;
  return (
    <>
      <TableFields settings={settings}>
        {host.table && (
          <Stack direction="row" sx={{ alignItems: "center", justifyContent: "space-between" }}>
            <Hint>
              {table && `${counted(table.columns.length, "column")}. Previews date from ${TIME.format(table.readAt)}.`}
            </Hint>
            <Button startIcon={<Refresh />} onClick={host.servers.refresh}>
              {table ? "Refresh" : "Try again"}
            </Button>
          </Stack>
        )}
      </TableFields>
      {table && (
        <HostContext value={{ ...host, inputs: [table.columns] }}>
          <Section title="Row order" hint="a table has none of its own">
            <SortKeys keys={settings.sortBy} whenEmpty="Sort by…" />
            <Hint>
              {settings.sortBy?.length ? "Ties" : "Rows"} are in order of {settlingOf(table)}.
            </Hint>
          </Section>
        </HostContext>
      )}
    </>
  );
}

export default { Icon: Storage, help, Form } satisfies NodeView<ReadTableSettings>;
