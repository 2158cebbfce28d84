/** What one request may ask for. The page reads these too, so this file imports nothing. */
export const LIMITS = {
  bodyBytes: 2 * 2 ** 20,
  /** A list of seeds or pairs, which is read from memory. */
  uploadBytes: 2 ** 20,
  /** A file of documents or a dictionary, which is streamed to the workspace. */
  fileBytes: 4 * 2 ** 30,
  /** Files that make up a model or a dictionary. */
  files: 2000,
  /** Characters of a term, a seed or a name. */
  term: 500,
  /** Characters of a text to mark. */
  text: 100_000,
  /** Neighbours, seeds or verdicts. */
  items: 1000,
  judges: 50,
  pairs: 10_000,
} as const;

export function tooLarge(file: string): string {
  return `${file} is over ${LIMITS.fileBytes / 2 ** 30} GB. Split it or gzip it, or use \`medsem index\` in a terminal.`;
}
