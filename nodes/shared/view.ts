import type { SvgIconComponent } from "@mui/icons-material";
import type { ReactNode } from "react";

export interface FormProps<Settings> {
  /** A read-only view. Forms change the saved JSON one field at a time, through `useForm` and the shared fields. */
  readonly settings: Settings;
}

/** Everything that the editor knows of a node type beyond its definition. */
export interface NodeView<Settings> {
  readonly Icon: SvgIconComponent;
  /** Markdown. */
  readonly help: string;
  Form(props: FormProps<Settings>): ReactNode;
}
