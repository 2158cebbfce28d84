/** Tells the phrases that are only a term in its sentence, or a piece of it, and so no other name for it. */

import { wordSet } from "../text/context/passage.js";
import { commonTags } from "../text/lexicon.js";
import { meaningful, type Phrase, type PhraseTable } from "./phrase-table.js";

/** These say how much, when or how surely, and make no narrower kind. */
export const MERE_QUALIFIERS: ReadonlySet<string> =
  wordSet(`mild moderate severe significant slight marked previous
  prior recent past old new known possible probable occasional multiple frequent large small massive current increase
  worsen deny post status stage`);

/** A piece of a term that is in at most this many times its documents hardly occurs outside it. */
const FRAGMENT_RATIO = 1.25;

/** "history of asthma", "denies asthma" and "severe asthma" for "asthma", and "shortness" for "shortness of breath". */
export function isSameWording({ data }: PhraseTable, name: Phrase, candidate: Phrase): boolean {
  if (startOf(candidate.words, name.words) >= 0)
    return data.documents[candidate.number] <= FRAGMENT_RATIO * data.documents[name.number];
  const start = startOf(name.words, candidate.words);
  if (start <= 0) return false;
  const before = candidate.words.slice(0, start);
  const [tag = ""] = commonTags(candidate.text.split(" ")[0].toLowerCase());
  return meaningful(before).length < start || MERE_QUALIFIERS.has(before[0]) || /^(?:VB[DPZ]?|RB)$/.test(tag);
}

/** Where some words stand in a row among others, or -1. */
function startOf(part: readonly string[], whole: readonly string[]): number {
  return whole.findIndex((_, start) => part.every((word, at) => whole[start + at] === word));
}
