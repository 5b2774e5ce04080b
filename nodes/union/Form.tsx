import Check from "@mui/icons-material/Check";
import Layers from "@mui/icons-material/LayersOutlined";
import { Table, TableBody, TableCell, TableHead, TableRow } from "@mui/material";
import type { ReactNode } from "react";
import { namesOf } from "../../engine/plan/column-names.ts";
import { useHost } from "../shared/form/context.tsx";
import { AnswerSetting } from "../shared/form/fields.tsx";
import { HelpText, Line, Section } from "../shared/form/layout.tsx";
import { typeLabel } from "../shared/form/TypeIcon.tsx";
import type { NodeView } from "../shared/view.ts";
import help from "./help.md?raw";
import { KEEP_APART } from "./missing-columns.ts";

function Form(): ReactNode {
  const inputs = useHost().inputs.flatMap((columns, port) => (columns.length ? { columns, port } : []));
  const names = [...new Set(inputs.flatMap(({ columns }) => namesOf(columns)))];
  return (
    <Section title="Columns" hint="matched by name">
      {names.length > 0 && (
        <Table
          size="small"
          sx={{ "& th, & td": { px: 0.75, borderColor: "divider", fontSize: 12, overflowWrap: "anywhere" } }}
        >
          <TableHead>
            <TableRow>
              <TableCell>Column</TableCell>
              {inputs.map(({ port }) => (
                <TableCell key={port}>Input {port + 1}</TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {names.map((name) => (
              <TableRow key={name}>
                <TableCell component="th">{name}</TableCell>
                {inputs.map(({ columns, port }) => {
                  const type = columns.find((column) => column.name === name)?.type;
                  return (
                    <TableCell key={port} sx={{ color: type ? "text.secondary" : "warning.main" }}>
                      {type && <Check sx={{ fontSize: 12, mr: 0.5, verticalAlign: -1 }} />}
                      {type ? typeLabel(type) : "missing"}
                    </TableCell>
                  );
                })}
              </TableRow>
            ))}
          </TableBody>
        </Table>
      )}
      <Line>
        <AnswerSetting
          at="missingColumns"
          label="If two inputs have different columns"
          options={{ null: KEEP_APART }}
        />
      </Line>
      <HelpText>Connect as many inputs as you need: there is always one port free.</HelpText>
    </Section>
  );
}

export default { Icon: Layers, help, Form } satisfies NodeView<unknown>;
