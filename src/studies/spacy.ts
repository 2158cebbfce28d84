/** Rules for spaCy's entity ruler and span ruler. They need no trained pipeline, since they list the inflections. */

import { MOST_GAP, wordOrders } from "../lists/match/patterns.js";
import { NEGATION, NEGATORS } from "../lists/pattern.js";
import type { Model } from "../model/model.js";
import { compareText } from "../numeric/order.js";
import type { AcceptedPattern } from "./candidates.js";
import type { AcceptedList } from "./exports.js";

type TokenRule = Record<string, unknown>;
/** A string is an exact phrase, which spaCy splits by its own rules. */
type Rule = TokenRule[] | string;
/** For each normalised word, the ways in which it is written, in lower case. */
type Spellings = Map<string, Set<string>>;

/** spaCy splits "can't" and "cant" in two, and the second half is the negation. */
const NEGATIONS: TokenRule = { LOWER: { IN: [...NEGATORS, "n't", "n’t", "nt"] } };
const GAP: TokenRule = { TEXT: { REGEX: "^[^\\n]*[^\\n.!?…。！？]$" }, OP: `{0,${MOST_GAP}}` };
const GAP_AFTER_NEGATION: TokenRule = { IS_PUNCT: false, IS_SPACE: false, OP: `{0,${MOST_GAP}}` };
const HYPHEN: TokenRule = { ORTH: { IN: ["-", "–"] }, OP: "?" };

/** One JSON object a line, labelled with the category. */
export function toSpacy(model: Model, { kind, accepted }: AcceptedList): string {
  const spellings = findSpellings(model, accepted);
  const rulesOf = (entry: AcceptedPattern): Rule[] =>
    kind === "terms" ? termRules(model, entry, spellings) : patternRules(entry.key, spellings);
  return accepted
    .flatMap((entry) =>
      rulesOf(entry).map((pattern) => ({ label: entry.category, pattern, id: entry.words.join(" ") })),
    )
    .map((rule) => `${JSON.stringify(rule)}\n`)
    .join("");
}

/** spaCy's rules are ordered, so a set of words takes one for each order. */
function patternRules(key: string, spellings: Spellings): TokenRule[][] {
  return wordOrders(key).map((order) =>
    order.flatMap((word, at) => [
      ...(at === 0 ? [] : [order[at - 1] === NEGATION ? GAP_AFTER_NEGATION : GAP]),
      word === NEGATION ? NEGATIONS : anySpelling(word, spellings),
    ]),
  );
}

function termRules(model: Model, { key, words }: AcceptedPattern, spellings: Spellings): Rule[] {
  const term = words.join(" ");
  // Only an acronym's key has capitals, and only capitals match it.
  const isAcronym = key !== key.toLowerCase();
  const tokens = isAcronym
    ? [{ ORTH: { IN: [...new Set([term, key, `${key}s`])] } }]
    : model.analyser
        .forms(term)
        .flatMap(({ word }, at) => [...(at === 0 ? [] : [HYPHEN]), anySpelling(word, spellings)]);
  // Around digits, punctuation and Chinese, spaCy's tokens are not ours.
  return /[^a-z ]/i.test(term) ? [tokens, term] : [tokens];
}

function anySpelling(word: string, spellings: Spellings): TokenRule {
  return { LOWER: { IN: [...new Set([word, ...(spellings.get(word) ?? [])])].sort(compareText) } };
}

/** Those of the corpus and those of the list itself. */
function findSpellings(model: Model, accepted: AcceptedPattern[]): Spellings {
  const spellings: Spellings = new Map();
  // To spaCy, the ending of "mother's" is a token of its own.
  const note = (word: string, text: string): unknown =>
    spellings.get(word)?.add(text.toLowerCase().replace(/['’].*/, ""));
  for (const form of accepted.flatMap(({ words }) => model.analyser.forms(words.join(" ")))) {
    if (!spellings.has(form.word)) spellings.set(form.word, new Set());
    note(form.word, form.text);
  }
  const corpus = model.localCorpus("The spaCy export");
  const wanted = new Map([...spellings.keys()].map((word) => [model.words.keys.indexOf(word), word]));
  for (const [at, segment] of corpus.segments.entries()) {
    for (const [form, id] of corpus.wordsOfForms(at).entries()) {
      const word = wanted.get(id);
      if (word !== undefined) note(word, segment.forms.at(form));
    }
  }
  return spellings;
}
