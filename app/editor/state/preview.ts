// Fetches the rows of the selected node whenever its plan changes, and at no other time.
import { create } from "zustand";
import type { Page, RunRequest } from "../../../schemas/messages.ts";
import type { ProjectProblem } from "../../../schemas/problem.ts";
import { Fault, messageOf } from "../../../engine/errors.ts";
import { findPlan } from "../../../engine/graph/analysis-lookups.ts";
import { inputsOf, type OutputRef, printRef } from "../../../engine/graph/wiring.ts";
import { fingerprint } from "../../../engine/plan/fingerprint.ts";
import { refreshDescriptions, stopReading } from "./descriptions.ts";
import { http, useHttpStatus } from "./http-client.ts";
import { type EditorState, isReadOnly, runRequest, selectedNode, useEditor } from "./store.ts";

export const PAGE_ROWS = 200;
const TYPING_PAUSE_MS = 120;
const KEPT_ANSWERS = 40;

export interface Target {
  readonly output: OutputRef;
  /** Whether these are the rows going into the selected node, which has none of its own yet. */
  readonly isInput: boolean;
  readonly inWindowOrder: boolean;
  /** Changes exactly when the rows may. */
  readonly key: string;
}

export interface PreviewResult {
  readonly target: Target;
  readonly request: RunRequest & { readonly output: string; readonly inWindowOrder: boolean };
  readonly page?: Page;
  readonly failure?: string;
  /** Why there is no page. */
  readonly problems: readonly ProjectProblem[];
}

export const PREVIEW_TABS = ["Rows", "Profile", "Chart", "SQL", "Problems"] as const;
export type PreviewTab = (typeof PREVIEW_TABS)[number];

interface PreviewState {
  readonly tab: PreviewTab;
  /** For the nodes that have one. */
  readonly wantsWindowOrder?: boolean;
  /** The output port to show, for a node that has several. */
  readonly port?: OutputRef;
  readonly target?: Target;
  /** The latest answer, which is out of date while its key is not the target's. */
  readonly answer?: PreviewResult;
  /** Until the user asks again, or for something else. */
  readonly isCancelled?: boolean;
}

export const usePreview = create<PreviewState>(() => ({ tab: "Rows" }));

export const currentAnswer = ({ target, answer }: PreviewState): PreviewResult | undefined =>
  answer?.target.key === target?.key ? answer : undefined;

/** Whether no rows are on their way. */
export const isSettled = (state: PreviewState): boolean => !state.target || !!currentAnswer(state);

function targetOf(state: EditorState, { port, wantsWindowOrder }: PreviewState): Target | undefined {
  const selected = selectedNode(state);
  if (!selected || isReadOnly(state)) return undefined;
  const isInput = selected.state === "unset" || selected.state === "invalid";
  const own = port?.node === selected.node.id ? port : { node: selected.node.id };
  const output = isInput ? inputsOf(selected.node)[0] : own;
  const plan = output && findPlan(state.analysis, output);
  if (!plan) return undefined;
  const checks = state.analysis.nodes.get(output.node)?.compiled?.checks ?? [];
  const plans = [plan, ...checks.filter(({ severity }) => severity === "error").map(({ offenders }) => offenders)];
  const inWindowOrder = !!wantsWindowOrder && !isInput && !!selected.compiled?.derivation;
  return {
    output,
    isInput,
    inWindowOrder,
    key: [state.generation, printRef(output), inWindowOrder, ...plans.map(fingerprint)].join(" "),
  };
}

let stop = new AbortController();

/** By key, from the least to the most recent, so that undo and going back to a node ask nothing. */
const recent = new Map<string, PreviewResult>();

function show(answer: PreviewResult): void {
  const { key } = answer.target;
  recent.delete(key);
  if (answer.page) recent.set(key, answer);
  for (const old of [...recent.keys()].slice(0, -KEPT_ANSWERS)) recent.delete(old);
  usePreview.setState({ answer });
}

async function fetchAnswer(target: Target, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const state = useEditor.getState();
  const request = { ...runRequest(state), output: printRef(target.output), inWindowOrder: target.inWindowOrder };

  const outcome = await http.preview({ ...request, offset: 0, limit: PAGE_ROWS }, signal).then(
    (page) => ({ page, problems: [] }),
    (error: unknown) => ({ failure: messageOf(error), problems: error instanceof Fault ? error.problems : [] }),
  );
  // A stale answer never replaces a newer one.
  if (!signal.aborted) show({ target, request, ...outcome });
}

function follow(isForced: boolean): void {
  const state = useEditor.getState();
  const before = usePreview.getState();
  const target = targetOf(state, before);
  if (target?.key === before.target?.key && !isForced) {
    if (target?.isInput !== before.target?.isInput) usePreview.setState({ target });
    return;
  }
  stop.abort();
  const { signal } = (stop = new AbortController());
  usePreview.setState({ target, isCancelled: false });
  if (isForced) recent.clear();
  const known = target && recent.get(target.key);
  if (known) show(known);
  else if (target) setTimeout(() => void fetchAnswer(target, signal), state.history.gesture ? TYPING_PAUSE_MS : 0);
}

export function retryPreview(): void {
  if (usePreview.getState().answer?.failure) usePreview.setState({ answer: undefined });
  refreshDescriptions();
  follow(true);
}

export function cancelPreview(): void {
  stop.abort();
  stopReading();
  usePreview.setState({ isCancelled: true });
}

export function showPort(port: OutputRef): void {
  usePreview.setState({ port });
  follow(false);
}

export function showInWindowOrder(wantsWindowOrder: boolean): void {
  usePreview.setState({ wantsWindowOrder });
  follow(false);
}

export function watchPreview(): void {
  useEditor.subscribe((state, previous) => {
    const isOther = state.analysis !== previous.analysis || state.selection !== previous.selection;
    // A cancelled reading has no target whose change could end it.
    if (isOther && usePreview.getState().isCancelled && !usePreview.getState().target) retryPreview();
    follow(state.stored.path !== previous.stored.path);
  });
  useHttpStatus.subscribe(({ link }) => link === "up" && retryPreview());
}
