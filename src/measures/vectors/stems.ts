/** Stems pool the counts of related words, as contexts and as parts. They never decide a term's identity. */

import { stem } from "porter2";
import { stemKey } from "../../model/keys.js";

export function stemOf(word: string): string {
  return /^[a-z]{4,40}$/.test(word) ? stem(word) : word;
}

export function stemContextKey(word: string): string {
  return stemKey(stemOf(word));
}
