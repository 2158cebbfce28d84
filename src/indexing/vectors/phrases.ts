/** Finds the corpus's own frequent phrases, so that neighbours are not limited to what a dictionary lists. */

import { defaultMinDocuments } from "../../measures/shortlist.js";
import { namesConcept } from "../../measures/vectors/fragments.js";
import { unitKey } from "../../model/counts.js";
import type { Manifest } from "../../model/manifest.js";
import { Model } from "../../model/model.js";
import type { Corpus } from "../../model/stored/corpus.js";
import { IntList } from "../../numeric/int-list.js";
import { KeyTable } from "../../numeric/key-table.js";
import { compareText } from "../../numeric/order.js";
import { PAUSE } from "../../text/boundaries.js";
import type { SharedTerms } from "../../text/concepts/dictionary.js";
import { commonTags, isListed, isNoun } from "../../text/lexicon.js";
import { TokenSample } from "./token-sample.js";

export interface Phrase {
  key: string;
  words: number[];
  name: string;
}

const MOST_WORDS = 4;
const MOST_PHRASES = 30_000;
const SAMPLED_TOKENS = 6_000_000;
/** How many times likelier than chance a phrase's next word must be. */
const LEAST_LIFT = { content: 8, link: 2 };
/** A word or phrase that is this often inside one longer phrase is only a piece of it. */
const BOUND_SHARE = 0.7;
/** How many occurrences decide how a phrase is written. */
const VOTES = 5;

const UNUSABLE = 0;
const CONTENT = 1;
/** May stand inside a phrase: "of", a letter, a digit. */
const LINK = 2;

/** A model that need not be committed. */
export interface MiningJob {
  folder: string;
  manifest: Manifest;
  terms: SharedTerms;
}

export interface MinedPhrases {
  phrases: Phrase[];
  /** The words that hardly occur outside one phrase, as "pectoris". */
  boundWords: Set<number>;
}

export async function minePhrases({ folder, manifest, terms }: MiningJob): Promise<MinedPhrases> {
  await using model = new Model(folder, manifest);
  model.dictionary.using(terms);
  return mine(model, model.localCorpus(), defaultMinDocuments(model));
}

function mine(model: Model, corpus: Corpus, leastDocuments: number): MinedPhrases {
  const share = Math.min(1, SAMPLED_TOKENS / model.manifest.tokens);
  const sample = new TokenSample(corpus, share);
  const keys = model.words.keys.all();
  // There are many more possible phrases than words, so they must be commoner than words.
  const least = Math.max(2, Math.ceil(leastDocuments * (leastDocuments - 1) * Math.max(share, 0.2)));
  const runs = new Runs(sample, wordKinds(model, keys, leastDocuments), least);
  // One word past the longest, to tell whole phrases from pieces of boilerplate.
  while (runs.length <= MOST_WORDS) runs.extend();

  const isBound = (run: Run): boolean => run.inside >= BOUND_SHARE * run.count;
  const endsWell = (word: number): boolean =>
    model.words.content.at(word) === 1 || /^[b-hj-z]$/.test(keys[word]);
  const phrases = runs.frequent
    .filter(
      (run) =>
        run.words.length > 1 &&
        run.words.length <= MOST_WORDS &&
        !isBound(run) &&
        endsWell(run.words[run.words.length - 1]),
    )
    .map((run) => ({
      run,
      key: unitKey(
        "words",
        run.words.map((word) => keys[word]),
      ),
    }))
    .sort((a, b) => b.run.documents - a.run.documents || compareText(a.key, b.key))
    .slice(0, MOST_PHRASES)
    .map(
      ({ run, key }): Phrase => ({
        key,
        words: run.words,
        name: commonest(
          run.places.map(([document, position]) => sample.written(document, position, run.words.length)),
        ),
      }),
    )
    .filter(({ name }) => readsAsTerm(name) && !namesConcept(model, name))
    .sort((a, b) => compareText(a.key, b.key));
  const bound = runs.frequent.filter((run) => run.words.length === 1 && isBound(run));
  return { phrases, boundWords: new Set(bound.map(({ words }) => words[0])) };
}

function wordKinds({ words, concepts }: Model, keys: readonly string[], leastDocuments: number): Uint8Array {
  const [content, documents] = [words.content.all(), words.documents.all()];
  // Documents of concept ids have no phrases.
  const ids = new Set(concepts.keys.all());
  return content.map((isContent, word) => {
    if (documents[word] < leastDocuments || ids.has(keys[word])) return UNUSABLE;
    return isContent ? CONTENT : /^(?:of|[b-hj-z\d])$/.test(keys[word]) ? LINK : UNUSABLE;
  });
}

/** Ends in a noun, and does not start with a verb, as "denies chest pain" does. An unlisted word is taken for a noun. */
function readsAsTerm(name: string): boolean {
  const tags = name
    .toLowerCase()
    .split(" ")
    .map((word) => commonTags(word)[0] ?? (isListed(word) && !isNoun(word) ? "JJ" : "NN"));
  return !/^(?:VB[GPZ]?|RB)$/.test(tags[0]) && /^(?:NN|VBG)/.test(tags[tags.length - 1]);
}

/** Of equals, lower case wins. */
function commonest(texts: readonly string[]): string {
  const votes = (text: string): number => texts.filter((other) => other === text).length;
  return texts.toSorted((a, b) => votes(b) - votes(a) || compareText(b, a))[0];
}

/** Words that often stand in a row. */
interface Run {
  words: number[];
  count: number;
  documents: number;
  /** The count of the commonest longer run that holds this one and adds a content word. */
  inside: number;
  /** The run less its last content word, and any link before that. */
  stem?: Run;
  places: [document: number, position: number][];
}

/** Grows runs a word at a time, and only those that are frequent. */
class Runs {
  /** The first runs are the vocabulary's words, at their own numbers. */
  readonly frequent: Run[] = [];
  length: number = 1;
  readonly #sample: TokenSample;
  readonly #kinds: Uint8Array;
  readonly #leastDocuments: number;
  /** For each position, one more than the number of the frequent run of the present length that starts there. */
  #runAt: Uint32Array;

  constructor(sample: TokenSample, kinds: Uint8Array, leastDocuments: number) {
    this.#sample = sample;
    this.#kinds = kinds;
    this.#leastDocuments = leastDocuments;
    const { words } = sample;
    const counts = new Uint32Array(kinds.length);
    this.#runAt = new Uint32Array(words.length);
    for (let at = 0; at < words.length; at++) {
      counts[words[at]]++;
      if (kinds[words[at]] === CONTENT) this.#runAt[at] = words[at] + 1;
    }
    for (const [word, count] of counts.entries())
      this.frequent.push({ words: [word], count: count || 1, documents: 0, inside: 0, places: [] });
  }

  extend(): void {
    const { starts } = this.#sample;
    const { candidateAt, tallies } = this.#tally();
    const shorter = this.#runAt;
    for (let document = 0; document + 1 < starts.length; document++) {
      for (let at = starts[document]; at < starts[document + 1]; at++) {
        const tally = TALLY * (candidateAt[at] - 1);
        candidateAt[at] = 0;
        if (tally < 0 || tallies[tally + DOCUMENTS] < this.#leastDocuments) continue;
        tallies[tally + RUN] ||= this.#admit(at, tallies[tally + COUNT], tallies[tally + DOCUMENTS], shorter);
        if (tallies[tally + RUN] === REFUSED) continue;
        candidateAt[at] = tallies[tally + RUN];
        if (tallies[tally + VOTED]++ < VOTES) this.frequent[candidateAt[at] - 1].places.push([document, at]);
      }
    }
    this.#runAt = candidateAt;
    this.length++;
  }

  /** Counts each way in which a frequent run goes on. */
  #tally(): { candidateAt: Uint32Array; tallies: Uint32Array } {
    const { words, tokens, starts } = this.#sample;
    const [runAt, kinds, length] = [this.#runAt, this.#kinds, this.length];
    const table = new KeyTable(2 ** 16);
    const tallies = new IntList();
    const candidateAt = new Uint32Array(words.length);
    for (let document = 1; document < starts.length; document++) {
      for (let at = starts[document - 1]; at + length < starts[document]; at++) {
        if (runAt[at] === 0 || tokens[at + length] & PAUSE || kinds[words[at + length]] === UNUSABLE)
          continue;
        candidateAt[at] = table.get(runAt[at], words[at + length]);
        if (candidateAt[at] === 0) {
          tallies.reserve(TALLY);
          tallies.length += TALLY;
          candidateAt[at] = tallies.length / TALLY;
          table.set(runAt[at], words[at + length], candidateAt[at]);
        }
        const { values } = tallies;
        const tally = TALLY * (candidateAt[at] - 1);
        values[tally + COUNT]++;
        if (values[tally + LAST_DOCUMENT] !== document) values[tally + DOCUMENTS]++;
        values[tally + LAST_DOCUMENT] = document;
      }
    }
    return { candidateAt, tallies: tallies.values };
  }

  #admit(at: number, count: number, documents: number, shorter: Uint32Array): number {
    const { words } = this.#sample;
    const [head, last] = [this.frequent[shorter[at] - 1], words[at + this.length]];
    const isLink = this.#kinds[last] === LINK;
    const lift = (count * words.length) / (head.count * this.frequent[last].count);
    if (lift < (isLink ? LEAST_LIFT.link : LEAST_LIFT.content)) return REFUSED;
    const stem = this.#kinds[words[at + this.length - 1]] === LINK ? head.stem : head;
    const pieces = [isLink ? undefined : head, isLink ? undefined : stem, this.frequent[shorter[at + 1] - 1]];
    for (const piece of pieces) if (piece) piece.inside = Math.max(piece.inside, count);
    return this.frequent.push({
      words: [...head.words, last],
      count,
      documents,
      inside: 0,
      stem,
      places: [],
    });
  }
}

/** The fields of a candidate's tally. There are too many candidates for an object each. */
const [COUNT, DOCUMENTS, LAST_DOCUMENT, RUN, VOTED, TALLY] = [0, 1, 2, 3, 4, 5];
const REFUSED = 2 ** 32 - 1;
