/** Undoes English inflection, but never derivation. Every function takes a lower-case word. */

import { irregularInfinitive, irregularSingular, isListed, isNoun, isVerb } from "./lexicon.js";

/** These look like plurals, but folding them would join two meanings. */
const NOT_PLURALS: ReadonlySet<string> = new Set(
  "shingles hives mumps piles measles rickets news species series lens menses pancreas data media cola dive".split(
    " ",
  ),
);

/** These look like verb forms, but are mostly words of their own. */
const NOT_VERB_FORMS: ReadonlySet<string> = new Set(
  "wound ground rose bore bit bed feed shot drunk dove bound evening wedding building rent lay cleft clove stove born".split(
    " ",
  ),
);

const PLURAL_ENDINGS: readonly [RegExp, string][] = [
  [/(?<=..)ies$/, "y"],
  [/(?<=ss|x|ch|sh)es$/, ""],
  [/s$/, ""],
  [/(?<=[szo])es$/, ""],
  [/ses$/, "sis"],
];

export function singular(word: string): string {
  if (NOT_PLURALS.has(word)) return word;
  const irregular = irregularSingular(word);
  if (irregular) return irregular;
  if (word.length < 4 || !word.endsWith("s") || /(?:ss|us|is)$/.test(word)) return word;
  const guesses = PLURAL_ENDINGS.filter(([ending]) => ending.test(word)).map(([ending, replacement]) =>
    word.replace(ending, replacement),
  );
  const listed = guesses.find(isNoun) ?? guesses.find(isVerb);
  if (listed) return listed;
  // Most medical words are in no lexicon. A short unlisted one is likely an acronym in lower case.
  if (word.length < 5 || isListed(word)) return word;
  return word.endsWith("oses") ? word.replace(/es$/, "is") : guesses[0];
}

export function infinitive(word: string): string {
  if (NOT_VERB_FORMS.has(word)) return word;
  const irregular = irregularInfinitive(word);
  if (irregular) return irregular;
  const stem = word.replace(/(?<=..)(?:ed|ing)$/, "");
  if (stem === word || isVerb(word)) return word;
  // "hoped" is from "hope": "hop" would have doubled its consonant.
  const wouldDouble = /(?:^|[^aeiou])[aeiou][^aeiouwxy]$/.test(stem);
  const guesses = wouldDouble ? [`${stem}e`, stem] : [stem, `${stem}e`];
  return guesses.find(isVerb) ?? word;
}
