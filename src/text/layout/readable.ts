import { unwrap } from "../../formats/corpus/unwrap.js";

/** The text at its own length, so that offsets hold, with wrapped lines joined. */
export function readable(text: string): string {
  return text.includes("\n") ? unwrap(text) : text;
}
