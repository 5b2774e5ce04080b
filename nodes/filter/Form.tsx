import FilterAlt from "@mui/icons-material/FilterAltOutlined";
import type { ReactNode } from "react";
import { Hint } from "../shared/form/layout.tsx";
import { ConditionSetting } from "../shared/formula/settings.tsx";
import type { NodeView } from "../shared/view.ts";
import help from "./help.md?raw";

function Form(): ReactNode {
  return (
    <>
      <ConditionSetting at="condition" label="Keep the rows where" isHeading />
      <Hint>The other rows, and those for which the answer is null, leave by the Rest port.</Hint>
    </>
  );
}

export default { Icon: FilterAlt, help, Form } satisfies NodeView<unknown>;
