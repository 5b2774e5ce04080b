// Transforms whose values are typed in.
import type { JsonScalar } from "../../../../schemas/json.ts";
import { storedValue } from "../../../../engine/plan/typed-values.ts";
import { quote } from "../../../../engine/message-text.ts";
import { refuse, type ImportedStep } from "../../builder.ts";
import { type Format, type Kind, Stream, suffixed, type Transform } from "../stream.ts";
import { constant, converted, digitsIn, formatIn, kindNamed } from "../values.ts";
import type { Tags } from "../xml.ts";

interface Declared {
  readonly name: string;
  readonly kind: Kind;
  readonly format: Format;
  readonly isEmptyText: boolean;
  readonly tags: Tags;
}

/** Up to this many generated rows are a Table's own. */
const MOST_LISTED = 100;
const MOST_GENERATED = 10_000_000;

/** Cells bind by position, so a field without a name keeps its place. */
export function declaredFields(tags: Tags, step: ImportedStep): Declared[] {
  const items = tags.all("fields/field");
  const names: string[] = [];
  return items.slice(0, items.findLastIndex((item) => item.text("name")) + 1).map((item, index) => {
    const [name, kind] = [
      suffixed(item.text("name") || `column${index + 1}`, names),
      kindNamed(item.text("type")) ?? "text",
    ];
    names.push(name);
    const isEmptyText = kind === "text" && item.flag("set_empty_string");
    if (isEmptyText)
      step.differs(
        `${quote(name)} is empty text, which Hop's tests, sorts and groups take for null, and Mullion's do not.`,
      );
    return { name, kind, format: formatIn(item), isEmptyText, tags: item };
  });
}

function cellOf(text: string, { kind, format, isEmptyText, tags }: Declared): JsonScalar {
  if (isEmptyText) return "";
  if (text === tags.text("field_null_if") || (kind === "text" ? text : text.trim()) === "") return null;
  if (kind === "text" || kind === "date") return text;
  if (kind === "boolean") return /^(y|yes|true|1)$/i.test(text);
  return storedValue(digitsIn(text, kind, format) ?? text, kind);
}

export const dataGrid: Transform = ({ tags, step }) => {
  const fields = declaredFields(tags, step);
  const rows = tags.all("data/line").map((line) => {
    const items = line.texts("item");
    return fields.map((field, index) => cellOf(items[index] ?? "", field));
  });
  // Dates stay as they were typed, and are read by their mask.
  const columns = fields.map(({ name, kind }) => ({ name, type: kind === "date" ? "text" : kind }));
  const stream = new Stream(step, step.add("table", [], { columns, rows }, "as typed"));
  for (const { name, format } of fields) stream.mark(name, { format });
  const dates = fields.filter(({ kind }) => kind === "date");
  return stream.compute(
    dates.map(({ name }) => ({ name, expression: converted(stream.field(name), "date", step).formula })),
    "dates",
  );
};

function withConstants(stream: Stream, tags: Tags, isStrict: boolean): Stream {
  const names: string[] = [];
  const formulas = declaredFields(tags, stream.step)
    .filter((field) => field.tags.text("name"))
    .map((field) => {
      const { kind, format } = field;
      const name = stream.newName(field.tags.text("name"), names);
      const text = field.tags.text("nullif");
      const given = isStrict && kind === "boolean" && text ? String(/^(y|true)$/i.test(text)) : text;
      const isUnmasked = isStrict && (kind === "integer" || kind === "decimal");
      names.push(name);
      stream.mark(name, { format });
      return {
        name,
        expression: field.isEmptyText ? "''" : constant(given, kind, isUnmasked ? {} : format, stream.step).formula,
      };
    });
  return stream.compute(formulas, "values");
}

export const addConstants: Transform = ({ tags, input }) => withConstants(input(), tags, true);

export const rowGenerator: Transform = ({ tags, step, variables }) => {
  if (tags.flag("never_ending")) refuse("It never ends.");
  const count = Math.max(0, variables.whole(tags.text("limit"), 0, step));
  if (count > MOST_GENERATED) refuse(`It makes more than ${MOST_GENERATED.toLocaleString("en")} rows.`);
  const name = "_row";
  const isListed = count <= MOST_LISTED;
  const ends = [0, count - 1].map((second) => [new Date(second * 1000).toISOString().slice(0, 19)]);
  const rows = isListed ? Array.from({ length: count }, (_, index) => [index + 1]) : ends;
  const stream = new Stream(
    step,
    step.add("table", [], { columns: [{ name, type: isListed ? "integer" : "timestamp" }], rows }, "rows"),
  );
  if (!isListed) stream.add("fill-periods", { column: name, period: "second" }, "a row for each second");
  stream.filler = name;
  if (tags.all("fields/field").length === 0)
    step.differs(`Its rows have a column ${quote(name)} until they get another.`);
  return withConstants(stream, tags, false);
};
