import type { Document, GivenMention } from "../formats/records.js";
import { PAUSE, SENTENCE_START } from "./boundaries.js";
import type { Dictionary } from "./concepts/dictionary.js";
import { TermFinder } from "./concepts/finder.js";
import type { Meaning } from "./concepts/lookup.js";
import { withoutOverlaps } from "./concepts/overlaps.js";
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
  /** The form's position in the analysis's `forms`. */
  formId: number;
  /** Punctuation or the sentence's start comes before it. */
  pause: boolean;
}

/** Its span takes in the punctuation that closes it. */
export interface Sentence extends Span, TokenRange {}

export interface Mention extends Span, TokenRange {
  concept: ConceptDescription;
  /** Why the words were taken for the concept, where that is not plain from them. */
  reason?: string;
}

export interface Analysis {
  text: string;
  /** Every form that the tokeniser has met. The array is the same for all its texts. */
  forms: readonly WordForm[];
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
  dictionary: Dictionary;
  #finder: TermFinder;
  readonly #descriptions = new Map<number, ConceptDescription>();

  constructor(dictionary: Dictionary, tokens: Tokeniser = new Tokeniser()) {
    this.tokens = tokens;
    this.dictionary = dictionary;
    this.#finder = new TermFinder(this.tokens, dictionary);
  }

  /** Goes on with the same dictionary, whose file was opened again. */
  reopen(dictionary: Dictionary): this {
    this.dictionary = dictionary;
    this.#finder.reopen(dictionary);
    return this;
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
      for (const { firstToken, endToken, concept } of this.#finder.find())
        visit(firstToken, endToken - firstToken, concept);
    }
  }

  analyse(document: Document): Analysis {
    const mentions = this.mentions(document);
    return { ...passageOf(document.text, this.tokens), mentions };
  }

  /** A document's mentions, with no object for a token: leaves its tokens in `tokens`. */
  mentions(document: Document): Mention[] {
    this.#forgetFormsIfMany();
    this.split(document);
    if (!document.mentions && !document.verbatim && this.dictionary.size > 0) {
      return this.#finder.find().map(({ start, end, firstToken, endToken, concept, reason }) => {
        const mention = { start, end, firstToken, endToken, concept: this.describe(concept) };
        return reason ? { ...mention, reason } : mention;
      });
    }
    const { starts, ends } = this.tokens;
    const mentions: Mention[] = [];
    this.findMentions(document, (firstToken, length, concept) => {
      const endToken = firstToken + length;
      const span = { start: starts[firstToken], end: ends[endToken - 1] };
      mentions.push({ ...span, firstToken, endToken, concept: this.describe(concept) });
    });
    return mentions;
  }

  /** The forms of a short text, such as a typed term. */
  forms(text: string): WordForm[] {
    this.tokens.tokenise(text);
    return Array.from({ length: this.tokens.count }, (_, token) => this.tokens.formAt(token));
  }

  /** The concept that a whole term names. */
  lookUp(term: string): Meaning | undefined {
    return this.dictionary.size === 0 ? undefined : this.#finder.lookup.ofTyped(term);
  }

  /** A given id counts as the dictionary's concept if it is one of that concept's ids. */
  describe(concept: number | GivenMention): ConceptDescription {
    const { dictionary } = this;
    const number = typeof concept === "number" ? concept : dictionary.byId(concept.concept);
    if (number >= 0) return this.#describeListed(number);
    const { concept: id, name = id, type } = concept as GivenMention;
    return { id, name, types: type ? type.split(",") : [] };
  }

  #describeListed(concept: number): ConceptDescription {
    const { dictionary } = this;
    let description = this.#descriptions.get(concept);
    if (!description) {
      description = {
        id: dictionary.ids.at(concept),
        name: dictionary.name(concept),
        types: dictionary.types(concept),
      };
      this.#descriptions.set(concept, description);
    }
    return description;
  }

  /** Bounds memory over a long run. */
  #forgetFormsIfMany(): void {
    if (!this.tokens.isFull) return;
    this.tokens = new Tokeniser(this.tokens.language);
    this.#descriptions.clear();
    this.#finder = new TermFinder(this.tokens, this.dictionary);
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
  const { count, starts, ends, forms, formIds, flags } = tokens;
  const all = new Array<Token>(count);
  for (let at = 0; at < count; at++) {
    const formId = formIds[at];
    all[at] = {
      start: starts[at],
      end: ends[at],
      form: forms[formId],
      formId,
      pause: (flags[at] & PAUSE) !== 0,
    };
  }
  return { text, forms, tokens: all, sentences: sentencesOf(text, tokens) };
}

function sentencesOf(text: string, tokens: Tokeniser): Sentence[] {
  const sentences: Sentence[] = [];
  const { count, starts, ends, flags } = tokens;
  for (let firstToken = 0, endToken = 1; firstToken < count; firstToken = endToken++) {
    while (endToken < count && !(flags[endToken] & SENTENCE_START)) endToken++;
    const gap = text.slice(ends[endToken - 1], endToken < count ? starts[endToken] : text.length);
    const closing = gap === ". " ? 1 : gap.search(/\s|$/);
    sentences.push({ start: starts[firstToken], end: ends[endToken - 1] + closing, firstToken, endToken });
  }
  return sentences;
}

/** The mentions to show a reader: where they overlap, the longest, then the earliest. */
export function outermost<T extends TokenRange>(mentions: readonly T[]): T[] {
  const sorted = mentions.toSorted((a, b) => a.firstToken - b.firstToken);
  const kept: T[] = [];
  // Only a run of mentions that overlap needs the choice, and mostly its first covers the others.
  for (let first = 0, next = 1; first < sorted.length; first = next++) {
    let end = sorted[first].endToken;
    for (; next < sorted.length && sorted[next].firstToken < end; next++)
      end = Math.max(end, sorted[next].endToken);
    if (end === sorted[first].endToken) kept.push(sorted[first]);
    else for (const mention of withoutOverlaps(sorted.slice(first, next), tokensIn)) kept.push(mention);
  }
  return kept;
}

/** The tokens of a mention that has no gaps. */
export function tokensIn({ firstToken, endToken }: TokenRange): number[] {
  const tokens: number[] = [];
  for (let at = firstToken; at < endToken; at++) tokens.push(at);
  return tokens;
}
