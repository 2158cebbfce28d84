/** Phrases that hold a term, or that it holds. Some are narrower terms, and others only the term in its sentence. */

import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import { containsHan } from "../text/chinese.js";
import { wordSet } from "../text/context/passage.js";
import { commonTags } from "../text/lexicon.js";
import { namesToAskBy } from "./names.js";
import { listAt } from "./phrase-data.js";
import type { Phrase, PhraseTable } from "./phrase-table.js";
import type { Ranker } from "./ranker.js";

/** These say how much, when or how surely, and make no narrower kind. */
const MERE_QUALIFIERS =
  wordSet(`mild moderate severe significant slight marked previous prior recent past old new known
  possible probable occasional multiple frequent large small massive current increase increased increasing worsening
  post status stage deny denied`);

/** A piece of a term that is in at most this many times its documents hardly occurs outside it. */
const FRAGMENT_RATIO = 1.25;
/** A phrase with the same neighbour in this share of its places is a piece of a longer one. */
const FRAGMENT_ATTACHMENT = 0.8;
const LEAST_DOCUMENTS = 2;

/** The term's names with modifiers before them, such as "diastolic heart failure" and "顽固性失眠". */
export function longerForms(
  model: Model,
  ranker: Ranker,
  term: ResolvedTerm,
): { text: string; documents: number }[] {
  const { table } = ranker.candidates;
  const { phraseWords, documents } = table.data;
  return namesToAskBy(model, ranker, term).names.flatMap((name) => {
    const ending = name.number < 0 ? [] : [...listAt(phraseWords, name.number)];
    const found: { text: string; documents: number }[] = [];
    for (let number = 0; number < table.size && ending.length > 0; number++) {
      const start = phraseWords.offsets[number + 1] - ending.length;
      if (
        start <= phraseWords.offsets[number] ||
        !ending.every((word, at) => phraseWords.values[start + at] === word)
      )
        continue;
      if (documents[number] < LEAST_DOCUMENTS) continue;
      const phrase = table.at(number);
      if (!isSameWording(table, name, phrase))
        found.push({ text: phrase.text, documents: documents[number] });
    }
    return found;
  });
}

/** Several words that mostly occur as a piece of a longer term, as "artery disease" does. */
export function isFragment({ data }: PhraseTable, { number, words }: Phrase): boolean {
  return (
    words.length > 1 &&
    data.documents[number] >= LEAST_DOCUMENTS &&
    data.attachment[number] >= FRAGMENT_ATTACHMENT
  );
}

/** "history of asthma", "denies asthma" and "asthma in children" for "asthma", and "shortness" for "shortness of breath". */
export function isSameWording(table: PhraseTable, name: Phrase, candidate: Phrase): boolean {
  const { documents } = table.data;
  if (startOf(candidate.words, name.words) >= 0)
    return documents[candidate.number] <= FRAGMENT_RATIO * documents[name.number];
  const start = startOf(name.words, candidate.words);
  if (start < 0) return false;
  const after = candidate.words.slice(start + name.words.length);
  if (after.length > 1 && table.meaningful([after[0]]).length === 0) return true;
  if (start === 0) return false;
  const before = candidate.words.slice(0, start);
  if (containsHan(before[0])) return !/[性型]$/.test(before[start - 1]);
  const [tag = ""] = commonTags(candidate.text.split(" ")[0].toLowerCase());
  return (
    table.meaningful(before).length < start ||
    before.some((word) => MERE_QUALIFIERS.has(word)) ||
    /^(?:VB[DGPZ]?|RB)$/.test(tag)
  );
}

/** Where some words stand in a row among others, or -1. */
function startOf(part: readonly string[], whole: readonly string[]): number {
  return whole.findIndex((_, start) => part.every((word, at) => whole[start + at] === word));
}
