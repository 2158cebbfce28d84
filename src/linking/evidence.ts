/** Finds the concepts that a phrase may name, and measures the evidence for each. */

import { BoundedCache } from "../bounded-cache.js";
import type { Model } from "../model/model.js";
import { dot } from "../numeric/dense.js";
import { topPositions } from "../numeric/order.js";
import { contrastOf } from "../synonyms/contrast.js";
import { Analyser } from "../text/analyser.js";
import type { Dictionary } from "../text/concepts/dictionary.js";
import { isNumber } from "../text/concepts/pieces.js";
import { Tokeniser } from "../text/tokeniser.js";
import { type Alignment, align, type Strength, shareOf } from "./alignment.js";
import { CorpusUsage, REMEMBERED, type Usage } from "./corpus.js";
import { LikeWords, type PhraseWord } from "./like-words.js";
import { Shortlist } from "./shortlist.js";
import { comparedWords, type TermIndex, weightOfWord, wordsOfTerm } from "./term-index.js";
import type { Feature } from "./weights.js";

export interface Candidate {
  concept: number;
  /** The concept's term that is most like the phrase, by its number in the index. */
  term: number;
  features: Record<Feature, number>;
}

/** A phrase, with what is worked out once for all its candidates. */
interface Phrase {
  words: PhraseWord[];
  usage: Usage;
  /** The concepts that the term finder sees in it. */
  mentioned: Set<number>;
  byWording: Strength;
  /** The same, or by how alike the corpus uses the two words. */
  byUse: Strength;
}

/** A concept's terms, each compared with the phrase by its letters and its words. */
interface Worded {
  concept: number;
  terms: number[];
  letters: number[];
  worded: Alignment[];
}

const MOST_BY_WORDING = 25;
/** Of a concept's terms, so many are compared besides those that were shortlisted. */
const FIRST_TERMS = 3;
/** Two words' cosine counts from here up. */
const LEAST_COSINE = 0.25;
const MATCHED = 0.8;

export class EvidenceFinder {
  readonly index: TermIndex;
  readonly analyser: Analyser;
  readonly #corpus: CorpusUsage;
  readonly #likeWords: LikeWords;
  readonly #shortlist: Shortlist;
  readonly #named = new BoundedCache<string, number>(REMEMBERED);

  constructor(model: Model, dictionary: Dictionary, index: TermIndex) {
    this.index = index;
    this.analyser = new Analyser(dictionary, new Tokeniser(model.analyser.tokens.language));
    this.#corpus = new CorpusUsage(model);
    this.#likeWords = new LikeWords(index);
    this.#shortlist = new Shortlist(index);
  }

  wordsOf(text: string): PhraseWord[] {
    return comparedWords(this.analyser.tokens, text).map((word) => this.#likeWords.of(word));
  }

  documentsOf(concept: number): number {
    return this.#corpus.ofConcept(this.analyser.dictionary, concept).documents;
  }

  candidates(text: string): Candidate[] {
    const { termConcepts, conceptOffsets } = this.index;
    const phrase = this.#read(text);
    if (phrase.words.length === 0) return [];
    const termsOfConcepts = new Map<number, Set<number>>();
    const consider = (concept: number): Set<number> => {
      const [first, end] = conceptOffsets.subarray(concept, concept + 2);
      const terms =
        termsOfConcepts.get(concept) ??
        new Set(Array.from({ length: Math.min(FIRST_TERMS, end - first) }, (_, at) => first + at));
      if (terms.size > 0) termsOfConcepts.set(concept, terms);
      return terms;
    };
    for (const term of this.#shortlist.termsLike(phrase.words)) consider(termConcepts[term]).add(term);
    const kept = new Set(phrase.mentioned);
    for (const name of this.#corpus.neighbours(phrase.usage)) {
      const concept = this.#conceptNamed(name);
      if (concept >= 0) kept.add(concept);
    }
    for (const concept of kept) consider(concept);
    // Vectors are slow to fetch, so the concepts are first thinned by their wording.
    const all = [...termsOfConcepts].map(([concept, found]): Worded => {
      const terms = [...found];
      const letters = terms.map((term) => this.#shortlist.letterCosines[term]);
      return {
        concept,
        terms,
        letters,
        worded: terms.map((term) => align(this.index, phrase.words, term, phrase.byWording)),
      };
    });
    const likeness = all.map(
      ({ letters, worded }) => Math.max(...letters) + Math.max(...worded.map(({ both }) => both)),
    );
    for (const at of topPositions(likeness, MOST_BY_WORDING)) kept.add(all[at].concept);
    return all
      .filter(({ concept }) => kept.has(concept))
      .map((candidate) => this.#measure(phrase, candidate));
  }

  #conceptNamed(name: string): number {
    return this.#named.get(name, () => {
      const meaning = this.analyser.lookUp(name);
      return meaning && !meaning.caseDiffers ? meaning.concept : -1;
    });
  }

  #read(text: string): Phrase {
    const words = this.wordsOf(text);
    const mentioned = new Set<number>();
    this.analyser.split({ text });
    this.analyser.findMentions({ text }, (_first, _length, concept) => mentioned.add(concept as number));
    const vectors = words.map((word) => this.#corpus.ofWord(word.text).vector);
    const known = words.map(() => new Map<number, number>());
    const byWording: Strength = (position, word) => words[position].like.get(word)?.strength ?? 0;
    const byUse: Strength = (position, word) => {
      let strength = known[position].get(word);
      if (strength === undefined) {
        const cosine = cosineOf(vectors[position], this.#corpus.ofWord(this.index.words[word]).vector);
        strength = Math.max(byWording(position, word), (0.9 * (cosine - LEAST_COSINE)) / (1 - LEAST_COSINE));
        known[position].set(word, strength);
      }
      return strength;
    };
    return { words, usage: this.#corpus.of(this.#respelt(text, words)), mentioned, byWording, byUse };
  }

  /** A misspelt word has no vector, and would leave "heart attak" with that of "heart". */
  #respelt(text: string, words: readonly PhraseWord[]): string {
    return words.reduce((sofar, { text: word, slipOf }) => {
      if (slipOf === undefined || this.#corpus.ofWord(word).vector) return sofar;
      return sofar.toLowerCase().replace(word, () => slipOf);
    }, text);
  }

  #measure(phrase: Phrase, { concept, terms, letters, worded }: Worded): Candidate {
    const { index } = this;
    const { words } = phrase;
    const used = terms.map((term) => align(index, words, term, phrase.byUse));
    const likeness = terms.map((_, at) => worded[at].both + used[at].both + 0.3 * letters[at]);
    const at = likeness.indexOf(Math.max(...likeness));
    const [term, best] = [terms[at], worded[at]];
    const termWords = Array.from(wordsOfTerm(index, term), (word) => index.words[word]);
    const phraseWords = words.map(({ text }) => text);
    const contrast = contrastOf(phraseWords, termWords);
    const { dictionary } = this.analyser;
    const name = this.#corpus.ofConcept(dictionary, concept);
    const heaviest = weightOfWord(index, -1);
    const ofAnyTerm = (alignments: readonly Alignment[]): number =>
      shareOf(
        words,
        words.map((_, position) => Math.max(...alignments.map(({ ofPhrase }) => ofPhrase[position]))),
      );
    const features: Record<Feature, number> = {
      letters: Math.max(...letters),
      phraseShare: best.phraseShare,
      termShare: best.termShare,
      bothShares: best.phraseShare * best.termShare,
      phraseShareByUse: used[at].phraseShare,
      termShareByUse: used[at].termShare,
      phraseShareOfAnyTerm: ofAnyTerm(worded),
      phraseShareOfAnyTermByUse: ofAnyTerm(used),
      nameShare: used[0].termShare,
      wholeTerm: Number(worded.some(({ ofTerm }) => Math.min(...ofTerm) >= MATCHED)),
      wholePhrase: Number(Math.min(...best.ofPhrase) >= MATCHED),
      mentioned: Number(phrase.mentioned.has(concept)),
      lastWord: used[at].ofPhrase[words.length - 1],
      firstWord: used[at].ofPhrase[0],
      addedWeight:
        Math.max(
          ...Array.from(
            wordsOfTerm(index, term),
            (word, position) => (1 - used[at].ofTerm[position]) * weightOfWord(index, word),
          ),
        ) / heaviest,
      addedNumber: Number(
        termWords.some((word, position) => isNumber(word) && best.ofTerm[position] < MATCHED),
      ),
      matchedWords: Math.log1p(best.ofTerm.reduce((sum, strength) => sum + strength, 0)),
      opposite: Number(contrast === "opposite"),
      sibling: Number(contrast === "sibling"),
      cosine: cosineOf(phrase.usage.vector, name.vector),
      sameConcept: Number(name.concept !== undefined && name.concept === phrase.usage.concept),
      documents: Math.log1p(name.documents) / 5,
      synonyms: Math.log(index.conceptOffsets[concept + 1] - index.conceptOffsets[concept]) / 3,
    };
    return { concept, term, features };
  }
}

function cosineOf(a: Float32Array | undefined, b: Float32Array | undefined): number {
  return a && b ? dot(a, b) : 0;
}
