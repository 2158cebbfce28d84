/** Sets each word of a phrase beside the likest word of a term, and the other way round. */

import { listed, quoted } from "../wording.js";
import type { PhraseWord } from "./like-words.js";
import { type TermIndex, weightOfWord, wordsOfTerm } from "./term-index.js";

/** How well a word of the dictionary stands in for the phrase's word at a position, from 0 to 1. */
export type Strength = (position: number, word: number) => number;

export interface Alignment {
  /** For each word of the phrase, and of the term, the strength of its best partner. */
  ofPhrase: number[];
  ofTerm: number[];
  /** The share of each side's weight that the other accounts for. */
  phraseShare: number;
  termShare: number;
  /** The harmonic mean of the two. */
  both: number;
}

export function align(
  index: TermIndex,
  phrase: readonly PhraseWord[],
  term: number,
  strength: Strength,
): Alignment {
  const ofPhrase = phrase.map(() => 0);
  const ofTerm: number[] = [];
  let [matched, total] = [0, 0];
  for (const word of wordsOfTerm(index, term)) {
    let best = 0;
    for (let position = 0; position < phrase.length; position++) {
      const found = strength(position, word);
      best = Math.max(best, found);
      ofPhrase[position] = Math.max(ofPhrase[position], found);
    }
    const weight = weightOfWord(index, word);
    ofTerm.push(best);
    matched += best * weight;
    total += weight;
  }
  const [phraseShare, termShare] = [shareOf(phrase, ofPhrase), matched / total];
  return {
    ofPhrase,
    ofTerm,
    phraseShare,
    termShare,
    both: (2 * phraseShare * termShare) / (phraseShare + termShare || 1),
  };
}

export function shareOf(phrase: readonly PhraseWord[], strengths: readonly number[]): number {
  let [matched, total] = [0, 0];
  for (const [position, { weight }] of phrase.entries()) {
    matched += weight * strengths[position];
    total += weight;
  }
  return matched / total;
}

const SHOWN_STRENGTH = 0.45;

/** What a phrase and a term share and what they do not, in words for a user. */
export function describeAlignment(
  index: TermIndex,
  phrase: readonly PhraseWord[],
  term: number,
): { shared: string[]; unshared: string[] } {
  const words = Array.from(wordsOfTerm(index, term));
  const [same, alike, unmatched]: string[][] = [[], [], []];
  const used = new Set<number>();
  for (const { text, like } of phrase) {
    const [best] = words.toSorted((a, b) => (like.get(b)?.strength ?? 0) - (like.get(a)?.strength ?? 0));
    const likeness = like.get(best);
    if (!likeness || likeness.strength < SHOWN_STRENGTH) {
      unmatched.push(quoted(text));
      continue;
    }
    used.add(best);
    const other = quoted(index.words[best]);
    if (likeness.by === "word") same.push(quoted(text));
    else
      alike.push(
        likeness.by === "swap"
          ? `the dictionary uses ${quoted(text)} for ${other}`
          : `${quoted(text)} is spelt like ${other}`,
      );
  }
  const added = words.filter((word) => !used.has(word)).map((word) => quoted(index.words[word]));
  const shared = [...(same.length > 0 ? [`shares ${listed(same, "and")}`] : []), ...alike];
  const unshared = [
    ...(unmatched.length > 0 ? [`lacks ${listed(unmatched, "and")}`] : []),
    ...(added.length > 0 ? [`adds ${listed(added, "and")}`] : []),
  ];
  return { shared, unshared };
}
