// The parts of an xlsx file. They are streamed, since a full sheet unpacks to more than a string can hold.
import { posix } from "node:path";
import { SaxesParser } from "saxes";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { Fault } from "../../errors.ts";

const LARGEST_WORKBOOK_MB = 2000;
/** The texts are held in memory. */
const LARGEST_TEXTS_MB = 400;

type Attributes = Readonly<Record<string, string | undefined>>;

type Parts = ReadonlyMap<string | undefined, string>;

export interface XmlListener {
  open?(tag: string, attributes: Attributes): void;
  /** With the text since the last tag. */
  close?(tag: string, text: string): void;
}

export interface Sheet {
  readonly name: string;
  readonly part: string;
  readonly isHidden: boolean;
}

export type NumberStyle = "date" | "time" | "duration" | undefined;

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);
const damaged = (): Fault => new Fault("it is not an xlsx workbook, or it is damaged");

/** XML cannot hold control characters, so they are written like `_x000D_`. */
export const unescaped = (text: string): string =>
  text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (id === 46) return "duration";
    if ((id >= 18 && id <= 21) || id === 45 || id === 47) return "time";
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "date" : undefined;
  }
  if (/\[(h+|m+|s+)\]/i.test(code)) return "duration";
  const codes = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, "");
  return /[dy]|mmm/i.test(codes) ? "date" : /[hs]/i.test(codes) ? "time" : undefined;
}

export class Workbook {
  readonly sheets: Sheet[] = [];
  readonly texts: string[] = [];
  /** By a cell's style number. A number is the count of digits that leading zeros fill up to. */
  readonly styles: (NumberStyle | number)[] = [];
  is1904 = false;
  /** Every sheet, those that are only a chart too, with the id that the workbook knows it by. */
  readonly tabs: { readonly name: string; readonly id: string }[] = [];

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  /** With `namesOnly`, it reads no more than it takes to list the sheets. */
  static async open(path: string, namesOnly = false): Promise<Workbook> {
    const zip = await openPromise(path, { autoClose: false }).catch(() => Promise.reject(damaged()));
    try {
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
      const workbook = new Workbook(zip, entries);
      const parts = await workbook.readSheets();
      if (!namesOnly) await workbook.readShared(parts);
      return workbook;
    } catch (error) {
      zip.close();
      throw error instanceof Fault ? error : damaged();
    }
  }

  close(): void {
    this.zip.close();
  }

  /** Yields after each piece of the part. The archive's reader holds a part to the size that it declares. */
  async *stream(part: string, listener: XmlListener): AsyncGenerator<void> {
    const entry = this.entries.get(part);
    if (!entry) throw damaged();
    const parser = new SaxesParser({ position: false });
    let text = "";
    parser.on("opentag", ({ name, attributes }) => {
      text = "";
      listener.open?.(withoutPrefix(name), attributes as Attributes);
    });
    parser.on("text", (more) => (text += more));
    parser.on("cdata", (more) => (text += more));
    parser.on("closetag", ({ name }) => listener.close?.(withoutPrefix(name), text));
    try {
      for await (const piece of (await this.zip.openReadStreamPromise(entry)).setEncoding("utf8"))
        yield void parser.write(piece as string);
      parser.close();
    } catch (error) {
      throw error instanceof Fault ? error : damaged();
    }
  }

  private async read(part: string | undefined, listener: XmlListener): Promise<void> {
    if (part === undefined) return;
    const pieces = this.stream(part, listener);
    while (!(await pieces.next()).done);
  }

  private requireSize(parts: readonly (Entry | undefined)[], limit: number, what: string): void {
    const size = Math.ceil(parts.reduce((total, entry) => total + (entry?.uncompressedSize ?? 0), 0) / 1e6);
    if (size > limit)
      throw new Fault(
        `${what} to ${size.toLocaleString("en")} MB, and ${limit.toLocaleString("en")} MB is the most; save the sheet as CSV`,
      );
  }

  /** The parts that one refers to, by id and by kind. */
  private async relatives(part: string): Promise<Parts> {
    const folder = posix.dirname(part);
    const found = new Map<string | undefined, string>();
    await this.read(posix.join(folder, "_rels", `${posix.basename(part)}.rels`), {
      open(_, { Id, Type = "", Target = "" }) {
        const target = posix.resolve("/", folder, Target).slice(1);
        if (!Type.endsWith("chartsheet")) found.set(Id, target).set(posix.basename(Type), target);
      },
    });
    return found;
  }

  /** Gives the workbook's parts. */
  private async readSheets(): Promise<Parts> {
    this.requireSize([...this.entries.values()], LARGEST_WORKBOOK_MB, "it unpacks");
    const main = (await this.relatives("")).get("officeDocument") ?? "";
    const parts = await this.relatives(main);

    await this.read(main, {
      open: (tag, attributes) => {
        if (tag === "workbookPr") this.is1904 = ["1", "true"].includes(attributes.date1904 ?? "");
        const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
        if (tag !== "sheet" || !id) return;
        const [name, part] = [unescaped(attributes.name ?? ""), parts.get(id)];
        this.tabs.push({ name, id });
        if (part) this.sheets.push({ name, part, isHidden: /hidden/i.test(attributes.state ?? "") });
      },
    });
    return parts;
  }

  private async readShared(parts: Parts): Promise<void> {
    this.requireSize(
      [this.entries.get(parts.get("sharedStrings") ?? "")],
      LARGEST_TEXTS_MB,
      "its distinct texts unpack",
    );
    await this.read(parts.get("styles"), this.styleListener());
    await this.read(
      parts.get("sharedStrings"),
      richText("si", (text) => this.texts.push(text)),
    );
  }

  private styleListener(): XmlListener {
    const codes = new Map<string | undefined, string | undefined>();
    let section = "";
    return {
      open: (tag, { numFmtId, formatCode }) => {
        if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) section = tag;
        if (tag === "numFmt" && section === "numFmts") codes.set(numFmtId, formatCode);
        const code = codes.get(numFmtId);
        if (tag === "xf" && section === "cellXfs")
          this.styles.push(/^00+$/.test(code ?? "") ? code?.length : styleOf(Number(numFmtId), code));
      },
    };
  }
}

/** Joins the runs of each such element, leaving out the pronunciation hints of Japanese text. */
export function richText(element: string, take: (text: string) => void): XmlListener {
  let [runs, isHint] = ["", false];
  return {
    open: (tag) => void (isHint ||= tag === "rPh"),
    close(tag, text) {
      if (tag === "t" && !isHint) runs += text;
      if (tag === "rPh") isHint = false;
      if (tag !== element) return;
      take(unescaped(runs));
      runs = "";
    },
  };
}
