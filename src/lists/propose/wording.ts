/** Turns a set of words into a pattern, in the order and the forms that the corpus usually has. */

import { compareText } from "../../numeric/order.js";
import { mix32 } from "../../numeric/random.js";
import { type WordForm, wordForm } from "../../text/word-form.js";
import type { Pattern } from "../entry.js";
import { isPast } from "../grammar/tags.js";
import { NEGATION, patternWord } from "../pattern.js";
import type { CodedCorpus } from "./coded-corpus.js";
import { CODE_FLAG_BITS, matchAt } from "./nearby.js";

/** Enough documents to tell the usual wording. */
const WORDING_SAMPLE = 200;
/** A past tense tells of an event, so it is chosen over a base form up to this many times as common. */
const WEIGHT_OF_PAST = 4;

interface Wording {
  /** Word numbers. */
  order: string;
  text: string;
  weight: number;
}

/** The closer a place has the words, the more it weighs. If no place has them, each word takes its commonest form. */
export function usualWording(corpus: CodedCorpus, words: readonly number[]): Pattern {
  const wordings = wordingsOf(corpus, words);
  if (wordings.length === 0)
    return {
      key: corpus.keyOf(words),
      words: words.map((word) => readable(wordForm(corpus.nameOf(word)), corpus.nameOf(word))),
    };
  const order = heaviest(wordings, "order");
  const inOrder = wordings.filter((wording) => wording.order === order);
  return { key: corpus.keyOf(order.split(",").map(Number)), words: heaviest(inOrder, "text").split(" ") };
}

function wordingsOf(corpus: CodedCorpus, words: readonly number[]): Wording[] {
  const wordings: Wording[] = [];
  const documents = Array.from(corpus.holding(words)).sort(
    (a, b) => mix32(corpus.hashes[a]) - mix32(corpus.hashes[b]),
  );
  for (const { document, codes } of corpus.passages(documents)) {
    for (let at = 0; at < codes.length; at++) {
      const tokens = words.includes(codes[at] >>> CODE_FLAG_BITS) && matchAt(codes, at, words);
      if (!tokens) continue;
      const numbers = tokens.map((token) => codes[token] >>> CODE_FLAG_BITS);
      const forms = tokens.map((token) => corpus.tokensOf(document, token, token + 1)[0].form);
      const gaps = tokens[tokens.length - 1] - at + 1 - tokens.length;
      wordings.push({
        order: numbers.join(),
        text: forms.map((form, slot) => readable(form, corpus.nameOf(numbers[slot]))).join(" "),
        weight: (forms.some(isPast) ? WEIGHT_OF_PAST : 1) / (1 + gaps),
      });
    }
    if (wordings.length >= WORDING_SAMPLE) break;
  }
  return wordings;
}

function heaviest(wordings: readonly Wording[], field: "order" | "text"): string {
  const sums = new Map<string, number>();
  for (const wording of wordings) sums.set(wording[field], (sums.get(wording[field]) ?? 0) + wording.weight);
  return [...sums].sort(([a, forA], [b, forB]) => forB - forA || compareText(a, b))[0][0];
}

/** Without a possessive, and without capitals that the word's commonest form lacks. */
function readable({ text, word }: WordForm, commonest: string): string {
  if (commonest === NEGATION) return word === NEGATION ? NEGATION : text.toLowerCase();
  const bare = text.replace(/['’`]s$/i, "");
  const plain = commonest === commonest.toLowerCase() ? bare.toLowerCase() : bare;
  // "AIDS" in lower case would be another word.
  return patternWord(wordForm(plain).word) === word ? plain : text;
}
