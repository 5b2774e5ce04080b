import { type Document, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import type { Json } from "../../../schemas/json.ts";
import { isDeeperThan } from "../../../engine/document/json.ts";
import { Fault, messageOf } from "../../../engine/errors.ts";
import { quote } from "../../../engine/message-text.ts";
import { refuse } from "../builder.ts";
import { DEEPEST_FILE, MOST_ALIASES } from "../limits.ts";

const node = z.looseObject({
  type: z.string(),
  name: z.string(),
  input: z.union([z.string(), z.record(z.string(), z.string())]).optional(),
  inputs: z.array(z.string()).optional(),
  config: z.unknown().optional(),
});
const pipeline = z.object({
  pipeline: z.object({
    name: z.string(),
    vars: z.record(z.string(), z.unknown()).nullish(),
    date_formats: z.unknown().optional(),
  }),
  nodes: z.array(node),
  error_handling: z.object({ strategy: z.string().optional(), dlq: z.unknown().optional() }).nullish(),
});
export type ClinkerPipeline = z.infer<typeof pipeline>;

function valueOf(document: Document): Json {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES }) as Json;
  } catch (error) {
    throw new Fault(
      /excessive/i.test(messageOf(error)) ? `its aliases expand more than ${MOST_ALIASES} times` : messageOf(error),
    );
  }
}

export function readPipeline(text: string): ClinkerPipeline {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const [fault] = document.errors;
  if (fault) throw new Fault(`line ${lineCounter.linePos(fault.pos[0]).line}: it is not valid YAML: ${fault.message}`);
  const value = valueOf(document);
  if (isDeeperThan(DEEPEST_FILE, value)) throw new Fault(`it is nested more than ${DEEPEST_FILE} deep`);
  const { data, error } = pipeline.safeParse(value);
  if (data) return data;
  const path = error.issues[0]?.path ?? [];
  if (path.length < 2)
    throw new Fault('it is not a Hop, Kettle or Clinker pipeline; a Clinker one has "pipeline" and a list of "nodes"');
  const [start = 0] = (document.getIn(path.slice(0, -1), true) as { range?: number[] } | undefined)?.range ?? [];
  throw new Fault(
    `line ${lineCounter.linePos(start).line}: ${quote(path.join("."))} is missing, or is of the wrong kind`,
  );
}

/** A setting that is not known makes a placeholder, since it may change the rows. */
export function configOf<T>(schema: z.ZodType<T>, config: unknown): T {
  const { data, error } = schema.safeParse(config ?? {});
  const [issue] = error?.issues ?? [];
  if (!issue) return data as T;
  const path = [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])].join(".");
  return refuse(
    `Its setting ${quote(path)} ${issue.code === "unrecognized_keys" ? "has no counterpart" : "is missing, or cannot be converted"}.`,
  );
}

const direction = z.enum(["asc", "desc"]).optional();
export const sortKeys = z.array(
  z.union([
    z.string().transform((field) => ({ field, order: undefined, null_order: undefined })),
    z.strictObject({ field: z.string(), order: direction, null_order: z.enum(["first", "last", "drop"]).optional() }),
  ]),
);

export const sortByOf = (keys: z.infer<typeof sortKeys>): Record<string, string>[] =>
  keys.map(({ field, order = "asc", null_order }) => ({
    column: field,
    direction: order,
    ...(null_order === "first" && { nulls: "first" }),
  }));
