/** Undoes hard wrapping in plain text, where a line break would otherwise end a sentence. */

const NARROWEST = 40;
const WIDEST = 135;
/** People who wrap by eye, and mail programs, break a little early. */
const SLACK = 0.85;
const ITEM_OR_LABEL = /^\s*([-*•#>]\s|\(?(\d{1,2}|[a-z])[.)]\s|\p{Lu}[\p{L}/ ]{0,30}:(\s|$))/u;

/** Each break that only wraps a line becomes as many spaces, so offsets into the file still hold. */
export function unwrap(text: string): string {
  const parts = text.split(/(\r\n|\r|\n)/);
  const lengths = parts.filter((_, index) => index % 2 === 0).map((line) => line.trimEnd().length);
  const long = lengths.filter((length) => length >= NARROWEST).sort((a, b) => a - b);
  const width = long[Math.floor(long.length * 0.9)];
  if (width === undefined || width > WIDEST) return text;
  const wraps: number[] = [];
  let midSentence = 0;
  for (let index = 1; index < parts.length; index += 2) {
    const line = parts[index - 1].trimEnd();
    const next = parts[index + 1];
    const word = /\S+/.exec(next)?.[0];
    if (!line || !word || line.length + 1 + word.length <= width * SLACK || ITEM_OR_LABEL.test(next))
      continue;
    wraps.push(index);
    if (/^\p{Ll}/u.test(word) && !/[.!?]/.test(line.slice(-1))) midSentence++;
  }
  // Full lines that each start a sentence or an entry are a list, not a wrapped paragraph.
  if (midSentence < wraps.length / 3) return text;
  for (const index of wraps) parts[index] = " ".repeat(parts[index].length);
  return parts.join("");
}
