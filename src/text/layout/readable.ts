import { withoutMarkup } from "./markup.js";
import { withoutPageBreaks } from "./pages.js";
import { unwrapped } from "./wrapping.js";

let last = { original: "", readable: "" };

/**
 * The text as a person would read it, without markup, page footers and hard wrapping. It keeps its length, and every
 * word its place. The tokeniser and the context rules ask for the same text in turn, so the last answer is kept.
 */
export function readable(original: string): string {
  if (original === last.original) return last.readable;
  const text = withoutMarkup(original);
  const hasLines = text.includes("\n") || text.includes("\r");
  last = { original, readable: hasLines ? unwrapped(withoutPageBreaks(text)) : text };
  return last.readable;
}
