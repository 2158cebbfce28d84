/** What one request may ask for. The page reads these too, so this file imports nothing. */
export const LIMITS = {
  bodyBytes: 2 * 2 ** 20,
  uploadBytes: 2 ** 20,
  /** Characters of a term, a seed or a name. */
  term: 500,
  /** Characters of a text to mark. */
  text: 100_000,
  /** Neighbours, seeds or verdicts. */
  items: 1000,
  judges: 50,
  pairs: 10_000,
} as const;
