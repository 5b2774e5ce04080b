// Connections stay out of the project, so that one project runs against test and production.
import { existsSync } from "node:fs";
import { z } from "zod";
import {
  connection,
  type Connection,
  CONNECTIONS_FILE,
  type KnownConnection,
  passwordVariable,
  SERVER_KINDS,
} from "../../schemas/tables.ts";
import { readProjectText } from "../document/project-file.ts";
import { Fault } from "../errors.ts";
import { onFile } from "../filesystem/faults.ts";
import { replaceFile } from "../filesystem/pending-file.ts";
import { listed, quote, suggestion } from "../message-text.ts";
import { Passwords } from "./passwords.ts";
import type { Login } from "./server-session.ts";

const entries = z.array(z.record(z.string(), z.unknown()));
const fileContent = z.union([entries, z.looseObject({ connections: entries })]);
type Content = z.infer<typeof fileContent>;
type Entry = z.infer<typeof entries>[number];

const entriesOf = (content: Content): Entry[] => (Array.isArray(content) ? content : content.connections);

const NEEDS: Record<string, string> = {
  kind: listed(SERVER_KINDS.map(quote), "or"),
  host: "a host's name or address, without a scheme or a port",
  port: "a number from 1 to 65535",
  tls: "true or false",
};

/** No message quotes the file, which may hold a password by mistake. */
export function checkedConnection(entry: Entry): Connection {
  const called = typeof entry.name === "string" ? `The connection ${quote(entry.name)}` : "A connection";
  if ("password" in entry)
    throw new Fault(
      `${called} has a password in ${CONNECTIONS_FILE}; take it out, and set ${passwordVariable(String(entry.name))}.`,
    );
  const { data, error } = connection.safeParse(entry);
  const key = String(error?.issues[0]?.path[0]);
  if (!data) throw new Fault(`${called} needs ${quote(key)} to be ${NEEDS[key] ?? "some text"}.`);
  return data;
}

async function contentOf(path: string): Promise<Content> {
  const text = await readProjectText(path, CONNECTIONS_FILE);
  try {
    return fileContent.parse(JSON.parse(text));
  } catch {
    throw new Fault(`${CONNECTIONS_FILE} is not a JSON list of connections.`);
  }
}

export class Connections {
  /** `paths` are where the file may be, nearest first. The last is where a first one is made. */
  constructor(
    private readonly paths: readonly string[],
    private readonly passwords = new Passwords(),
  ) {}

  async list(): Promise<KnownConnection[]> {
    const all = (await this.files()).flatMap(({ content }) => entriesOf(content).map(checkedConnection));
    return all
      .filter((each, index) => all.findIndex(({ name }) => name === each.name) === index)
      .map((each) => ({
        ...each,
        passwordFrom: this.passwords.sourceOf(each),
      }));
  }

  async find(name: string): Promise<Login> {
    const files = await this.files();
    if (files.length === 0)
      throw new Fault(`There is no ${CONNECTIONS_FILE} beside the project, to say what ${quote(name)} is.`);
    const all = files.flatMap(({ content }) => entriesOf(content));
    const entry = all.find((each) => each.name === name);
    if (entry) return this.loginFor(checkedConnection(entry));
    throw new Fault(
      `${CONNECTIONS_FILE} has no connection ${quote(name)}${suggestion(
        name,
        all.map((each) => String(each.name)),
      )}`,
    );
  }

  /** The password is behind a function, so that no copy or print of a login has it. */
  async loginFor(known: Connection, given?: string): Promise<Login> {
    const password = given || (await this.passwords.find(known));
    return { ...known, password: () => password };
  }

  /** Adds a connection, or changes the one that is called `replaces`, keeping whatever else the file has. */
  async save(known: Connection, replaces: string | undefined, password?: string): Promise<void> {
    const files = await this.files();
    const holding = (name: string | undefined) =>
      files.find(({ content }) => entriesOf(content).some((each) => each.name === name));
    if (known.name !== replaces && holding(known.name))
      throw new Fault(`There is a connection ${quote(known.name)} already.`);
    const { path, content } = holding(replaces) ?? files[0] ?? { path: this.paths.at(-1), content: [] };
    if (path === undefined)
      throw new Fault(`${CONNECTIONS_FILE} leads outside the workspace; start Mullion with --allow and its folder.`);
    const list = entriesOf(content);
    const entry = list.find(({ name }) => name === replaces) ?? list[list.push({}) - 1];
    Object.assign(entry as Entry, known, { port: known.port, tls: known.tls });
    await onFile("save", CONNECTIONS_FILE, () => replaceFile(path, `${JSON.stringify(content, null, 2)}\n`));
    if (password) this.passwords.keep(known, password);
  }

  private files(): Promise<{ path: string; content: Content }[]> {
    const paths = [...new Set(this.paths)].filter((path) => existsSync(path));
    return Promise.all(paths.map(async (path) => ({ path, content: await contentOf(path) })));
  }
}
