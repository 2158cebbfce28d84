/** Joins the lines of formats that are always hard wrapped. */

const ENDS_SENTENCE = /[.!?]$/;
const BROKEN_WORD = /(?<![\p{L}\p{N}])(\p{L}{2,40})-\n(?=(\p{Ll}{2,40}))/gu;
const KEEPS_HYPHEN = new Set([
  "non",
  "self",
  "well",
  "anti",
  "semi",
  "cross",
  "half",
  "long",
  "short",
  "high",
  "low",
]);

/**
 * One line for each paragraph, which starts after a blank line or with an indented sentence.
 * In `hyphenated` text, the typist broke words at the ends of lines, and these are made whole.
 */
export function reflow(
  lines: readonly string[],
  { hyphenated = false }: { hyphenated?: boolean } = {},
): string {
  const paragraphs: string[][] = [];
  let previous = "";
  let previousIndent = 0;
  for (const line of lines) {
    const text = line.trim();
    const indent = line.length - line.trimStart().length;
    if (text && (!previous || (indent > previousIndent && ENDS_SENTENCE.test(previous)))) paragraphs.push([]);
    if (text) paragraphs[paragraphs.length - 1].push(text);
    previous = text;
    previousIndent = indent;
  }
  const mend = hyphenated ? wordMender(lines) : (text: string) => text;
  return paragraphs
    .map((paragraph) =>
      mend(paragraph.join("\n"))
        .replace(/(?<=[\p{L}\p{N}]-)\n/gu, "")
        .replaceAll("\n", " "),
    )
    .join("\n");
}

/** A hyphen stays where the document itself shows two words: "tritium-labeled" beside "labeled". */
function wordMender(lines: readonly string[]): (text: string) => string {
  let words: Set<string> | undefined;
  return (text) =>
    text.replace(BROKEN_WORD, (broken: string, start: string, rest: string) => {
      words ??= new Set(
        lines
          .map((line) => line.trim())
          .join("\n")
          .toLowerCase()
          .replace(/\p{L}{1,40}-\n\p{L}+/gu, " ")
          .match(/\p{L}+/gu),
      );
      const first = start.toLowerCase();
      if (words.has(first + rest)) return start;
      const isWord = (part: string) => part.length > 3 && words?.has(part);
      return KEEPS_HYPHEN.has(first) || isWord(rest) || (isWord(first) && rest.length > 4) ? broken : start;
    });
}
