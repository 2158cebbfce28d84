/** Ranks a term's other names: those that the dictionary lists, those that the ranker finds, and rare misspellings. */

import type { Model } from "../model/model.js";
import { nearWords } from "../model/suggestions.js";
import type { ResolvedTerm } from "../model/terms.js";
import { predict } from "../numeric/boosted-trees.js";
import { compareText } from "../numeric/order.js";
import { isListed } from "../text/lexicon.js";
import { type Contrast, contrastOf } from "./contrast.js";
import { wordsBeyond } from "./features.js";
import { habit } from "./habits.js";
import { type LinkCounts, NO_LINKS, partnersOf } from "./links.js";
import { isSameWording } from "./longer-forms.js";
import { namesToAskBy } from "./names.js";
import type { Phrase } from "./phrase-table.js";
import type { Ranker } from "./ranker.js";
import { abbreviationFit, isSlipOf, SHORTEST_MISSPELT } from "./spelling.js";

/**
 * Why a candidate may be no synonym, whatever its score. `narrower` has all the term's words and more, and
 * `broader` only some of them. `ambiguous` is the dictionary's name for another concept.
 */
export type Caution = Contrast | "narrower" | "broader" | "ambiguous";

export interface Ranked {
  phrase: Phrase;
  /** The name of the term that it was compared with. */
  name: Phrase;
  score: number;
  documents: number;
  /** The dictionary has it for the term's concept. */
  listed: boolean;
  /** The name of another concept that the dictionary has it for. */
  nameOf?: string;
  misspelt: boolean;
  /** The name whose initials it is, in capitals. */
  initialsOf?: Phrase;
  links: LinkCounts;
  /** The dictionary's concepts that make the same change of words between their names. */
  swaps: number;
  caution?: Caution;
}

/** An opposite or a sibling keeps this share of its score. */
const CONTRAST_SHARE = 0.05;
/** A misspelling has too few documents for the ranker to judge, so it is placed among the likely candidates. */
const MISSPELLING_SCORE = 0.2;
/** A misspelling is at least this many times rarer than the word. */
const MISSPELLING_RARITY = 5;

/** Best first. */
export async function rankSynonyms(model: Model, ranker: Ranker, resolved: ResolvedTerm): Promise<Ranked[]> {
  const { table, listing } = ranker.candidates;
  const { documents } = table.data;
  const { concept, typed, listed, names } = namesToAskBy(model, ranker, resolved);

  const best = new Map<number | string, Ranked>();
  const offer = (ranked: Ranked): void => {
    const key = ranked.phrase.number < 0 ? ranked.phrase.letters : ranked.phrase.number;
    const earlier = best.get(key);
    const misspelt = ranked.misspelt || earlier?.misspelt === true;
    best.set(key, { ...(earlier && earlier.score >= ranked.score ? earlier : ranked), misspelt });
  };
  const plain = { listed: false, misspelt: false, links: NO_LINKS, swaps: 0 };
  for (const phrase of listed)
    offer({ ...plain, phrase, name: typed, score: 1, documents: documents[phrase.number], listed: true });
  for (const name of names) {
    const defined = name.number < 0 ? [] : partnersOf(table.data.links, name.number, "definition");
    const taken = defined.filter(
      (phrase) => concept >= 0 && ![-1, concept].includes(listing.concepts[phrase]),
    );
    const { shortlist, rows, countHabit } = ranker.candidates.describe(name, concept, taken);
    for (const [at, number] of shortlist.candidates.entries()) {
      const phrase = table.at(number);
      if (number === typed.number || names.some((known) => isSameWording(table, known, phrase))) continue;
      const owner = listing.concepts[number];
      const links = shortlist.links.get(number) ?? NO_LINKS;
      const contrast = names.map(({ words }) => contrastOf(words, phrase.words)).find(Boolean);
      const [lost, added] = [wordsBeyond(name, phrase), wordsBeyond(phrase, name)].map((words) =>
        words.map(({ stem }) => stem),
      );
      offer({
        ...plain,
        phrase,
        name,
        score:
          predict(owner < 0 || concept >= 0 ? ranker.trees : ranker.shipped, rows[at]) *
          (contrast ? CONTRAST_SHARE : 1),
        documents: documents[number],
        initialsOf: /^\p{Lu}+$/u.test(phrase.text)
          ? names.find(({ words }) => abbreviationFit(phrase.words, words) === 3)
          : undefined,
        links,
        nameOf: owner < 0 ? undefined : model.dictionary.name(owner),
        swaps: countHabit(habit.swap(lost, added)),
        caution: contrast ?? (taken.includes(number) ? "ambiguous" : scopeOf(name, phrase, lost, added)),
      });
    }
    for (const { text, count } of await misspellingsOf(model, name)) {
      const phrase = table.phraseOf(text);
      if (!contrastOf(name.words, phrase.words) && phrase.letters !== typed.letters)
        offer({ ...plain, phrase, name, score: MISSPELLING_SCORE, documents: count, misspelt: true });
    }
  }
  return [...best.values()].sort(
    (a, b) => b.score - a.score || b.documents - a.documents || compareText(a.phrase.text, b.phrase.text),
  );
}

function scopeOf(
  name: Phrase,
  phrase: Phrase,
  lost: readonly string[],
  added: readonly string[],
): Caution | undefined {
  if (name.content.length === 0 || phrase.content.length === 0 || lost.length > 0 === added.length > 0)
    return undefined;
  return added.length > 0 ? "narrower" : "broader";
}

/** The name with one word replaced by a rare slip of it that is no known word, where the corpus has that. */
async function misspellingsOf(model: Model, { text }: Phrase): Promise<{ text: string; count: number }[]> {
  const { analyser, words } = model;
  const wordsOf = (typed: string): string[] => analyser.forms(typed).map(({ word }) => word);
  const documentsOf = (typed: string): number => {
    const id = words.keys.indexOf(wordsOf(typed)[0] ?? "");
    return id < 0 ? 0 : words.documents.at(id);
  };
  const slips = analyser
    .forms(text)
    .filter((form) => form.text.length >= SHORTEST_MISSPELT)
    .flatMap((form) =>
      nearWords(model, form.text)
        .filter((slip) => isSlipOf(form.text, slip))
        .filter((slip) => !isListed(wordsOf(slip)[0]) && !analyser.lookUp(slip))
        .filter((slip) => documentsOf(slip) * MISSPELLING_RARITY <= documentsOf(form.text))
        .map((slip) => text.replace(form.text, () => slip)),
    )
    .flatMap((slip) => {
      const unit = words.unitOf(wordsOf(slip));
      return unit && !analyser.lookUp(slip) ? [{ text: slip, unit }] : [];
    });
  const counts = await model.counts.frequencies(slips.map(({ unit }) => unit));
  return slips.map((slip, at) => ({ text: slip.text, count: counts[at] })).filter(({ count }) => count > 0);
}
