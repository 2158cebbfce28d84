/** Replacements keep the length of what they replace, so that offsets still point into the user's own text. */

/** The soft hyphen fills the rest. Like any invisible character, it neither splits a word nor separates two. */
export const PAD: string = "\u00ad";

export const INVISIBLE: RegExp = /[\u00ad\u200b-\u200d\u2060\ufeff]/g;

export function isInvisible(code: number): boolean {
  return code === 0xad || (code >= 0x200b && code <= 0x200d) || code === 0x2060 || code === 0xfeff;
}

/** What reads as one space. */
export function space(length: number): string {
  return length <= 2 ? " ".repeat(length) : ` ${PAD.repeat(length - 2)} `;
}

/** What reads as `text`. The padding comes first, so that a word ends where the replaced characters do. */
export function padded(text: string, length: number): string {
  return text.padStart(length, PAD);
}
