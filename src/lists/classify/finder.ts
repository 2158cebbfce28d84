/** Applies the classifiers of a study of sentences, together with its patterns. */

import { lastAtMost } from "../../model/tokens.js";
import type { TokenRange } from "../../text/analyser.js";
import { listed, quoted } from "../../wording.js";
import type { Learned } from "../classifier.js";
import type { List } from "../entry.js";
import type { Finder, NoteReading, Place } from "../match/finder.js";
import { PatternMatcher } from "../match/patterns.js";
import { logistic } from "../propose/kernel-logistic.js";
import { gatherEvidence, scoreSentences, THRESHOLD, weightiestWords } from "./score.js";
import { Hit, hitOf, type SentenceTable, SentenceTableBuilder, sentenceHash } from "./sentence-table.js";

/** A reason names the words of this many tokens of a sentence at most. */
const LONGEST_SENTENCE = 200;

export function classifierFinder(list: List, language?: string): Finder {
  const matcher = new PatternMatcher(list.accepted, language);
  const builders = new Map<string, SentenceTableBuilder>();
  const deciders = (list.classifiers ?? []).flatMap(({ category, learned }) => {
    if (!learned) return [];
    if (!builders.has(learned.vocabulary))
      builders.set(learned.vocabulary, new SentenceTableBuilder(list, learned.vocabulary.split(" ")));
    return new Decider(list, category, learned, builders.get(learned.vocabulary) as SentenceTableBuilder);
  });
  return {
    usualSubject: "writer",
    neededWords: deciders.length === 0 ? matcher.neededWords : undefined,
    find(note: NoteReading): Place[] {
      const matched = matcher.places(note);
      let places = matched;
      for (const builder of builders.values()) {
        builder.add(note, matched);
        const table = builder.take();
        for (const decider of deciders)
          if (decider.builder === builder) places = decider.decide(note, table, places);
      }
      return places;
    },
  };
}

/** One category's classifier. */
class Decider {
  readonly builder: SentenceTableBuilder;
  readonly #list: List;
  readonly #category: string;
  readonly #learned: Learned;
  readonly #verdicts: ReadonlyMap<number, boolean>;
  /** The entry that stands for sentences which no pattern finds. */
  readonly #entry: number;

  constructor(list: List, category: string, learned: Learned, builder: SentenceTableBuilder) {
    this.builder = builder;
    this.#list = list;
    this.#category = category;
    this.#learned = learned;
    this.#verdicts = new Map(learned.verdicts);
    this.#entry = list.accepted.findLastIndex((entry) => entry.category === category);
  }

  /** Drops the category's matches in the sentences that it rejects, and adds the sentences that it accepts without one. */
  decide(note: NoteReading, table: SentenceTable, places: readonly Place[]): Place[] {
    const { values, weights } = this.#learned;
    const evidence = gatherEvidence(table, this.#list, this.#category, values);
    const scores = scoreSentences(evidence, weights);
    const verdictOn = (sentence: number): boolean | undefined =>
      this.#verdicts.get(sentenceHash(table, sentence));
    const counts = (sentence: number): boolean => verdictOn(sentence) ?? scores[sentence] >= THRESHOLD;
    const grounds = (sentence: number): string =>
      verdictOn(sentence)
        ? "The judges accepted this sentence"
        : `The classifier gives ${percent(scores[sentence])}`;
    const decided = places.flatMap((place): Place | Place[] => {
      if (
        this.#list.accepted[place.entry].category !== this.#category ||
        hitOf(place, this.#list) !== Hit.counts
      )
        return place;
      const sentence = lastAtMost(scores.length, (at) => table.starts[at], place.spans[0].start);
      return counts(sentence) ? { ...place, reason: `${grounds(sentence)}, and a pattern matches.` } : [];
    });
    for (let sentence = 0; sentence < scores.length; sentence++)
      if (counts(sentence) && !evidence.patterns.has(sentence))
        decided.push(this.#placeIn(note, note.passage.sentences[sentence], grounds(sentence)));
    return decided;
  }

  #placeIn({ passage, context }: NoteReading, { firstToken, endToken }: TokenRange, grounds: string): Place {
    const own = passage.tokens.slice(firstToken, Math.min(endToken, firstToken + LONGEST_SENTENCE));
    const chosen = weightiestWords(
      own.map(({ form }) => this.builder.numberOf(form)),
      this.#learned.values,
      this.#learned.weights,
    );
    const tokens = chosen.map((at) => firstToken + at);
    return {
      entry: this.#entry,
      tokens,
      spans: chosen.map((at) => own[at]),
      reading: { ...context.read(tokens), context: "affirmed", cue: null },
      reason: `${grounds}. ${describeWords(chosen.map((at) => own[at].form.text))}`,
    };
  }
}

function percent(logOdds: number): string {
  return `${Math.round(100 * logistic(logOdds))}%`;
}

export function describeWords(words: readonly string[]): string {
  return `${listed(words.map(quoted), "and")} ${words.length === 1 ? "weighs" : "weigh"} most.`;
}
