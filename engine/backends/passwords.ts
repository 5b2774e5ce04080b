import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dirname } from "pathe";
import { passwordVariable, usesTls, type Connection, type KnownConnection } from "../../schemas/tables.ts";
import { endpointOf } from "./server-session.ts";
import { Fault } from "../errors.ts";
import { quote } from "../message-text.ts";
import { onFile } from "../filesystem/faults.ts";

const keyOf = (known: Connection): string =>
  JSON.stringify([known.kind, endpointOf(known), known.user, usesTls(known)]);

const fromEnvironment = ({ name }: Connection): string | undefined => process.env[passwordVariable(name)] || undefined;

function consentNeeded(known: Connection): Fault {
  const way = usesTls(known) ? "" : ", without TLS";
  const message = `Mullion has not sent the password in ${passwordVariable(known.name)} to ${endpointOf(known)} before. Send it there, as ${quote(known.user)}${way}?`;
  return new Fault(message, [{ node: null, path: "connection", severity: "error", message, consent: known }]);
}

/** A password goes only to the very server and user that it was typed for, or allowed for. */
export class Passwords {
  readonly #typed = new Map<string, string>();

  /**
   * With `consents`, a folder that remembers them, a password from the environment waits for the user's. The editor
   * needs that, since it connects as soon as it opens a project, which may be someone else's.
   */
  constructor(private readonly consents?: string) {}

  sourceOf(known: Connection): KnownConnection["passwordFrom"] {
    return this.#typed.has(keyOf(known)) ? "typed" : fromEnvironment(known) ? "environment" : undefined;
  }

  find(known: Connection): Promise<string | undefined> {
    const record = this.sourceOf(known) === "environment" && this.recordOf(known);
    if (record && !existsSync(record)) return Promise.reject(consentNeeded(known));
    return Promise.resolve(this.#typed.get(keyOf(known)) ?? fromEnvironment(known));
  }

  /** Typed passwords are kept in memory only. */
  keep(known: Connection, password: string): void {
    this.#typed.set(keyOf(known), password);
  }

  async consent(known: Connection): Promise<void> {
    const record = this.recordOf(known);
    if (!record) return;
    await onFile("keep the answer in", record, async () => {
      await mkdir(dirname(record), { recursive: true });
      await writeFile(record, `${passwordVariable(known.name)} may go to ${keyOf(known)}\n`);
    });
  }

  private recordOf(known: Connection): string | undefined {
    const name = createHash("sha256")
      .update(passwordVariable(known.name) + keyOf(known))
      .digest("hex");
    return this.consents && join(this.consents, name);
  }
}
