/** Documents as tokens. A token is one number, which holds a written form and the flags below. */

import { PAUSE, SENTENCE_START } from "../text/boundaries.js";
import type { Unit } from "./counts.js";

/** A token is `form << TOKEN_FLAG_BITS | flags`; the flags are `SENTENCE_START`, `PAUSE` and `UNCOUNTED`. */
export const TOKEN_FLAG_BITS = 3;
/** The token is negated, in a model built to leave such mentions out of its counts. */
export const UNCOUNTED = 4;

/** The token's position in its batch's `Forms`. */
export function formOf(token: number): number {
  return token >>> TOKEN_FLAG_BITS;
}

/** The written forms of one batch. Each batch numbers its own, so keep whatever is derived from them by this object. */
export interface Forms {
  /** Each form's word, as a position in `model.words`. */
  readonly words: Uint32Array;
  text(form: number): string;
}

export interface TokenBatch {
  /** The numbers of its documents, rising. */
  readonly documents: Uint32Array;
  readonly forms: Forms;
  /** The tokens of `documents[at]`, in the order that `model.analyser.analyse` gives them. */
  tokensAt(at: number): Uint32Array;
}

export interface DocumentTokens {
  tokens: Uint32Array;
  forms: Forms;
}

/** Keeps batches, for code that reads documents' tokens in any order. A local model's are read from disk on first use. */
export class LoadedTokens {
  readonly batches: readonly TokenBatch[];

  private constructor(batches: readonly TokenBatch[]) {
    this.batches = batches;
  }

  /** Takes what `TextIndex.scanTokens` gives. */
  static async load(scan: AsyncIterable<TokenBatch>): Promise<LoadedTokens> {
    const batches: TokenBatch[] = [];
    for await (const batch of scan) batches.push(batch);
    return new LoadedTokens(batches);
  }

  /** The document must be one of those that were loaded. */
  of(document: number): DocumentTokens {
    const { batches } = this;
    const batch = batches[lastAtMost(batches.length, (at) => batches[at].documents[0], document)];
    const { documents } = batch;
    const guess = document - documents[0];
    const at =
      documents[guess] === document ? guess : lastAtMost(documents.length, (at) => documents[at], document);
    return { tokens: batch.tokensAt(at), forms: batch.forms };
  }
}

/** In a rising list, the last position whose value is at most `value`. */
export function lastAtMost(length: number, valueAt: (at: number) => number, value: number): number {
  let low = 0;
  for (let high = length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (valueAt(middle) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A written form without the ending that an acronym may have. */
export function bareForm(written: string): string {
  return written.replace(/['’]?s$/, "");
}

/** Each form's word, for `phraseStarts`. For an acronym, the other ways of writing its word get -1. */
export function wordsFor(forms: Forms, { ids, acronym }: Pick<Unit, "ids" | "acronym">): ArrayLike<number> {
  if (acronym === undefined) return forms.words;
  return Int32Array.from(forms.words, (word, form) =>
    word === ids[0] && bareForm(forms.text(form)) === acronym ? word : -1,
  );
}

/** Whether counting a unit takes more than one term's postings. */
export function needsTokens({ ids, acronym }: Pick<Unit, "ids" | "acronym">): boolean {
  return ids.length > 1 || acronym !== undefined;
}

/** The first token of each place where a word or phrase is counted. `words` gives each form's word, numbered as `ids` are. */
export function phraseStarts(
  tokens: Uint32Array,
  words: ArrayLike<number>,
  { ids, punctuated }: Pick<Unit, "ids" | "punctuated">,
): number[] {
  const barrier = punctuated ? SENTENCE_START : PAUSE;
  const starts: number[] = [];
  for (let start = 0; start + ids.length <= tokens.length; start++) {
    if (words[formOf(tokens[start])] !== ids[0] || tokens[start] & UNCOUNTED) continue;
    let at = 1;
    while (
      at < ids.length &&
      !(tokens[start + at] & barrier) &&
      words[formOf(tokens[start + at])] === ids[at]
    )
      at++;
    if (at === ids.length) starts.push(start);
  }
  return starts;
}
