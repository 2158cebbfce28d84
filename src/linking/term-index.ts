/** A dictionary's terms by their words and their letters, for finding those that are like a phrase. */

import { stemOf } from "../measures/vectors/stems.js";
import { IntList } from "../numeric/int-list.js";
import { type InvertedIndex, invertedIndex } from "../numeric/inverted-index.js";
import { groupPositions } from "../numeric/sparse.js";
import { countHabits, type HabitCounts, type NamedConcept } from "../synonyms/habits.js";
import { trigramsOf } from "../synonyms/spelling.js";
import type { Dictionary } from "../text/concepts/dictionary.js";
import { isNumber, piecesOf } from "../text/concepts/pieces.js";
import { uninverted } from "../text/concepts/variants.js";
import { Tokeniser } from "../text/tokeniser.js";

/** Plain data, so that it can be cached. A term here is a set of words that no other term of its concept has. */
export interface TermIndex {
  /** Normalised. */
  words: string[];
  /** A term's words are `termWords` from its offset to the next. The terms of a concept are adjacent, its name first. */
  termOffsets: Uint32Array;
  termWords: Uint32Array;
  termConcepts: Uint32Array;
  /** Each term's position among its concept's synonyms. */
  synonymNumbers: Uint32Array;
  /** The first term of each concept, and then the number of terms. */
  conceptOffsets: Uint32Array;
  /** A word's terms are `wordTerms` from its offset to the next. */
  wordOffsets: Uint32Array;
  wordTerms: Uint32Array;
  /** The number of concepts that have each word. */
  wordConcepts: Uint32Array;
  childCounts: Uint32Array;
  termTrigrams: InvertedIndex;
  wordTrigrams: InvertedIndex;
  habits: HabitCounts;
}

const MOST_WORDS = 32;
/** Counting swaps takes time with the square of a concept's names. */
const MOST_NAMES_FOR_SWAPS = 12;
const MEANINGFUL = /^(?:not?|non|without|cannot|down|out|off|up|over|less|more|too|sin)$/;

/** The words that a text is compared by, each once: no grammar, and numerals as digits. */
export function comparedWords(tokens: Tokeniser, text: string): string[] {
  tokens.tokenise(text);
  const words = new Set<string>();
  for (let token = 0; token < tokens.count && words.size < MOST_WORDS; token++) {
    const { word, noun, content, acronym, text: written } = tokens.formAt(token);
    const isLabel =
      /^[b-hj-z\d]$|^\d/.test(word) || (token > 0 && /^[AI]$/.test(written) && token + 1 === tokens.count);
    const [piece, ...more] = piecesOf(word);
    if (content || (acronym && tokens.count === 1) || isLabel || MEANINGFUL.test(word))
      words.add(more.length === 0 && isNumber(piece) ? piece : noun);
  }
  return [...words];
}

export function indexTerms(dictionary: Dictionary, language?: string): TermIndex {
  const numbers = new Map<string, number>();
  const [termOffsets, termWords, termConcepts, synonymNumbers, conceptOffsets, wordConcepts, owners] =
    Array.from({ length: 7 }, () => new IntList());
  const childCounts = new Uint32Array(dictionary.size);
  let tokens = new Tokeniser(language);
  termOffsets.push(0);
  for (let concept = 0; concept < dictionary.size; concept++) {
    if (tokens.isFull) tokens = new Tokeniser(language);
    conceptOffsets.push(termConcepts.length);
    for (const parent of dictionary.parents(concept)) childCounts[parent]++;
    const synonyms = dictionary.synonyms(concept);
    const [seenTerms, seenWords] = [new Set<string>(), new Set<number>()];
    for (const at of [synonyms.indexOf(dictionary.name(concept)), ...synonyms.keys()]) {
      const words = comparedWords(tokens, uninverted(synonyms[at]));
      if (words.length === 0 || seenTerms.size === seenTerms.add(words.toSorted().join(" ")).size) continue;
      for (const word of words) {
        const number = numbers.get(word) ?? numbers.size;
        if (number === numbers.size) wordConcepts.push(0);
        numbers.set(word, number);
        seenWords.add(number);
        termWords.push(number);
        owners.push(termConcepts.length);
      }
      termOffsets.push(termWords.length);
      termConcepts.push(concept);
      synonymNumbers.push(at);
    }
    for (const number of seenWords) wordConcepts.values[number]++;
  }
  conceptOffsets.push(termConcepts.length);

  const words = [...numbers.keys()];
  const stems = words.map(stemOf);
  const trigrams = words.map((word) => trigramsOf([word]));
  const wordsOf = (term: number): number[] =>
    Array.from(termWords.values.subarray(termOffsets.values[term], termOffsets.values[term + 1]));
  function* namedConcepts(): Generator<NamedConcept> {
    for (let concept = 0; concept < dictionary.size; concept++) {
      const [first, end] = conceptOffsets.values.subarray(concept, concept + 2);
      const length = Math.min(end - first, MOST_NAMES_FOR_SWAPS);
      if (length > 1)
        yield {
          type: "",
          names: Array.from({ length }, (_, at) => wordsOf(first + at).map((word) => stems[word])),
        };
    }
  }
  const { offsets, positions } = groupPositions(termWords.view(), words.length);
  return {
    words,
    termOffsets: termOffsets.view().slice(),
    termWords: termWords.view().slice(),
    termConcepts: termConcepts.view().slice(),
    synonymNumbers: synonymNumbers.view().slice(),
    conceptOffsets: conceptOffsets.view().slice(),
    wordOffsets: offsets,
    wordTerms: positions.map((at) => owners.values[at]),
    wordConcepts: wordConcepts.view().slice(),
    childCounts,
    termTrigrams: invertedIndex(termConcepts.length, (term) =>
      wordsOf(term).flatMap((word) => trigrams[word]),
    ),
    wordTrigrams: invertedIndex(words.length, (word) => trigrams[word]),
    habits: countHabits(namedConcepts()),
  };
}

export function wordsOfTerm({ termOffsets, termWords }: TermIndex, term: number): Uint32Array {
  return termWords.subarray(termOffsets[term], termOffsets[term + 1]);
}

/** A word's weight, which is higher the fewer concepts have it. An unknown word, as -1, weighs as one of middling rarity. */
export function weightOfWord({ wordConcepts, childCounts }: TermIndex, word: number): number {
  return Math.log(1 + childCounts.length / (word < 0 ? 1 + childCounts.length / 500 : wordConcepts[word]));
}
