/** From this length V8 makes a slice a view, which keeps the text that it was cut from in memory. */
const SHORTEST_VIEW = 13;

/** A copy of a slice, for a string that outlives the chunk that it came from. */
export function detached(text: string): string {
  return text.length < SHORTEST_VIEW ? text : Buffer.from(text, "utf16le").toString("utf16le");
}
