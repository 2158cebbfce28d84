/** Patterns for spaCy's entity ruler and span ruler. They need no trained pipeline, since they list the inflections. */

import type { Pattern } from "../../lists/entry.js";
import { MOST_GAP } from "../../lists/match/patterns.js";
import { formsOf, NEGATION, NEGATORS, placesOf } from "../../lists/pattern.js";
import { compareText } from "../../numeric/order.js";
import type { StudyModel } from "../study-model.js";

type TokenRule = Record<string, unknown>;
/** A string is an exact phrase, which spaCy splits by its own rules. */
type Rule = TokenRule[] | string;
/** For each normalised word, the ways in which it is written, in lower case. */
type Spellings = Map<string, Set<string>>;

/** spaCy splits "can't" and "cant" in two, and the second half is the negation. */
const NEGATIONS = [...NEGATORS, "n't", "n’t", "nt"];
const GAP: TokenRule = { TEXT: { REGEX: "^[^\\n]*[^\\n.!?…。！？]$" }, OP: `{0,${MOST_GAP}}` };
const GAP_AFTER_NEGATION: TokenRule = { IS_PUNCT: false, IS_SPACE: false, OP: `{0,${MOST_GAP}}` };
/** To spaCy, a hyphen, a possessive, a second space and a line break are tokens. */
const BETWEEN_WORDS: TokenRule = { LOWER: { REGEX: "^(?:[-–]|['’]s?|[^\\S\\n]*\\n?[^\\S\\n]*)$" }, OP: "*" };
/** A token may run on past a term, as in "CHF+AF" and "hepatitis B.". */
const START = "(?:^|\\W)";
const END = "(?:\\W|$)";
const MOST_JOININGS = 8;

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
    const forms = formsOf(term);
    // Only an acronym's key has capitals, and only capitals match it.
    if (forms.length === 1 && key !== key.toLowerCase())
      return [[{ TEXT: { REGEX: `${START}${choiceOf([term, key])}s?${END}` } }]];
    const pieces = forms.map(({ word }) => ({
      regex: `${choiceOf([word, ...(spellings.get(word) ?? [])])}${/^[a-z]{4,}$/.test(word) ? "(?:e?s)?" : ""}`,
      isShort: /^(?:\d.*|.)$/.test(word),
    }));
    const rules = joinings(pieces).map((tokens) =>
      tokens.flatMap((regex, at) => [
        ...(at === 0 ? [] : [BETWEEN_WORDS]),
        { LOWER: { REGEX: `${at === 0 ? START : "^"}${regex}${at === tokens.length - 1 ? END : "$"}` } },
      ]),
    );
    // Around other punctuation and in Chinese, spaCy's tokens are not ours.
    return /[^\p{Script=Latin}\d '’-]/u.test(term) ? [...rules, term] : rules;
  });
}

/** The ways in which spaCy may cut a term into tokens. It keeps "type-2" and "covid19" whole, but not "type 2". */
function joinings([first, ...rest]: { regex: string; isShort: boolean }[]): string[][] {
  if (rest.length === 0) return [[first.regex]];
  const tails = joinings(rest);
  const mayJoin = (first.isShort || rest[0].isShort) && tails.length < MOST_JOININGS;
  return [
    ...tails.map((tail) => [first.regex, ...tail]),
    ...(mayJoin ? tails.map(([next, ...tail]) => [`${first.regex}[-–]?${next}`, ...tail]) : []),
  ];
}

function choiceOf(spellings: string[]): string {
  const escaped = [...new Set(spellings)]
    .sort(compareText)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return `(?:${escaped.join("|")})`;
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
