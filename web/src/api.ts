/** Requests to the server. */

import { LIMITS } from "../../src/server/limits.js";
import { type Query, queryString, readAddress } from "./address.js";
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
  /** Lets the request outlast the page. */
  keepalive?: boolean;
}

const UNREACHABLE = new Failure(
  "unreachable",
  "The server cannot be reached. Check that it is still running.",
);

function identifyingHeaders(): Record<string, string> {
  const secret = readSecret();
  const { model } = readAddress();
  return {
    ...(secret && { Authorization: `Bearer ${encodeURIComponent(secret)}` }),
    ...(model && { "Medsem-Model": encodeURIComponent(model) }),
  };
}

/** A proxy answers for a server that is down, in a format of its own. */
function failureIn(body: { code: string; message?: string } | null): Failure {
  return body?.message ? new Failure(body.code, body.message) : UNREACHABLE;
}

async function send(path: string, { query, body, signal, keepalive }: Request): Promise<Response> {
  const headers = { ...identifyingHeaders(), ...(body && { "Content-Type": "application/json" }) };
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal, keepalive };
  const response = await fetch(`api/${path}${queryString(query)}`, request).catch(() =>
    Promise.reject(UNREACHABLE),
  );
  if (response.ok) return response;
  throw failureIn(await response.json().catch(() => null));
}

/** Streams a file to the workspace, and returns the upload's id. Unlike `fetch`, this tells how much has gone. */
export function sendFile(file: File, onSent: (bytes: number) => void, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", `api/workspace/uploads${queryString({ name: file.name })}`);
    request.responseType = "json";
    const headers = { ...identifyingHeaders(), "Content-Type": "application/octet-stream" };
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    request.onload = () =>
      request.status === 200 ? resolve(request.response.upload) : reject(failureIn(request.response));
    request.onerror = () =>
      reject(
        new Failure(
          "unreachable",
          `${file.name} could not be sent. Check that the server is running. If the file has changed, choose it again.`,
        ),
      );
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

export function studyRoute(study: string, action: string): string {
  return `studies/${encodeURIComponent(study)}/${action}`;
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
