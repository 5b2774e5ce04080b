// The HTTP server acts with the user's rights, so no other page, and no other user of the machine, may reach it.
import type { Context, MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { Failure } from "../../schemas/messages.ts";
import { isToken } from "./token.ts";

/** With any port, so that a tunnel works. Another name is a site that has pointed its own at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const refusal = (context: Context, status: 401 | 403 | 413 | 500, message: string): Response =>
  context.json<Failure>({ message, problems: [] }, status);

export const policy = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // The components and the grid write their own styles, with their icons in them.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", "data:"],
    fontSrc: ["'self'", "data:"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

export const ownOriginOnly: MiddlewareHandler = async (context, next) => {
  const { host = "", origin = `http://${host}` } = context.req.header();
  if (!OWN_HOST.test(host)) return refusal(context, 403, "Mullion answers only as 127.0.0.1 or localhost.");
  return origin === `http://${host}` ? next() : refusal(context, 403, "Mullion answers only its own page.");
};

export const tokenRequired =
  (token: string): MiddlewareHandler =>
  async (context, next) => {
    if (!isToken(context.req.header("Authorization") ?? "", `Bearer ${token}`))
      return refusal(context, 401, "This page lacks the token in the address that Mullion printed.");
    context.header("Cache-Control", "no-store");
    return next();
  };
