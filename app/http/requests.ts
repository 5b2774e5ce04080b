import type { Context } from "hono";
import type { z } from "zod";
import { Fault } from "../../engine/errors.ts";

export async function body<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const parsed = schema.safeParse(await context.req.json().catch(() => undefined));
  if (!parsed.success) throw new Fault("The server did not understand the request; reload the page.");
  return parsed.data;
}
