/** Keeps other sites, and other names for this server, away from the corpus. */

import { hostname, networkInterfaces } from "node:os";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { MedsemError } from "../errors.js";
import { quoted } from "../wording.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

/** A host as it stands in an address. */
export function bracketed(host: string): string {
  return host.includes(":") ? `[${host}]` : host.toLowerCase();
}

/** The names by which a server that listens on `host` may be called. */
export function ownNames(host: string | undefined): string[] {
  if (host === undefined) return LOOPBACK;
  const addresses = (): string[] =>
    Object.values(networkInterfaces()).flatMap((card = []) => card.map(({ address }) => address));
  return [...LOOPBACK, ...(isWildcard(host) ? [hostname(), ...addresses()] : [host]).map(bracketed)];
}

/**
 * A foreign Host is how a site that has pointed its own name at this machine would read it. Any port will
 * do, as a tunnel may change it; but a page on another port is another site.
 */
export function refuseForeigners(names: readonly string[], proxy: URL | undefined): MiddlewareHandler {
  return async ({ req }, next) => {
    const host = req.header("host")?.toLowerCase() ?? "";
    const name = host.replace(/:\d+$/, "");
    if (!names.includes(name) && name !== proxy?.hostname) {
      const message = `This server does not answer to ${quoted(name)}. Use the address that it printed, or start it with --host and --url.`;
      throw new Refusal("forbidden", message);
    }
    const origin = req.header("origin");
    const foreignOrigin = origin !== undefined && origin !== `http://${host}` && origin !== proxy?.origin;
    // A link in an email may lead to the page, but another site may not even cause a query to run.
    const foreignQuery = req.path.startsWith("/api/") && req.header("sec-fetch-site")?.endsWith("-site");
    if (foreignOrigin || foreignQuery)
      throw new Refusal("forbidden", "Requests from other sites are refused.");
    await next();
  };
}

export const setPolicy: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'", "data:"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
  xFrameOptions: "DENY",
  // That is for a proxy's owner to promise.
  strictTransportSecurity: false,
});

/** Corpus text must not linger in a browser's cache, or a proxy's. */
export const forbidCaching: MiddlewareHandler = async (context, next) => {
  await next();
  context.header("Cache-Control", "no-store");
};

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: LIMITS.bodyBytes,
  onError: () => {
    throw new MedsemError("over-limit", `A request may hold up to ${LIMITS.bodyBytes / 2 ** 20} MB.`);
  },
});
