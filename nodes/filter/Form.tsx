import FilterAlt from "@mui/icons-material/FilterAltOutlined";
import type { ReactNode } from "react";
import { spellColumn } from "../../engine/formula/quoting.ts";
import { ANY } from "../shared/columns.ts";
import { Hint } from "../shared/form/layout.tsx";
import { ConditionSetting } from "../shared/formula/settings.tsx";
import type { NodeView, Starter } from "../shared/view.ts";
import help from "./help.md?raw";

function Form(): ReactNode {
  return (
    <>
      <ConditionSetting at="condition" label="Keep the rows where" isHeading />
      <Hint>The other rows, and those for which the answer is null, leave by the Rest port.</Hint>
    </>
  );
}

const starters: readonly Starter[] = [
  {
    label: "Filter",
    suitable: ANY,
    asks: "condition",
    settings: ({ column }) => ({ condition: `${spellColumn(column.name)} is not null` }),
  },
];

export default { Icon: FilterAlt, help, starters, Form } satisfies NodeView<unknown>;
