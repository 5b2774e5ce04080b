import type { SvgIconComponent } from "@mui/icons-material";
import type { ReactNode } from "react";
import type { Column } from "../../schemas/column-types.ts";
import type { JsonObject } from "../../schemas/json.ts";
import type { TypeConstraint } from "./columns.ts";
import type { SuggestedWindow } from "./windows/suggested-window.ts";

export interface FormProps<Settings> {
  /** A read-only view. Forms change the saved JSON one field at a time, through `useForm` and the shared fields. */
  readonly settings: Settings;
}

/** An entry of a column's menu, which adds the node already filled in. */
export interface ColumnAction {
  readonly label: string;
  readonly suitable: TypeConstraint;
  /** Whether it is offered only where the rows can be sorted by a date. */
  readonly needsDate?: true;
  /** The setting that only the user can give. */
  readonly asks?: string;
  settings(about: { column: Column; columns: readonly Column[]; suggested: SuggestedWindow }): JsonObject;
}

/** What a recipe is filled in from. A node that has no input yet has no columns. */
export interface RecipeInput {
  /** The likeliest measure. */
  readonly column?: Column;
  readonly columns: readonly Column[];
  readonly suggested: SuggestedWindow;
}

/** A usual use of a node, which search finds under its own name, and adds already set. */
export interface Recipe {
  readonly label: string;
  readonly summary: string;
  /** Other words that people search for, in lower case. */
  readonly keywords: readonly string[];
  /** Leaves out a column that the input does not have, for the form to ask for. */
  settings(input: RecipeInput): JsonObject;
}

/** Where the nodes of a next step go. */
export interface NextStepWiring {
  /** The node that offers it, and what feeds that, as `inputs` names them. */
  readonly own: string;
  readonly input: string;
  /** Adds a node, and gives its id. The last one added has the result. */
  add(type: string, settings: JsonObject): string;
}

/** What usually follows a node, which its menu and its form offer to add already set. */
export interface NextStep {
  readonly label: string;
  readonly sentence: string;
  build(wiring: NextStepWiring): void;
}

/** Everything that the editor knows of a node type beyond its definition. */
export interface NodeView<Settings> {
  readonly Icon: SvgIconComponent;
  /** Markdown. */
  readonly help: string;
  readonly columnActions?: readonly ColumnAction[];
  readonly recipes?: readonly Recipe[];
  /** Asked only of a node that is ready. `columns` are its first input's. */
  nextSteps?(settings: Settings, columns: readonly Column[]): readonly NextStep[];
  Form(props: FormProps<Settings>): ReactNode;
}
