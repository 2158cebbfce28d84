import { MedsemError } from "../errors.js";
import type { Source } from "../formats/input/open.js";
import { LIMITS, tooLarge } from "./limits.js";

export interface Upload {
  name: string;
  base64: string;
  encoding?: string;
}

/** An upload is read from memory, and never written to the disk. */
export function sourceOf({ name, base64 }: Upload): Source {
  const bytes = Buffer.from(base64, "base64");
  // Compression would get round the limit on a request's size.
  if (bytes[0] === 0x1f && bytes[1] === 0x8b)
    throw new MedsemError("bad-input", "The file is compressed. Unpack it first.", { file: name });
  return { name, bytes };
}

/** A request's body as it arrives. One that is declared too large is refused before a byte is read. */
export async function* limitedBody(
  request: Request,
  name: string,
  most: number = LIMITS.fileBytes,
): AsyncGenerator<Uint8Array> {
  const refusal = new MedsemError("over-limit", tooLarge(name));
  if (Number(request.headers.get("content-length")) > most) throw refusal;
  let received = 0;
  for await (const chunk of request.body ?? []) {
    received += chunk.length;
    if (received > most) throw refusal;
    yield chunk;
  }
}
