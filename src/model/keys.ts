/** A key names a countable thing, and is the same in every model. Only this file knows how keys are spelled. */

/** A `stem` stands for all the words that share it. */
export type KeyKind = "concept" | "word" | "phrase" | "stem";

const PREFIXES: Readonly<Record<KeyKind, string>> = { concept: "c:", word: "w:", phrase: "p:", stem: "s:" };
const KINDS: Readonly<Record<string, KeyKind>> = { c: "concept", w: "word", p: "phrase", s: "stem" };

export function conceptKey(id: string): string {
  return PREFIXES.concept + id;
}

/** The key of one normalised word, or of several in a row. */
export function wordsKey(words: readonly string[]): string {
  return PREFIXES[words.length === 1 ? "word" : "phrase"] + words.join(" ");
}

export function stemKey(stem: string): string {
  return PREFIXES.stem + stem;
}

export function kindOfKey(key: string): KeyKind {
  return KINDS[key[0]];
}

/** A concept's id, a stem, or normalised words between spaces. */
export function textOfKey(key: string): string {
  return key.slice(2);
}

/** In sorted order, the keys of a kind begin here. */
export function lowestKey(kind: KeyKind): string {
  return PREFIXES[kind];
}
