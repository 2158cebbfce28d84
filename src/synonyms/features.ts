/** The numbers from which the ranker judges whether a candidate is another name for a term. */

import { dotOfRows } from "../numeric/byte-vectors.js";
import { commonTags, isListed } from "../text/lexicon.js";
import { contrastOf } from "./contrast.js";
import { type CountHabit, habit } from "./habits.js";
import { NO_LINKS, partnersOf } from "./links.js";
import { KEPT_DOCUMENTS, listAt } from "./phrase-data.js";
import type { Phrase, PhraseTable, Word } from "./phrase-table.js";
import type { Comparison, Shortlist } from "./shortlist.js";
import { abbreviationFit, letterLikeness, lettersOf, sharedStart } from "./spelling.js";

/** What holds for all the candidates of one term. */
export interface Query {
  table: PhraseTable;
  term: Phrase;
  shortlist: Shortlist;
  countHabit: CountHabit;
  /** The type of the term's concept, if it has one. */
  type: string;
  /** Whether the dictionary gives a phrase to a concept other than the term's. */
  namesOther(phrase: number): boolean;
}

/** A term and a candidate, with what several features need. */
interface Pair extends Query {
  candidate: Phrase;
  /** The words of the term whose stems the candidate lacks, and the reverse. */
  lost: Word[];
  added: Word[];
  /** The share of the candidate's documents that hold the term. */
  together: number;
}

type Feature = (pair: Pair) => number;

const score =
  (name: Comparison): Feature =>
  ({ shortlist, candidate }) =>
    shortlist.scores[name][candidate.number];

const lead =
  (name: Comparison): Feature =>
  (pair) =>
    score(name)(pair) - pair.shortlist.references[name];

const place =
  (name: Comparison): Feature =>
  ({ shortlist, candidate }) =>
    1 / (1 + shortlist.places[name].indexOf(candidate.number) || Infinity);

const links = ({ shortlist, candidate }: Pair): typeof NO_LINKS =>
  shortlist.links.get(candidate.number) ?? NO_LINKS;

const documents = ({ data }: PhraseTable, { number }: Phrase): number => data.documents[number] ?? 1;

const stems = (words: readonly Word[]): string[] => words.map(({ stem }) => stem);

const letters = (words: readonly Word[]): string => lettersOf(words.map(({ text }) => text));

const idf = (words: readonly Word[]): number => words.reduce((sum, word) => sum + word.idf, 0);

const head = ({ content }: Phrase): Word | undefined => content.at(-1);

const capitals = ({ text }: Phrase): number =>
  /^[^a-z]*$|.[A-Z]/.test(text) ? 2 : Number(/^[A-Z]/.test(text));

/** How well each of some words is matched by the best of the others, at worst. -1 if there is nothing to match. */
function worstMatch(
  words: readonly Word[],
  others: readonly Word[],
  match: (a: Word, b: Word) => number,
): number {
  if (words.length === 0 || others.length === 0) return -1;
  return Math.min(...words.map((word) => Math.max(...others.map((other) => match(word, other)))));
}

const cosineBy =
  (table: PhraseTable, space: "topics" | "slots") =>
  (a: Word, b: Word): number =>
    a.phrase < 0 || b.phrase < 0 ? 0 : dotOfRows(table[space], a.phrase, b.phrase);

/** The share of the concepts with this word that also have a name without it. */
function optionality(countHabit: CountHabit, words: readonly Word[]): number {
  return Math.min(
    1,
    ...words.map(({ stem }) => countHabit(habit.swap([stem], [])) / (2 + countHabit(habit.holds(stem)))),
  );
}

/** The shipped trees name their features, so these may be reordered freely. After any other change, train those again. */
const FEATURES = {
  topic: score("topic"),
  slots: score("slots"),
  usage: score("usage"),
  parts: score("parts"),
  letters: score("letters"),
  stems: score("stems"),
  topicLead: lead("topic"),
  slotsLead: lead("slots"),
  usageLead: lead("usage"),
  overallLead: lead("overall"),
  usagePlace: place("usage"),
  overallPlace: place("overall"),
  linkedPlace: place("linked"),
  topicBeyondParts: (pair) => score("topic")(pair) - score("parts")(pair),

  termDocuments: ({ table, term }) => documents(table, term),
  documents: ({ table, candidate }) => documents(table, candidate),
  documentRatio: ({ table, term, candidate }) => documents(table, candidate) / documents(table, term),
  together: ({ together }) => together,
  termTogether: ({ together, table, term, candidate }) =>
    (together * documents(table, candidate)) / documents(table, term),

  definitions: (pair) => links(pair).definition,
  definitionShare: (pair) =>
    links(pair).definition &&
    links(pair).definition /
      (1 + partnersOf(pair.table.data.links, pair.candidate.number, "definition").length),
  sharedDefinitions: ({ shortlist, candidate }) => shortlist.sharedDefinitions.get(candidate.number) ?? 0,
  brackets: (pair) => links(pair).bracket,
  bracketShare: (pair) =>
    links(pair).bracket / Math.min(documents(pair.table, pair.candidate), documents(pair.table, pair.term)),
  aliases: (pair) => links(pair).alias,
  orShare: (pair) => (links(pair).or + links(pair).slash) / documents(pair.table, pair.candidate),
  andShare: (pair) => links(pair).and / documents(pair.table, pair.candidate),

  freeStart: ({ table, candidate }) => table.data.freeStart[candidate.number],
  freeEnd: ({ table, candidate }) => table.data.freeEnd[candidate.number],
  wholeness: ({ table, candidate }) => table.data.wholeness[candidate.number],
  attachment: ({ table, candidate }) => table.data.attachment[candidate.number],
  termWholeness: ({ table, term }) => table.data.wholeness[term.number] ?? 0.5,
  /** A phrase that is mostly how its rarest word is used is likely a set term. */
  cohesion: ({ table: { data }, candidate }) =>
    data.documents[candidate.number] /
    Math.min(data.sampleSize, ...candidate.content.map(({ phrase }) => data.documents[phrase] ?? Infinity)),

  termWords: ({ term }) => term.words.length,
  words: ({ candidate }) => candidate.words.length,
  functionWords: ({ candidate }) => candidate.words.length - candidate.content.length,
  termLength: ({ term }) => term.letters.length,
  length: ({ candidate }) => candidate.letters.length,
  termCapitals: ({ term }) => capitals(term),
  capitals: ({ candidate }) => capitals(candidate),
  everydayHead: ({ candidate }) => {
    const word = head(candidate)?.text ?? "";
    const [tag] = commonTags(word);
    return tag === undefined ? Number(isListed(word)) : tag.startsWith("N") ? 2 : 3;
  },
  adjectiveEnding: ({ candidate }) =>
    Number(/(?:ic|al|ous|ive|ed|ar|ary|ly|ant|ent)$/.test(candidate.letters)),
  abbreviates: ({ term, candidate }) => abbreviationFit(candidate.words, term.words),
  expands: ({ term, candidate }) => abbreviationFit(term.words, candidate.words),
  spelling: ({ term, candidate }) => letterLikeness(term.letters, candidate.letters),
  sameHead: ({ term, candidate }) => Number(head(term)?.stem === head(candidate)?.stem),
  contrast: ({ term, candidate }) => Number(contrastOf(term.words, candidate.words) !== undefined),

  lost: ({ lost }) => lost.length,
  added: ({ added }) => added.length,
  lostShare: ({ lost, term }) => idf(lost) / (idf(term.content) || 1),
  addedShare: ({ added, candidate }) => idf(added) / (idf(candidate.content) || 1),
  addedRarity: ({ added }) => idf(added),
  changeSpelling: ({ lost, added }) => letterLikeness(letters(lost), letters(added)),
  changeStart: ({ lost, added }) => worstMatch(lost, added, (a, b) => sharedStart(a.text, b.text)),
  lostTopic: ({ table, lost, added }) => worstMatch(lost, added, cosineBy(table, "topics")),
  addedTopic: ({ table, added, term }) => worstMatch(added, term.content, cosineBy(table, "topics")),
  changeSlots: ({ table, lost, added }) => worstMatch(added, lost, cosineBy(table, "slots")),
  headSlots: ({ table, term, candidate }) =>
    worstMatch(term.content.slice(-1), candidate.content.slice(-1), cosineBy(table, "slots")),
  /** "Renal and hepatic" shows that the two words are alternatives. */
  changeJoined: ({ table: { data }, lost, added }) => {
    if (lost.length !== 1 || added.length !== 1 || lost[0].phrase < 0 || added[0].phrase < 0) return -1;
    const [rarer, commoner] = lost[0].idf > added[0].idf ? [lost[0], added[0]] : [added[0], lost[0]];
    const joined = partnersOf(data.links, rarer.phrase, "and").filter((other) => other === commoner.phrase);
    return joined.length / data.documents[rarer.phrase];
  },

  swap: ({ countHabit, lost, added }) => countHabit(habit.swap(stems(lost), stems(added))),
  swapShare: ({ countHabit, lost, added }) =>
    countHabit(habit.swap(stems(lost), stems(added))) /
    (2 + Math.min(1e6, ...[...lost, ...added].map(({ stem }) => countHabit(habit.holds(stem))))),
  lostSwaps: ({ countHabit, lost, added }) =>
    worstMatch(lost, added, (a, b) => countHabit(habit.swap([a.stem], [b.stem]))),
  addedSwaps: ({ countHabit, lost, added }) =>
    worstMatch(added, lost, (a, b) => countHabit(habit.swap([a.stem], [b.stem]))),
  lostOptional: ({ countHabit, lost }) => optionality(countHabit, lost),
  addedOptional: ({ countHabit, added }) => optionality(countHabit, added),
  addedInTerms: ({ countHabit, added, table }) =>
    Math.min(
      1e3,
      ...added.map(
        ({ stem, phrase }) =>
          (0.1 + countHabit(habit.holds(stem))) / Math.sqrt(table.data.documents[phrase] ?? 1),
      ),
    ),
  startsTerms: ({ countHabit, candidate }) =>
    candidate.content.length > 1 ? countHabit(habit.startsWith(candidate.content[0].stem)) : -1,
  endsTerms: ({ countHabit, candidate }) => countHabit(habit.endsWith(head(candidate)?.stem ?? "")),
  endsType: ({ countHabit, candidate, type }) => {
    const stem = head(candidate)?.stem ?? "";
    return (0.5 + countHabit(habit.endsWith(stem, type))) / (1 + countHabit(habit.endsWith(stem)));
  },
  addsConcept: ({ added, namesOther }) =>
    Number(added.some(({ phrase }) => phrase >= 0 && namesOther(phrase))),
} satisfies Record<string, Feature>;

export type FeatureName = keyof typeof FEATURES;

export const FEATURE_NAMES: readonly FeatureName[] = Object.keys(FEATURES) as FeatureName[];

/** A row for each of the shortlist's candidates, in the order of `FEATURE_NAMES`. */
export function featureRows(query: Query): Float32Array[] {
  const { table, term, shortlist } = query;
  const features: Feature[] = Object.values(FEATURES);
  const shareWithTerm = togetherWith(table, term);
  return shortlist.candidates.map((number) => {
    const candidate = table.at(number);
    const pair: Pair = {
      table,
      term,
      shortlist,
      countHabit: query.countHabit,
      type: query.type,
      namesOther: query.namesOther,
      candidate,
      lost: wordsBeyond(term, candidate),
      added: wordsBeyond(candidate, term),
      together: shareWithTerm(number),
    };
    const row = new Float32Array(features.length);
    for (let at = 0; at < row.length; at++) row[at] = features[at](pair);
    return row;
  });
}

/** The words of one phrase whose stems another lacks. */
export function wordsBeyond(phrase: Phrase, other: Phrase): Word[] {
  return phrase.content.filter(({ stem }) => !other.content.some((word) => word.stem === stem));
}

/** Only a common term's first documents are kept, so the share is taken among the documents up to its last. */
function togetherWith({ data }: PhraseTable, term: Phrase): (candidate: number) => number {
  if (term.number < 0) return () => 0;
  const own = listAt(data.phraseDocuments, term.number);
  const holdsTerm = new Set(own);
  const last = own.length < KEPT_DOCUMENTS ? Infinity : own[own.length - 1];
  return (candidate) => {
    let [seen, shared] = [0, 0];
    for (const document of listAt(data.phraseDocuments, candidate)) {
      if (document > last) break;
      seen++;
      if (holdsTerm.has(document)) shared++;
    }
    return shared / (seen + 1);
  };
}
