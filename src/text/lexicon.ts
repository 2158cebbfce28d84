/** What WordNet knows of an English word, by way of wink-lexicon. Its tables load on first use. */

import { requireLazily } from "../package.js";

type Table<T> = Record<string, T | undefined>;

function lazyTable<T>(name: string): () => Table<T> {
  let table: Table<T> | undefined;
  return (): Table<T> => (table ??= requireLazily(`wink-lexicon/src/${name}.js`) as Table<T>);
}

const wordNumbers = lazyTable<number>("wn-words");
const sensesByNumber = lazyTable<number[]>("wn-word-senses");
const tagsByWord = lazyTable<string[]>("lexicon");
const irregularNouns = lazyTable<string>("wn-noun-exceptions");
const irregularVerbs = lazyTable<string>("wn-verb-exceptions");

/** The numbers of WordNet's lexicographer files that hold a base form: 3 to 28 are nouns, 29 to 43 verbs. */
export function senses(word: string): readonly number[] {
  const number = wordNumbers()[word];
  return (number === undefined ? undefined : sensesByNumber()[number]) ?? [];
}

/** The Penn Treebank tags of a common word form, likeliest first; none for a rarer one. */
export function commonTags(form: string): readonly string[] {
  return tagsByWord()[form] ?? [];
}

export function isListed(word: string): boolean {
  return wordNumbers()[word] !== undefined;
}

export function isNoun(word: string): boolean {
  return senses(word).some((sense) => sense >= 3 && sense <= 28);
}

export function isVerb(word: string): boolean {
  return senses(word).some((sense) => sense >= 29 && sense <= 43);
}

export function irregularSingular(word: string): string | undefined {
  return irregularNouns()[word];
}

export function irregularInfinitive(word: string): string | undefined {
  return irregularVerbs()[word];
}
