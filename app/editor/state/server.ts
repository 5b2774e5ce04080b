// The editor's one way to the server.
import { create } from "zustand";
import type { Cell } from "../../../schemas/column.ts";
import type { FileDescription } from "../../../schemas/files.ts";
import type {
  Chart,
  ChartRequest,
  ColumnProfile,
  CountsRequest,
  ExplainRequest,
  Explanation,
  ProfileRequest,
} from "../../../schemas/insights.ts";
import type {
  CatalogRequest,
  ConnectionRequest,
  DescribeRequest,
  DownloadRequest,
  Draft,
  Failure,
  FolderEntry,
  KeptDraft,
  Page,
  PreviewRequest,
  ProbeRequest,
  Progress,
  QueryRequest,
  ReadableQuery,
  RunRequest,
  RunResult,
  SaveRequest,
  SaveResult,
  StoredProject,
  TableRequest,
  WorkspaceFiles,
  WorkspaceInfo,
} from "../../../schemas/messages.ts";
import { LOSSES_HEADER } from "../../../schemas/messages.ts";
import type { KnownConnection, TableDescription } from "../../../schemas/tables.ts";
import { Fault } from "../../../engine/errors.ts";

/** `refused` is a server that does not know this page's token: one that was started on another folder, say. */
export type Link = "up" | "down" | "refused";

export const useLink = create<{ link: Link; token: string }>(() => ({
  link: "up",
  token: new URLSearchParams(location.search).get("token") ?? "",
}));

function noteLink(link: Link): void {
  if (useLink.getState().link !== link) useLink.setState({ link });
}

async function request<T>(
  route: string,
  init: RequestInit = {},
  read = (response: Response): Promise<T> => response.json(),
): Promise<T> {
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`/api/${route}`, {
      ...init,
      headers: { Authorization: `Bearer ${useLink.getState().token}` },
    });
    answer = await (response.ok ? read(response) : response.json());
  } catch (error) {
    if (init.signal?.aborted) throw error;
    noteLink("down");
    throw new Fault("Mullion's server is not answering; your work is still here.");
  }
  noteLink(response.status === 401 ? "refused" : "up");
  if (response.ok) return answer as T;
  const { message, problems } = answer as Failure;
  throw new Fault(message, problems);
}

const post = <T>(route: string, body: object, signal?: AbortSignal): Promise<T> =>
  request(route, { method: "POST", body: JSON.stringify(body), signal });

export const server = {
  ping: (): Promise<unknown> => request("ping"),
  workspace: (): Promise<WorkspaceInfo> => request("workspace"),
  files: (): Promise<WorkspaceFiles> => request("files"),
  folder: (path: string): Promise<FolderEntry[]> => request(`folder?${new URLSearchParams({ path })}`),
  addFile: (file: File): Promise<{ path: string }> =>
    request(`files?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file }),
  addExample: (id: string): Promise<{ path: string }> => post("examples", { id }),
  open: (path: string): Promise<StoredProject> => request(`project?${new URLSearchParams({ path })}`),
  save: (body: SaveRequest): Promise<SaveResult> => post("project", body),
  progress: (signal: AbortSignal): Promise<Progress> => request("progress", { signal }),
  describe: (body: DescribeRequest, signal: AbortSignal): Promise<FileDescription[]> => post("describe", body, signal),
  table: (body: TableRequest, signal: AbortSignal): Promise<TableDescription> => post("table", body, signal),
  connections: (body: Pick<RunRequest, "projectPath">): Promise<KnownConnection[]> => post("connections/list", body),
  saveConnection: (body: ConnectionRequest): Promise<unknown> => post("connections/save", body),
  testConnection: (body: ConnectionRequest): Promise<{ server: string }> => post("connections/test", body),
  catalog: (body: CatalogRequest): Promise<string[]> => post("connections/catalog", body),
  query: (body: QueryRequest, signal: AbortSignal): Promise<ReadableQuery> => post("query", body, signal),
  preview: (body: PreviewRequest, signal?: AbortSignal): Promise<Page> => post("preview", body, signal),
  probe: (body: ProbeRequest, signal: AbortSignal): Promise<Cell[][]> => post("probe", body, signal),
  evidence: (body: ProbeRequest, signal: AbortSignal): Promise<(Cell[] | null)[]> => post("evidence", body, signal),
  explain: (body: ExplainRequest, signal: AbortSignal): Promise<Explanation> => post("explain", body, signal),
  profile: (body: ProfileRequest, signal: AbortSignal): Promise<ColumnProfile[]> => post("profile", body, signal),
  chart: (body: ChartRequest, signal: AbortSignal): Promise<Chart> => post("chart", body, signal),
  counts: (body: CountsRequest, signal: AbortSignal): Promise<(number | null)[]> => post("counts", body, signal),
  drafts: (): Promise<KeptDraft[]> => request("drafts"),
  keepDraft: (body: Draft): Promise<unknown> => post("drafts", body),
  discardDraft: (id: string): Promise<unknown> => post("drafts/discard", { id }),
  download: (body: DownloadRequest): Promise<{ content: Blob; losses: string }> =>
    request("download", { method: "POST", body: JSON.stringify(body) }, async (response) => ({
      content: await response.blob(),
      losses: decodeURIComponent(response.headers.get(LOSSES_HEADER) ?? ""),
    })),
  run: (body: RunRequest, signal: AbortSignal): Promise<RunResult> => post("run", body, signal),
};
