/** Requests to the server. */

import { LIMITS } from "../../src/server/limits.js";
import { type Query, queryString } from "./address.js";
import { readSecret } from "./secret.js";

/** `code` is the server's own, or `unreachable`. */
export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export interface Request {
  query?: Query;
  /** Makes it a POST. */
  body?: object;
  signal?: AbortSignal;
}

async function send(path: string, { query, body, signal }: Request): Promise<Response> {
  const secret = readSecret();
  const headers = {
    ...(secret && { Authorization: `Bearer ${encodeURIComponent(secret)}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const unreachable = new Failure(
    "unreachable",
    "The server cannot be reached. Check that it is still running.",
  );
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
  const response = await fetch(`api/${path}${queryString(query)}`, request).catch(() =>
    Promise.reject(unreachable),
  );
  if (response.ok) return response;
  // A proxy answers for a server that is down, in a format of its own.
  const { code, message } = await response.json().catch(() => unreachable);
  throw message ? new Failure(code, message) : unreachable;
}

export async function ask<Answer>(path: string, request: Request = {}): Promise<Answer> {
  return (await send(path, request)).json();
}

export async function download(name: string, path: string, request: Request = {}): Promise<void> {
  save(name, await (await send(path, request)).blob());
}

export function save(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function toUpload(file: File, encoding?: string): Promise<object> {
  if (file.size > LIMITS.uploadBytes)
    throw new Failure(
      "over-limit",
      `${file.name} is over ${LIMITS.uploadBytes / 2 ** 20} MB. Choose a smaller file.`,
    );
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, base64, encoding: encoding || undefined };
}
