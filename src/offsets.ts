/** JavaScript counts a character such as an emoji as two units, and Python and R as one. */

import { oneOf } from "./options.js";

export const OFFSET_UNITS = ["utf-16", "code-points"] as const;

export interface OffsetOptions {
  /** What offsets count: `utf-16` units, the default, or `code-points`, as Python and R do. */
  offsets?: (typeof OFFSET_UNITS)[number];
}

export function checkOffsets({ offsets }: OffsetOptions): void {
  if (offsets !== undefined) oneOf("offsets", offsets, OFFSET_UNITS);
}

/** Turns a UTF-16 offset into this text into one of the chosen unit. */
export function offsetConverter(text: string, { offsets }: OffsetOptions): (offset: number) => number {
  if (offsets !== "code-points") return (offset) => offset;
  const pairs = Array.from(text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => index);
  return (offset) => {
    let before = 0;
    for (let high = pairs.length; before < high; ) {
      const middle = (before + high) >> 1;
      if (pairs[middle] < offset) before = middle + 1;
      else high = middle;
    }
    return offset - before;
  };
}
