/** Patterns for spaCy's entity ruler and span ruler. They need no trained pipeline, since they list the inflections. */

import type { Pattern } from "../../lists/entry.js";
import { formsOf, NEGATION, NEGATORS, placesOf } from "../../lists/pattern.js";
import { compareText } from "../../numeric/order.js";
import type { StudyModel } from "../study-model.js";

type TokenRule = Record<string, unknown>;
/** A string is an exact phrase, which spaCy splits by its own rules. */
type Rule = TokenRule[] | string;
/** For each normalised word, the ways in which it is written, in lower case. */
type Spellings = Map<string, Set<string>>;

const MOST_GAP = 4;
/** spaCy splits "can't" and "cant" in two, and the second half is the negation. */
const NEGATIONS = [...NEGATORS, "n't", "n’t", "nt"];
const GAP: TokenRule = { TEXT: { REGEX: "^[^\\n]*[^\\n.!?…。！？]$" }, OP: `{0,${MOST_GAP}}` };
const GAP_AFTER_NEGATION: TokenRule = { IS_PUNCT: false, IS_SPACE: false, OP: `{0,${MOST_GAP}}` };
const HYPHEN: TokenRule = { ORTH: { IN: ["-", "–"] }, OP: "?" };

/** A pattern's places in their order, with gaps between them. */
export async function patternsForSpacy(model: StudyModel, entries: readonly Pattern[]): Promise<Rule[][]> {
  const places = entries.map(({ words }) => placesOf(words));
  const spellings = await findSpellings(model, entries, places.flat(2));
  return places.map((own) => [
    own.flatMap((words, at) => [
      ...(at === 0 ? [] : [own[at - 1].includes(NEGATION) ? GAP_AFTER_NEGATION : GAP]),
      anyOf(
        words.flatMap((word) => (word === NEGATION ? NEGATIONS : [word, ...(spellings.get(word) ?? [])])),
      ),
    ]),
  ]);
}

export async function termsForSpacy(model: StudyModel, entries: readonly Pattern[]): Promise<Rule[][]> {
  const spellings = await findSpellings(model, entries, []);
  return entries.map(({ key, words }) => {
    const term = words.join(" ");
    // Only an acronym's key has capitals, and only capitals match it.
    const isAcronym = key !== key.toLowerCase();
    const tokens = isAcronym
      ? [{ ORTH: { IN: [...new Set([term, key, `${key}s`])] } }]
      : formsOf(term).flatMap(({ word }, at) => [
          ...(at === 0 ? [] : [HYPHEN]),
          anyOf([word, ...(spellings.get(word) ?? [])]),
        ]);
    // Around digits, punctuation and Chinese, spaCy's tokens are not ours.
    return /[^a-z ]/i.test(term) ? [tokens, term] : [tokens];
  });
}

function anyOf(spellings: string[]): TokenRule {
  return { LOWER: { IN: [...new Set(spellings)].sort(compareText) } };
}

/** Those of the corpus and those of the list itself. */
async function findSpellings(
  model: StudyModel,
  entries: readonly Pattern[],
  more: string[],
): Promise<Spellings> {
  const typed = entries.flatMap(({ words }) => formsOf(words.join(" ")));
  const words = [...new Set([...typed.map(({ word }) => word), ...more])];
  const written = await model.writtenForms(words);
  // To spaCy, the ending of "mother's" is a token of its own.
  const plain = (text: string): string => text.toLowerCase().replace(/['’].*/, "");
  const spellings: Spellings = new Map(words.map((word, at) => [word, new Set(written[at].map(plain))]));
  for (const { word, text } of typed) spellings.get(word)?.add(plain(text));
  return spellings;
}
