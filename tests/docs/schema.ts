import { z } from "zod";
import { registry } from "../../nodes/registry.ts";
import { calendarSettings, FORMAT_VERSION, NODE_ID, nodeEnvelope, parameter, position } from "../../schemas/project.ts";

function tidied(key, value) {
  // Unknown keys are kept, at every depth.
  if (key === "$schema" || (key === "additionalProperties" && value === false)) return undefined;
  // A long number is an object in memory alone.
  return key === "anyOf" ? value.filter((choice) => Object.keys(choice).length > 0) : value;
}

export const jsonSchemaOf = (schema) =>
  JSON.parse(JSON.stringify(z.toJSONSchema(schema, { target: "draft-7", unrepresentable: "any" }), tidied));

export function projectSchema() {
  const project = jsonSchemaOf(
    calendarSettings.extend({
      format: z.literal("mullion"),
      version: z.int().min(1).max(FORMAT_VERSION),
      name: z.string().optional(),
      parameters: z.array(parameter).optional(),
      nodes: z.array(nodeEnvelope.extend({ id: z.string().regex(NODE_ID) })),
      notes: z.array(z.object({ id: z.string(), text: z.string() })).optional(),
      layout: z.record(z.string(), position).optional(),
    }),
  );
  const node = project.properties.nodes.items;
  node.properties.type.examples = Object.keys(registry);
  node.allOf = Object.entries(registry).map(([type, { title, summary, settings }]) => ({
    if: { properties: { type: { const: type } } },
    then: { title, description: summary, ...jsonSchemaOf(settings) },
  }));
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "Mullion project", ...project };
}
