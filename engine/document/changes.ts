import { produce } from "immer";
import type { Change } from "../../schemas/changes.ts";
import type { Json, Path } from "../../schemas/json.ts";
import { valueAt } from "./json.ts";

/** Setting `undefined` takes the key out. */
export const set = (path: Path, value: Json | undefined): Change => ({ kind: "set", path, value });
export const append = (path: Path, value: Json): Change => ({ kind: "append", path, value });
export const remove = (path: Path, index: number): Change => ({ kind: "remove", path, index });
export const move = (path: Path, index: number, to: number): Change => ({ kind: "move", path, index, to });

export function under(prefix: Path, changes: readonly Change[]): Change[] {
  return changes.map((change) => ({ ...change, path: [...prefix, ...change.path] }));
}

export function applyChanges<T extends object>(root: T, changes: readonly Change[]): T {
  return produce<object>(root, (draft) => {
    for (const change of changes) apply(draft, change);
  }) as T;
}

function apply(root: object, change: Change): void {
  if (change.kind === "set") return assign(root, change.path, change.value);
  if (change.kind === "append" && !Array.isArray(valueAt(root, change.path))) assign(root, change.path, []);
  const list: unknown = valueAt(root, change.path);
  if (!Array.isArray(list)) return;
  if (change.kind === "append") list.push(change.value);
  else if (change.kind === "move") list.splice(change.to, 0, ...list.splice(change.index, 1));
  else list.splice(change.index, 1);
}

function assign(root: object, path: Path, value: Json | undefined): void {
  const key = path.at(-1);
  const parentPath = path.slice(0, -1);
  if (key === undefined) return;
  const found = valueAt(root, parentPath);
  if (typeof found !== "object" || found === null) {
    if (value === undefined) return;
    assign(root, parentPath, typeof key === "number" ? [] : {});
  }
  const parent = valueAt(root, parentPath) as Record<string | number, unknown>;
  if (value === undefined) Reflect.deleteProperty(parent, key);
  else parent[key] = value;
}
