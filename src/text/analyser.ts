import type { Document, GivenMention } from "../formats/records.js";
import { PAUSE, SENTENCE_START } from "./boundaries.js";
import type { Dictionary } from "./concepts/dictionary.js";
import { ConceptMapper, type Meaning } from "./concepts/mapper.js";
import { Tokeniser } from "./tokeniser.js";
import type { WordForm } from "./word-form.js";

/** Offsets count UTF-16 units of the original text. */
export interface Span {
  start: number;
  end: number;
}

/** Tokens `firstToken` up to but not including `endToken`. */
export interface TokenRange {
  firstToken: number;
  endToken: number;
}

export interface Token extends Span {
  form: WordForm;
  /** Punctuation or the sentence's start comes before it. */
  pause: boolean;
}

/** Its span takes in the punctuation that closes it. */
export interface Sentence extends Span, TokenRange {}

export interface Mention extends Span, TokenRange {
  concept: ConceptDescription;
}

export interface Analysis {
  text: string;
  tokens: Token[];
  sentences: Sentence[];
  /** By rising start, nested ones included. */
  mentions: Mention[];
}

export interface ConceptDescription {
  id: string;
  name: string;
  types: string[];
}

/** Receives a mention's first token, its token count, and its dictionary number or, failing that, what was given. */
export type MentionVisitor = (firstToken: number, length: number, concept: number | GivenMention) => void;

/** Text to tokens, sentences and concept mentions. Indexing, queries and new text all go through it. */
export class Analyser {
  /** Replaced, with its forms, when it has grown large; never in the middle of a document. */
  tokens: Tokeniser;
  readonly dictionary: Dictionary;
  #mapper: ConceptMapper;

  constructor(dictionary: Dictionary, tokens: Tokeniser = new Tokeniser()) {
    this.tokens = tokens;
    this.dictionary = dictionary;
    this.#mapper = new ConceptMapper(this.tokens, dictionary);
  }

  /** The fast path, with no object for a token: leaves the document's tokens in `tokens`. */
  split({ text, verbatim }: Document): void {
    if (verbatim) this.tokens.tokeniseVerbatim(text);
    else this.tokens.tokenise(text);
  }

  /** Reports the mentions of the document last split, by rising start. */
  findMentions(document: Document, visit: MentionVisitor): void {
    if (document.mentions) this.#placeGiven(document.mentions, visit);
    else if (document.verbatim) this.#placeIds(visit);
    else if (this.dictionary.size > 0) {
      this.#mapper.map(document.text);
      const { values, length } = this.#mapper.mentions;
      for (let at = 0; at < length; at += 3) visit(values[at], values[at + 1], values[at + 2]);
    }
  }

  analyse(document: Document): Analysis {
    this.#forgetFormsIfMany();
    const { tokens } = this;
    const mentions: Mention[] = [];
    this.split(document);
    this.findMentions(document, (firstToken, length, concept) => {
      const endToken = firstToken + length;
      const span = { start: tokens.starts[firstToken], end: tokens.ends[endToken - 1] };
      mentions.push({ ...span, firstToken, endToken, concept: this.describe(concept) });
    });
    return { ...passageOf(document.text, tokens), mentions };
  }

  /** The forms of a short text, such as a typed term. */
  forms(text: string): WordForm[] {
    this.tokens.tokenise(text);
    return Array.from({ length: this.tokens.count }, (_, token) => this.tokens.formAt(token));
  }

  /** The concept that a whole term names. */
  lookUp(term: string): Meaning | undefined {
    return this.dictionary.size === 0 ? undefined : this.#mapper.lookUp(term);
  }

  /** A given id counts as the dictionary's concept if it is one of that concept's ids. */
  describe(concept: number | GivenMention): ConceptDescription {
    const { dictionary } = this;
    const number = typeof concept === "number" ? concept : dictionary.byId(concept.concept);
    if (number >= 0)
      return {
        id: dictionary.ids.at(number),
        name: dictionary.name(number),
        types: dictionary.types(number),
      };
    const { concept: id, name = id, type } = concept as GivenMention;
    return { id, name, types: type ? type.split(",") : [] };
  }

  /** Bounds memory over a long run. */
  #forgetFormsIfMany(): void {
    if (!this.tokens.isFull) return;
    this.tokens = new Tokeniser();
    this.#mapper = new ConceptMapper(this.tokens, this.dictionary);
  }

  #placeIds(visit: MentionVisitor): void {
    const { tokens } = this;
    for (let token = 0; token < tokens.count; token++) {
      visit(token, 1, {
        start: tokens.starts[token],
        end: tokens.ends[token],
        concept: tokens.formAt(token).text,
      });
    }
  }

  #placeGiven(mentions: readonly GivenMention[], visit: MentionVisitor): void {
    const { tokens } = this;
    let first = 0;
    for (const mention of tokens.count === 0 ? [] : mentions.toSorted((a, b) => a.start - b.start)) {
      while (first + 1 < tokens.count && tokens.ends[first] <= mention.start) first++;
      let end = first + 1;
      while (end < tokens.count && tokens.starts[end] < mention.end) end++;
      visit(first, end - first, mention);
    }
  }
}

/** The tokens and sentences of the text that the tokeniser has just split. */
export function passageOf(text: string, tokens: Tokeniser): Omit<Analysis, "mentions"> {
  return {
    text,
    tokens: Array.from({ length: tokens.count }, (_, token) => ({
      start: tokens.starts[token],
      end: tokens.ends[token],
      form: tokens.formAt(token),
      pause: (tokens.flags[token] & PAUSE) !== 0,
    })),
    sentences: sentencesOf(text, tokens),
  };
}

function sentencesOf(text: string, tokens: Tokeniser): Sentence[] {
  const sentences: Sentence[] = [];
  for (let firstToken = 0, endToken = 1; firstToken < tokens.count; firstToken = endToken++) {
    while (endToken < tokens.count && !(tokens.flags[endToken] & SENTENCE_START)) endToken++;
    const lastEnd = tokens.ends[endToken - 1];
    const gap = text.slice(lastEnd, endToken < tokens.count ? tokens.starts[endToken] : text.length);
    const closing = /^\S*/.exec(gap)?.[0] ?? "";
    sentences.push({ start: tokens.starts[firstToken], end: lastEnd + closing.length, firstToken, endToken });
  }
  return sentences;
}

/** The mentions to show a reader: where they overlap, the longest, then the earliest. */
export function outermost<T extends TokenRange>(mentions: readonly T[]): T[] {
  const size = (mention: T): number => mention.endToken - mention.firstToken;
  const taken = new Set<number>();
  const kept: T[] = [];
  for (const mention of mentions.toSorted((a, b) => size(b) - size(a) || a.firstToken - b.firstToken)) {
    const tokens = Array.from({ length: size(mention) }, (_, at) => mention.firstToken + at);
    if (tokens.some((token) => taken.has(token))) continue;
    for (const token of tokens) taken.add(token);
    kept.push(mention);
  }
  return kept.sort((a, b) => a.firstToken - b.firstToken);
}
