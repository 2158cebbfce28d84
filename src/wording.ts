/** Small helpers for the sentences that users read, and the names that they type. */

/** A whole number with thousands separators, the same in every locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 document", "1,200 documents". */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

const LONGEST_QUOTE = 80;

/** The user's own text inside a message: quoted, on one line, and cut if long. */
export function quoted(text: string): string {
  return JSON.stringify(shortened(text, LONGEST_QUOTE));
}

export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or" = "or"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Typed text without its stray spaces. */
export function tidy(text: string): string {
  return text.normalize("NFC").trim().replace(/\s+/g, " ");
}

/** The form in which two typed names are compared. */
export function fold(text: string): string {
  return tidy(text).toLowerCase();
}
