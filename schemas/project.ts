import { z } from "zod";
import { scalarKind } from "./column-types.ts";
import { type Json, type JsonObject, numeric, scalar } from "./json.ts";

export const FORMAT_VERSION = 2;
export const PROJECT_SUFFIX = ".mullion.json";
export const NODE_ID = /^[A-Za-z][A-Za-z0-9_-]*$/;

/** The part of a file that every version shares. */
export const header = z.object({ format: z.literal("mullion"), version: numeric.pipe(z.int().min(1)) });

/** What a file must have before it can be drawn. Anything else that is wrong is a problem of one node. */
export const envelope = z.object({
  name: z.string().optional(),
  parameters: z.array(z.object({})).optional(),
  nodes: z.array(z.object({ id: z.string() })),
  layout: z.object({}).optional(),
});

/** The keys of a node that are not its type's settings. */
export const nodeEnvelope = z.object({
  id: z.string(),
  type: z.string(),
  label: z.string().optional(),
  inputs: z.array(z.string().nullable()).optional(),
  disabled: z.boolean().optional(),
});

export const parameter = z.object({
  name: z.string().optional(),
  default: scalar.optional(),
  type: scalarKind.optional(),
});

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;

const weekday = z.preprocess((name) => (typeof name === "string" ? name.toLowerCase() : name), z.enum(WEEKDAYS));
const month = numeric.pipe(z.int().min(1).max(12));
export const calendarSettings = z.object({
  calendar: z
    .object({
      weekStart: weekday.optional(),
      yearStart: month.optional(),
      weekend: z.array(weekday).optional(),
      holidays: z.array(z.string().meta({ format: "date" })).optional(),
    })
    .optional(),
});

export const position = z.object({ x: numeric, y: numeric });
export type Position = z.infer<typeof position>;

export interface ProjectNode extends JsonObject {
  readonly id: string;
}

/** The file's own JSON, frozen, with whatever else it holds. */
export interface Project extends JsonObject {
  readonly version: Json;
  readonly name?: string;
  readonly parameters?: readonly JsonObject[];
  readonly nodes: readonly ProjectNode[];
  readonly layout?: JsonObject;
}
