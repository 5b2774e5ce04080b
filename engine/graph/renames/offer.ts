import type { Project } from "../../../schemas/project.ts";
import type { Analysis } from "../analysis.ts";
import type { NodeRegistry } from "../node-definition.ts";
import { followColumns } from "./follow-columns.ts";
import { followParameters } from "./follow-parameters.ts";
import type { PendingEdit, Rename } from "./pending-edits.ts";

/** Something that an update cannot keep as it was. */
export interface Loss {
  readonly node: string;
  /** Goes on from the node's name. */
  readonly message: string;
  /** Whether the update cannot be made at all. Otherwise some values may change, and the user decides. */
  readonly isRefusal: boolean;
}

/** What it takes for the nodes after some edits to mean what they did. */
export interface Update {
  readonly project: Project;
  /** The names that were rewritten, with a parameter's written like `$name`. */
  readonly renames: readonly { readonly from: string; readonly to: string }[];
  readonly losses: readonly Loss[];
  /** The edits that are left out because their own node has an error, as when a name is half typed. */
  readonly unfinished: readonly PendingEdit[];
}

export const isNeeded = ({ renames, losses }: Update): boolean => renames.length + losses.length > 0;

export const canUpdate = ({ renames, losses }: Update): boolean =>
  renames.length > 0 && !losses.some(({ isRefusal }) => isRefusal);

/** Without I/O. The project that it gives is sound only when no loss is a refusal. */
export function updateFor(edits: readonly PendingEdit[], analysis: Analysis, registry: NodeRegistry): Update {
  const parameters = followParameters(
    edits.filter((edit): edit is Rename => edit.node === null),
    analysis,
    registry,
  );
  const update = followColumns(edits, analysis, parameters, registry);
  const { unfinished } = update;
  if (unfinished.length === 0) return update;
  const rest = updateFor(
    edits.filter((edit) => !unfinished.includes(edit)),
    analysis,
    registry,
  );
  return { ...rest, unfinished: [...unfinished, ...rest.unfinished] };
}
