/** The other ways in which text writes a dictionary's term. */

import { spellsEnglishWord, type WordForm } from "../word-form.js";

/** Notes that vocabularies append to a term: "Asthma (disorder)", "Asthma, NOS". */
const EDITORIAL_NOTE = /(?:,? NOS| \((?:disorder|finding|procedure|substance|disease|body structure)\))$/;
const BOUND_PREFIX = /\b(non|pre|post|anti)(?=[a-z]{5})/gi;

export function variantsOf(term: string): string[] {
  const variants: string[] = [];
  const bare = term.replace(EDITORIAL_NOTE, "");
  if (bare !== term) variants.push(bare);
  if (bare.includes(", ")) variants.push(uninverted(bare));
  for (const written of variants.length === 0 ? [bare] : [bare, variants[variants.length - 1]]) {
    // A hyphen may be dropped or added: "pre-eclampsia", "IL-2".
    const closed = written.includes("-") ? written.replace(/(?<=\p{L})-(?=[\p{L}\d])/gu, "") : written;
    const opened = written.replace(BOUND_PREFIX, "$1-");
    for (const variant of [closed, opened]) if (variant !== written) variants.push(variant);
  }
  return variants;
}

/** "Heart Failure, Congestive" as it is said. */
export function uninverted(term: string): string {
  return term.replace(EDITORIAL_NOTE, "").split(", ").reverse().join(" ");
}

/** Whether what looks like an acronym is also the term in lower case: "LASIX" and "FEVER" are, "PET" and "FISH" are not. */
export function isAlsoPlain(form: WordForm): boolean {
  return /^[A-Z]{5}$/.test(form.text) || !spellsEnglishWord(form);
}
