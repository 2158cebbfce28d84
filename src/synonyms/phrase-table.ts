/** The corpus's phrases, ready to be looked up and compared. */

import { stemOf } from "../measures/vectors/stems.js";
import type { Model } from "../model/model.js";
import { VectorScanner, vectorAt } from "../numeric/byte-vectors.js";
import { addScaled, normalise } from "../numeric/dense.js";
import { probe } from "../numeric/key-table.js";
import { isFunctionWord } from "../text/function-words.js";
import { idfOf, listAt, type PhraseData, sequenceKey } from "./phrase-data.js";
import { wordOf } from "./phrases.js";
import { lettersOf } from "./spelling.js";

/** A word of a term, other than a function word. */
export interface Word {
  text: string;
  stem: string;
  /** Its number as a phrase, or -1 if it is too rare to have one. */
  phrase: number;
  idf: number;
}

/** Any text as a term. */
export interface Phrase {
  /** Its number in the table, or -1. */
  number: number;
  text: string;
  /** Normalised, with the function words. */
  words: string[];
  content: Word[];
  letters: string;
}

export class PhraseTable {
  readonly data: PhraseData;
  readonly topics: VectorScanner;
  readonly slots: VectorScanner;
  readonly parts: VectorScanner;
  readonly #model: Model;
  readonly #wordNumbers = new Map<string, number>();
  readonly #phrases = new Map<number, Phrase>();

  constructor(model: Model, data: PhraseData) {
    this.#model = model;
    this.topics = new VectorScanner(data.topics);
    this.slots = new VectorScanner(data.slots);
    this.parts = new VectorScanner(data.parts);
    this.data = { ...data, topics: this.topics, slots: this.slots, parts: this.parts };
    for (let word = 0; word < data.words.length; word++) this.#wordNumbers.set(data.words[word], word);
  }

  get size(): number {
    return this.data.texts.length;
  }

  at(number: number): Phrase {
    let phrase = this.#phrases.get(number);
    if (!phrase) {
      const words = Array.from(listAt(this.data.phraseWords, number), (word) => this.data.words[word]);
      phrase = this.#describe(number, this.data.texts[number], words);
      this.#phrases.set(number, phrase);
    }
    return phrase;
  }

  /** Typed text. "pet" finds "PET" if the table has only that. */
  phraseOf(text: string): Phrase {
    const words = this.wordsOf(text);
    const spellings = [
      words,
      words.map((word) => word.toLowerCase()),
      words.map((word) => word.toUpperCase()),
    ];
    const number = spellings.map((spelling) => this.numberOf(spelling)).find((found) => found >= 0);
    return number === undefined ? this.#describe(-1, text, words) : this.at(number);
  }

  /** Of phrases that differ only in hyphens or verb endings, the first. A dictionary finds them all by one name. */
  distinct(phrases: readonly Phrase[]): Phrase[] {
    const seen = new Set<string>();
    return phrases.filter(({ text }) => {
      const letters = lettersOf(this.#model.analyser.forms(text).map(({ word }) => word));
      return !seen.has(letters) && seen.add(letters);
    });
  }

  wordsOf(text: string): string[] {
    return this.#model.analyser.forms(text).map(wordOf);
  }

  /** All but the function words. A later "a" or "i" is a letter, as in "hepatitis A". */
  meaningful(words: readonly string[]): string[] {
    const { language } = this.#model.analyser.tokens;
    return words.filter((word, at) => !isFunctionWord(word, language) || (at > 0 && /^[ai]$/.test(word)));
  }

  numberOf(words: readonly string[]): number {
    const numbers = words.map((word) => this.#wordNumbers.get(word) ?? -1);
    return numbers.includes(-1) ? -1 : probe(this.data.numbers, ...sequenceKey(numbers, 0, words.length)) - 1;
  }

  /** A phrase outside the table takes its topic from all its words, and its slots from the last. */
  vectorsOf({ number, content }: Phrase): Record<"topic" | "slots" | "parts", Float32Array> {
    if (number >= 0) {
      const [topic, slots, parts] = [this.topics, this.slots, this.parts].map((rows) =>
        vectorAt(rows, number),
      );
      return { topic, slots, parts };
    }
    const known = content.filter(({ phrase }) => phrase >= 0);
    const parts = new Float32Array(this.topics.width);
    for (const { idf, phrase } of known) addScaled(parts, idf, vectorAt(this.topics, phrase));
    const slots = known.length > 0 ? vectorAt(this.slots, known[known.length - 1].phrase) : parts;
    return { topic: normalise(parts), slots, parts };
  }

  #describe(number: number, text: string, words: string[]): Phrase {
    const content = this.meaningful(words).map((word): Word => {
      const phrase = this.numberOf([word]);
      const idf = idfOf(
        this.data,
        phrase < 0 ? this.#documentsOfUnlisted(word) : this.data.documents[phrase],
      );
      return { text: word, stem: stemOf(word), phrase, idf };
    });
    return { number, text, words, content, letters: lettersOf(words) };
  }

  /** Numbers and single letters are common, though they are no phrases. */
  #documentsOfUnlisted(word: string): number {
    return /^(?:[\d.,]+|.)$/.test(word) ? this.data.sampleSize / 20 : 0;
  }
}
