// Trino's client protocol: post a statement, then follow each page's link to the next. The client library is not
// used, since it neither retries nor tells a query's id before its first rows, and so cannot cancel in time.
import { setTimeout as pause } from "node:timers/promises";
import type { Cell } from "../../../../schemas/column-types.ts";
import { usesTls } from "../../../../schemas/tables.ts";
import { Fault } from "../../../errors.ts";
import { TOO_LARGE, TOO_LONG } from "../../query-faults.ts";
import {
  cannotConnect,
  type Explanations,
  loginRefused,
  lostConnection,
  statementFault,
  TIMEOUT_MS,
  unreachable,
} from "../../server-faults.ts";
import { endpointOf, type Login } from "../../server-session.ts";
import { code } from "../../../message-text.ts";

const EXPLANATIONS: Explanations = [
  [/^bigint (out of range|\w+ overflow)|^Cannot cast '.*' to BIGINT/, TOO_LARGE.integer],
  [/^Decimal overflow|^Cannot cast \w+.* to DECIMAL\(38,/s, TOO_LARGE.decimal],
  [
    TOO_LONG,
    "This is too long for one query on Trino; use fewer nodes or steps, or write the rows to a table on the way.",
  ],
];

export interface ResultPage {
  readonly id: string;
  readonly nextUri?: string;
  readonly data?: Cell[][];
  readonly updateCount?: number;
  readonly error?: { readonly message: string };
}

/** A busy server, or a proxy in front of it, asks for the same request again. */
const ASKS_AGAIN = [429, 502, 503, 504];
/** How long to retry: the same as Trino's own client. */
const RETRY_MS = 120_000;
/** How long to retry the first request, and clean-up. */
export const BRIEF_RETRY_MS = 3000;
const pauseAfter = (attempt: number): number => Math.min(1000, 50 * 2 ** attempt);
/** Trino answers within seconds even while it has no rows yet. */
const SILENCE_MS = 120_000;

export class Protocol {
  /** Session properties, as the header has them. */
  session = "";
  private hasAnswered = false;

  constructor(private readonly login: Login) {}

  /** Once `signal` is aborted, or the caller stops reading, the query is stopped on the server. */
  async *pages(sql: string, signal?: AbortSignal, retryMs = RETRY_MS): AsyncGenerator<ResultPage> {
    const address = `${usesTls(this.login) ? "https" : "http"}://${endpointOf(this.login)}/v1/statement`;
    // A query starts only when its first page is asked for, so posting twice runs nothing twice.
    let page = await this.page(address, { method: "POST", body: sql }, retryMs, signal);
    try {
      for (; ; page = await this.page(page.nextUri, {}, retryMs, signal)) {
        if (page.error) throw statementFault(this.login, page.error.message, EXPLANATIONS);
        yield page;
        if (!page.nextUri) return;
      }
    } finally {
      if (page.nextUri) await this.request(page.nextUri, { method: "DELETE" }, TIMEOUT_MS).catch(() => undefined);
    }
  }

  private async page(address: string, init: RequestInit, retryMs: number, signal?: AbortSignal): Promise<ResultPage> {
    const end = performance.now() + (this.hasAnswered ? retryMs : BRIEF_RETRY_MS);
    for (let attempt = 0; ; attempt++) {
      let wait = performance.now() < end ? pauseAfter(attempt) : undefined;
      try {
        const response = await this.request(address, init, this.hasAnswered ? SILENCE_MS : TIMEOUT_MS, signal);
        const text = await response.text();
        const asksAgain = ASKS_AGAIN.includes(response.status) || (response.ok && !text);
        if (!asksAgain || wait === undefined) return this.parsed(response, text);
        wait = Math.min(TIMEOUT_MS, 1000 * Number(response.headers.get("Retry-After")) || wait);
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof Fault) throw error;
        if (!this.hasAnswered) throw unreachable(this.login, (error as Error).cause ?? error);
        // A page may be asked for twice, so a short break loses no rows.
        if (wait === undefined || (error as Error).name === "TimeoutError") throw lostConnection(this.login);
      }
      await pause(wait, undefined, { signal });
    }
  }

  private parsed({ status, ok }: Response, text: string): ResultPage {
    if (status === 401) throw loginRefused(this.login);
    if (ok && text.startsWith("{")) {
      const page = JSON.parse(text) as ResultPage;
      this.hasAnswered = true;
      if (typeof page.id === "string") return page;
    }
    if (this.hasAnswered) throw lostConnection(this.login);
    const reason =
      status === 403 ? `it refuses this user; it may need ${code("tls")}` : "check that it is Trino's port";
    throw cannotConnect(this.login, `it answers with HTTP status ${status}; ${reason}`);
  }

  private request(address: string, init: RequestInit, patience: number, signal?: AbortSignal): Promise<Response> {
    const { user, database } = this.login;
    const password = this.login.password();
    if (password && !(usesTls(this.login) && address.startsWith("https:")))
      throw cannotConnect(
        this.login,
        `Trino takes a password only over TLS; turn ${code("tls")} on, or give no password`,
      );
    const headers = {
      "X-Trino-User": user,
      "X-Trino-Catalog": database,
      "X-Trino-Source": "mullion",
      "X-Trino-Time-Zone": "UTC",
      "X-Trino-Session": this.session,
      "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
      // Trino reads these bytes as Latin-1.
      ...(password && { Authorization: `Basic ${Buffer.from(`${user}:${password}`, "latin1").toString("base64")}` }),
    };
    const signals = [AbortSignal.timeout(patience), ...(signal ? [signal] : [])];
    return fetch(address, { ...init, headers, redirect: "manual", signal: AbortSignal.any(signals) });
  }
}
