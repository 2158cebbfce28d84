/** A model's documents as the codes that matching works on. */

import { MedsemError } from "../../errors.js";
import { cached } from "../../model/cache.js";
import type { Model } from "../../model/model.js";
import type { Corpus } from "../../model/stored/corpus.js";
import { TOKEN_FLAG_BITS } from "../../model/stored/segment.js";
import { intersect } from "../../numeric/sparse.js";
import { PAUSE, SENTENCE_START } from "../../text/boundaries.js";
import { formatCount } from "../../wording.js";
import { CODE_FLAG_BITS, NEGATION_NUMBER } from "../match/patterns.js";
import { NEGATION, NEGATORS, wordsOfKey } from "../pattern.js";

/** Building a space holds about ten bytes for each token. */
const MOST_TOKENS = 100_000_000;
/** Their numbers fit 16 bits. */
const MOST_COMMON_WORDS = 20_000;

/** One document. */
export interface Passage {
  document: number;
  segment: number;
  codes: Uint32Array;
  /** The segment's own tokens, which give the written forms. */
  tokens: Uint32Array;
}

interface Numbering {
  /** The vocabulary's id of each word number. */
  ids: Uint32Array;
  occurrences: Float64Array;
  /** The words that are not rare, which have the lowest numbers. */
  common: string[];
}

/** Words are numbered by falling frequency, after one number for all the negators. */
export class CodedCorpus {
  readonly model: Model;
  readonly documents: Corpus;
  readonly occurrences: Float64Array;
  /** The normalised words that are not rare, by number. Candidates and contexts are made of these alone. */
  readonly common: readonly string[];
  readonly #ids: Uint32Array;
  readonly #numbers: Uint32Array;
  readonly #numbersOfForms: Uint32Array[] = [];

  private constructor(model: Model, documents: Corpus, { ids, occurrences, common }: Numbering) {
    this.model = model;
    this.documents = documents;
    this.occurrences = occurrences;
    this.common = common;
    this.#ids = ids;
    this.#numbers = new Uint32Array(model.words.size).fill(NEGATION_NUMBER);
    for (let number = 1; number < ids.length; number++) this.#numbers[ids[number]] = number;
  }

  static async open(model: Model): Promise<CodedCorpus> {
    const documents = model.localCorpus("Pattern induction");
    if (model.manifest.tokens > MOST_TOKENS) {
      const limit = `Patterns are induced from up to ${formatCount(MOST_TOKENS)} tokens`;
      const message = `${limit}, and the model has ${formatCount(model.manifest.tokens)}. Index a sample of the documents.`;
      throw new MedsemError("over-limit", message, { file: model.folder });
    }
    return new CodedCorpus(model, documents, await cached(model, "pattern-words", () => numberWords(model)));
  }

  /** The number of a pattern's word, or -1 if the corpus lacks it. */
  numberOf(word: string): number {
    if (word === NEGATION) return NEGATION_NUMBER;
    const id = this.model.words.keys.indexOf(word);
    return id < 0 ? -1 : this.#numbers[id];
  }

  /** The numbers of a pattern's words, rising; none if the corpus lacks one. */
  numbersOf(key: string): number[] | undefined {
    const numbers = wordsOfKey(key).map((word) => this.numberOf(word));
    return numbers.includes(-1) ? undefined : numbers.sort((a, b) => a - b);
  }

  wordOf(number: number): string {
    return this.common[number] ?? this.model.words.keys.at(this.#ids[number]);
  }

  keyOf(numbers: readonly number[]): string {
    return numbers.map((number) => this.wordOf(number)).join(" ");
  }

  /** A word's commonest written form. */
  nameOf(number: number): string {
    return number === NEGATION_NUMBER ? NEGATION : this.model.words.names.at(this.#ids[number]);
  }

  writtenForm({ segment, tokens }: Passage, at: number): string {
    return this.documents.segments[segment].forms.at(tokens[at] >>> TOKEN_FLAG_BITS);
  }

  /** The documents that hold all of these words, leaving a negation aside. */
  holding(numbers: readonly number[]): Uint32Array {
    return numbers
      .filter((number) => number !== NEGATION_NUMBER)
      .map((number) => this.documents.holding(this.model.words.unit(this.#ids[number])))
      .reduce(intersect);
  }

  /** These documents, or else all. */
  *passages(documents?: ArrayLike<number>): Generator<Passage> {
    for (let at = 0; at < (documents?.length ?? this.documents.size); at++)
      yield this.passage(documents ? documents[at] : at);
  }

  passage(document: number): Passage {
    const [segment, place] = this.documents.locate(document);
    const stored = this.documents.segments[segment];
    const tokens = stored.tokens.range(stored.tokenOffsets.at(place), stored.tokenOffsets.at(place + 1));
    this.#numbersOfForms[segment] ??= this.documents.wordsOfForms(segment).map((id) => this.#numbers[id]);
    const numbers = this.#numbersOfForms[segment];
    const codes = new Uint32Array(tokens.length);
    for (let at = 0; at < tokens.length; at++) {
      const flags = tokens[at] & (SENTENCE_START | PAUSE);
      codes[at] = (numbers[tokens[at] >>> TOKEN_FLAG_BITS] << CODE_FLAG_BITS) | flags;
    }
    return { document, segment, codes, tokens };
  }
}

/** How often a word must occur not to be rare: five times, or less in a corpus too small to spare any. */
function leastOccurrences(tokens: number): number {
  return tokens < 50_000 ? 1 : tokens < 500_000 ? 3 : 5;
}

function numberWords({ words, manifest }: Model): Numbering {
  const [keys, counts] = [words.keys.all(), words.occurrences.all()];
  const others = [...keys.keys()].filter((id) => !NEGATORS.has(keys[id]));
  const ids = Uint32Array.from([0, ...others.sort((a, b) => counts[b] - counts[a] || a - b)]);
  const occurrences = Float64Array.from(ids, (id) => counts[id]);
  occurrences[NEGATION_NUMBER] = keys.reduce((sum, key, id) => sum + (NEGATORS.has(key) ? counts[id] : 0), 0);
  const least = leastOccurrences(manifest.tokens);
  const common = others.filter((id) => counts[id] >= least).slice(0, MOST_COMMON_WORDS);
  return { ids, occurrences, common: [NEGATION, ...common.map((id) => keys[id])] };
}
