/** A sample of the corpus as one long row of tokens, for learning from the words around a term. */

import type { Model } from "../../model/model.js";
import { formOf, LoadedTokens } from "../../model/tokens.js";
import { IntList } from "../../numeric/int-list.js";
import { PAUSE, SENTENCE_START } from "../../text/boundaries.js";
import type { Tokeniser } from "../../text/tokeniser.js";
import type { WordForm } from "../../text/word-form.js";

/** What stands before a token. From `comma` on, a phrase cannot cross it. */
export const GAP = {
  space: 0,
  hyphen: 1,
  nothing: 2,
  initial: 3,
  comma: 4,
  opening: 5,
  closing: 6,
  slash: 7,
  other: 8,
  sentence: 9,
} as const;

const BATCH = 2000;

export interface WordSample {
  /** The distinct words. */
  words: string[];
  /** 1 for each content word. */
  content: Uint8Array;
  /** Each token's position in `words`. */
  tokens: Uint32Array;
  /** The `GAP` before each token, and one more after the last. */
  gaps: Uint8Array;
}

/** A sample that also knows its documents, and how each token was written. */
export interface TokenSample extends WordSample {
  /** Each token's document, numbered within the sample. */
  documents: Uint32Array;
  documentCount: number;
  language: string;
  /** The distinct written forms, and each token's position among them. */
  forms: string[];
  formIds: Uint32Array;
}

export interface SampleOptions {
  /** Forms with the same result are one word. */
  wordOf(form: WordForm): string;
  /** Sees each document while the tokeniser holds it. `offset` is the position of its first token in the sample. */
  onDocument?(tokens: Tokeniser, offset: number): void;
  onProgress?(done: number): void;
}

/** Quick, since it reads no text, but it takes all punctuation within a sentence for a comma. Words are the model's. */
export async function readStoredSample(model: Model, drawn: Uint32Array): Promise<WordSample> {
  const stored = await LoadedTokens.load(model.text.scanTokens(drawn.toSorted()));
  const size = await tokenCount(model, drawn);
  const [tokens, gaps] = [new Uint32Array(size), new Uint8Array(size + 1)];
  let filled = 0;
  for (const document of drawn) {
    const {
      tokens: codes,
      forms: { words },
    } = stored.of(document);
    for (let at = 0; at < codes.length; at++, filled++) {
      tokens[filled] = words[formOf(codes[at])];
      gaps[filled] = codes[at] & SENTENCE_START ? GAP.sentence : codes[at] & PAUSE ? GAP.comma : GAP.space;
    }
  }
  gaps[size] = GAP.sentence;
  return { words: model.words.keys.all(), content: model.words.content.all(), tokens, gaps };
}

async function tokenCount(model: Model, drawn: Uint32Array): Promise<number> {
  const lengths = await model.text.lengths();
  return drawn.reduce((sum, document) => sum + lengths[document], 0);
}

/** Reads the text of the drawn documents, in their order. */
export async function readTokenSample(
  model: Model,
  drawn: Uint32Array,
  options: SampleOptions,
): Promise<TokenSample> {
  const room = (await tokenCount(model, drawn)) + 1;
  const [tokens, gaps, documents, formIds] = Array.from({ length: 4 }, () => new IntList(room));
  const [words, forms] = [new Map<string, number>(), new Map<string, number>()];
  const content: number[] = [];
  const wordOfForm: number[] = [];
  const numberOf = (form: WordForm): number => {
    if (!forms.has(form.text)) {
      const word = options.wordOf(form);
      if (!words.has(word)) words.set(word, content.push(Number(form.content)) - 1);
      forms.set(form.text, wordOfForm.push(words.get(word) as number) - 1);
    }
    return forms.get(form.text) as number;
  };

  let documentCount = 0;
  let known = { tokeniser: model.analyser.tokens, numbers: [] as number[] };
  while (documentCount < drawn.length) {
    for (const document of await model.text.read(drawn.subarray(documentCount, documentCount + BATCH))) {
      model.analyser.split(document);
      const split = model.analyser.tokens;
      // The analyser replaces its tokeniser from time to time, and forms are then numbered afresh.
      if (split !== known.tokeniser) known = { tokeniser: split, numbers: [] };
      const { numbers } = known;
      while (numbers.length < split.forms.length) numbers.push(-1);
      options.onDocument?.(split, tokens.length);
      for (let token = 0; token < split.count; token++) {
        const id = split.formIds[token];
        if (numbers[id] < 0) numbers[id] = numberOf(split.forms[id]);
        formIds.push(numbers[id]);
        tokens.push(wordOfForm[numbers[id]]);
        gaps.push(gapBefore(split, token));
        documents.push(documentCount);
      }
      documentCount++;
    }
    options.onProgress?.(documentCount / drawn.length);
  }
  gaps.push(GAP.sentence);
  return {
    words: [...words.keys()],
    content: Uint8Array.from(content),
    tokens: tokens.view(),
    gaps: new Uint8Array(gaps.view()),
    documents: documents.view(),
    documentCount,
    language: model.analyser.tokens.language,
    forms: [...forms.keys()],
    formIds: formIds.view(),
  };
}

function gapBefore({ text, flags, starts, ends }: Tokeniser, token: number): number {
  if (flags[token] & SENTENCE_START) return GAP.sentence;
  const [start, end] = [ends[token - 1], starts[token]];
  if (!(flags[token] & PAUSE)) {
    if (start === end) return GAP.nothing;
    return text[start] === "-" ? GAP.hyphen : text[start] === "." ? GAP.initial : GAP.space;
  }
  const gap = text.slice(start, end);
  if (/[)\]）]/.test(gap)) return GAP.closing;
  if (/[([（]/.test(gap)) return GAP.opening;
  return gap === "/" ? GAP.slash : /[,;，、；]/.test(gap) ? GAP.comma : GAP.other;
}
