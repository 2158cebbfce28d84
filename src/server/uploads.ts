import { MedsemError } from "../errors.js";
import type { Source } from "../formats/input/open.js";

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
