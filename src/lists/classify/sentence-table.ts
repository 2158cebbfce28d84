/** Sentences in the compact form that classifiers read. Training and matching both build it, so they see the same. */

import { IntList } from "../../numeric/int-list.js";
import { hashText, mix32 } from "../../numeric/random.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import { wordSet } from "../../text/context/passage.js";
import type { Tokeniser } from "../../text/tokeniser.js";
import type { WordForm } from "../../text/word-form.js";
import type { List } from "../entry.js";
import { isPast } from "../grammar/tags.js";
import type { NoteReading, Place } from "../match/finder.js";
import { NEGATION, patternWord } from "../pattern.js";

/** What a sentence's form shows, as bits. */
export const Sign = { writer: 1, reader: 2, supposing: 4, negation: 8, past: 16, question: 32 } as const;

const SIGN_WORDS: readonly [sign: number, words: ReadonlySet<string>][] = [
  [Sign.writer, wordSet("i me my im ive we our 我 我们")],
  [Sign.reader, wordSet("you your youre 你 您")],
  [Sign.supposing, wordSet("if will would could want might 如果 要是")],
  [Sign.negation, wordSet(NEGATION)],
];

/** What a pattern's match says of its sentence. Of several, the highest stands. */
export const Hit = { none: 0, negated: 1, doubted: 2, counts: 3 } as const;

/** Plain data. Each array has a cell for each sentence, unless it says otherwise. */
export interface SentenceTable {
  /** The distinct known words of all sentences, end to end, and where each sentence's start. */
  words: Uint16Array;
  offsets: Uint32Array;
  /** Sentences of one note have the same number here. */
  notes: Uint32Array;
  documents: Uint32Array;
  /** From its first token to its last, in UTF-16 units of the document's text. */
  starts: Uint32Array;
  ends: Uint32Array;
  signs: Uint32Array;
  /** Two cells for each sentence: a hash of its normalised words. */
  hashes: Uint32Array;
  /** Three cells for each match of a pattern: its sentence, its entry in the list, and its `Hit`. */
  hits: Uint32Array;
}

/** Equal for sentences with the same words. */
export function sentenceHash({ hashes }: SentenceTable, sentence: number): number {
  return hashes[2 * sentence] * 2 ** 21 + (hashes[2 * sentence + 1] >>> 11);
}

export function hitOf({ reading, entry }: Place, { accepted, countOthers }: List): number {
  const context = reading?.context ?? "affirmed";
  if (context === "affirmed" || (context === "other" && countOthers.includes(accepted[entry].category)))
    return Hit.counts;
  return context === "negated" ? Hit.negated : Hit.doubted;
}

interface FormFacts {
  /** -1 for a word that the vocabulary lacks. */
  word: number;
  signs: number;
  hash: number;
}

export class SentenceTableBuilder {
  readonly #list: List;
  readonly #numbers: ReadonlyMap<string, number>;
  readonly #facts = new WeakMap<Tokeniser, FormFacts[]>();
  /** For each word, the last sentence that had it, counted over the builder's life. */
  readonly #lastSeen: Float64Array;
  #sentencesSeen: number = 0;
  #notesSeen: number = 0;
  readonly #columns: Record<keyof SentenceTable, IntList> = {
    words: new IntList(),
    offsets: new IntList(),
    notes: new IntList(),
    documents: new IntList(),
    starts: new IntList(),
    ends: new IntList(),
    signs: new IntList(),
    hashes: new IntList(),
    hits: new IntList(),
  };

  constructor(list: List, vocabulary: readonly string[]) {
    this.#list = list;
    this.#numbers = new Map(vocabulary.map((word, number) => [word, number]));
    this.#lastSeen = new Float64Array(vocabulary.length);
  }

  /** The position in the vocabulary of a form's word. */
  numberOf(form: WordForm): number | undefined {
    return this.#numbers.get(patternWord(form.word));
  }

  /** Adds a note that starts at `start` in a document, with its matches by rising first token. */
  add(
    { text, tokens }: NoteReading,
    places: readonly Place[],
    document: number = 0,
    start: number = 0,
  ): void {
    const columns = this.#columns;
    this.#notesSeen++;
    let place = 0;
    for (let first = 0, end = 1; first < tokens.count; first = end++) {
      while (end < tokens.count && !(tokens.flags[end] & SENTENCE_START)) end++;
      for (; place < places.length && places[place].tokens[0] < end; place++)
        for (const cell of [columns.starts.length, places[place].entry, hitOf(places[place], this.#list)])
          columns.hits.push(cell);
      columns.offsets.push(columns.words.length);
      columns.notes.push(this.#notesSeen);
      columns.documents.push(document);
      columns.starts.push(start + tokens.starts[first]);
      columns.ends.push(start + tokens.ends[end - 1]);
      const isQuestion = /[?？]/.test(text[tokens.ends[end - 1]] ?? "");
      columns.signs.push(this.#addWords(tokens, first, end) | (isQuestion ? Sign.question : 0));
    }
  }

  /** The sentences added since the last call. */
  take(): SentenceTable {
    const { words, offsets, notes, documents, starts, ends, signs, hashes, hits } = this.#columns;
    const taken = (column: IntList): Uint32Array => column.view().slice();
    offsets.push(words.length);
    const table = {
      words: new Uint16Array(words.view()),
      offsets: taken(offsets),
      notes: taken(notes),
      documents: taken(documents),
      starts: taken(starts),
      ends: taken(ends),
      signs: taken(signs),
      hashes: taken(hashes),
      hits: taken(hits),
    };
    for (const column of Object.values(this.#columns)) column.length = 0;
    return table;
  }

  /** Returns the signs of the words. */
  #addWords(tokens: Tokeniser, first: number, end: number): number {
    if (!this.#facts.has(tokens)) this.#facts.set(tokens, []);
    const known = this.#facts.get(tokens) as FormFacts[];
    while (known.length < tokens.forms.length) known.push(this.#factsOf(tokens.forms[known.length]));
    const sentence = ++this.#sentencesSeen;
    let [signs, hash, otherHash] = [0, 0, 0];
    for (let at = first; at < end; at++) {
      const facts = known[tokens.formIds[at]];
      signs |= facts.signs;
      hash = mix32(hash ^ facts.hash);
      otherHash = mix32(otherHash + facts.hash + 1);
      if (facts.word < 0 || this.#lastSeen[facts.word] === sentence) continue;
      this.#lastSeen[facts.word] = sentence;
      this.#columns.words.push(facts.word);
    }
    this.#columns.hashes.push(hash);
    this.#columns.hashes.push(otherHash);
    return signs;
  }

  #factsOf(form: WordForm): FormFacts {
    const word = patternWord(form.word);
    const signs = SIGN_WORDS.reduce(
      (all, [sign, words]) => (words.has(word) ? all | sign : all),
      isPast(form) ? Sign.past : 0,
    );
    return { word: this.numberOf(form) ?? -1, signs, hash: hashText(form.noun) };
  }
}
