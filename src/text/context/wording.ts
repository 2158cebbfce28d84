/** A text as the rules of one language see it: each token's word and classes, and the marks between tokens. */

import type { Token, TokenRange } from "../analyser.js";
import { INVISIBLE } from "../layout/padding.js";
import { readable } from "../layout/readable.js";
import type { WordForm } from "../word-form.js";
import type { Shape, WordClass } from "./language.js";
import { lastFrom, type Passage, tagOf } from "./passage.js";
import { matchPhrase, type Phrase } from "./phrases.js";
import { NO_WORD, type Rulebook, type Word } from "./rulebook.js";

const LONGEST_LABEL = 3;
/** No list runs over these. */
const DIVIDER = /[;:；：，|\t=•☐□■☒☑]|\s[-–—]+\s|--|—|#|\/\/|->|→|\[ ?\]/;

type ShapeTest = (wording: Wording, at: number, form: WordForm) => boolean;

export class Wording {
  static readonly #SHAPES: ReadonlyMap<string, ShapeTest> = new Map(
    Object.entries({
      any: () => true,
      content: (wording, at) => wording.word(at).content,
      digits: (_wording, _at, { text }) => text.charCodeAt(0) <= 0x39,
      accented: (_wording, _at, { text }) => !/^[ -~]*$/.test(text),
      plain: (wording, at) => !wording.is(at, "accented"),
      adjective: (wording, at) => wording.tag(at) === "JJ",
      contractedEd: (_wording, _at, { text }) => /['’]e?d$/i.test(text),
      contractedWill: (_wording, _at, { text }) => /['’]ll$/i.test(text),
      acronym: (_wording, _at, { acronym }) => acronym,
      lower: (_wording, _at, { text }) => text === text.toLowerCase(),
      plural: (_wording, _at, { text }) => /s$|^children$/i.test(text),
      singular: (wording, at) => !wording.is(at, "plural"),
      noun: (wording, at) => wording.word(at).content && /^(?:NN|VBP?$|$)/.test(wording.tag(at)),
      adverb: (wording, at, { noun }) => wording.tag(at) === "RB" || noun.endsWith("mente"),
      gerund: (_wording, _at, { content, noun }) => content && /..ing$/.test(noun),
      action: (wording, at) => wording.tag(at).startsWith("VB") || wording.#isFinite(at),
      finite: (wording, at) => !wording.harmless.has(at) && wording.#isFinite(at),
      number: (wording, at) => wording.is(at, "digits") || wording.word(at).classes.has("number"),
    } satisfies Record<Shape | "number", ShapeTest>),
  );

  /** Without markup and hard wrapping, at the offsets of the original. */
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly sentences: readonly TokenRange[];
  /** The tokens of the harmless phrases found so far. They are no verbs, relatives or stops. */
  readonly harmless: Set<number> = new Set();
  /** False for most texts, whose sentences then need no search for signs. */
  readonly mayHaveSigns: boolean;
  readonly #rulebook: Rulebook;
  readonly #words: (Word | undefined)[];
  #lastSentence: TokenRange = { firstToken: 0, endToken: 0 };

  constructor({ text, forms, tokens, sentences }: Passage, rulebook: Rulebook) {
    this.text = readable(text);
    this.mayHaveSigns = /[[☐□☒☑✓✔Ø∅+＋?]|[(（][-–−－ xX][)）]/.test(this.text);
    this.tokens = tokens;
    this.sentences = sentences;
    this.#rulebook = rulebook;
    this.#words = rulebook.wordsOf(forms);
  }

  /** Beyond the text there is only a word that the rules know nothing of. */
  word(at: number): Word {
    if (at < 0 || at >= this.tokens.length) return NO_WORD;
    const { form, formId } = this.tokens[at];
    this.#words[formId] ??= this.#rulebook.wordOf(form);
    return this.#words[formId];
  }

  /** The token's word as the rules spell it, or "" beyond the text. */
  key(at: number): string {
    return this.word(at).key;
  }

  is(at: number, kind: WordClass | Shape): boolean {
    if (at < 0 || at >= this.tokens.length) return false;
    const test = Wording.#SHAPES.get(kind);
    if (test) return test(this, at, this.tokens[at].form);
    const { classes } = this.word(at);
    if (classes.size === 0 || !classes.has(kind)) return false;
    // "OR" and "AM" are acronyms.
    const { acronym, content } = this.tokens[at].form;
    return !acronym || content || kind === "heading" || kind === "no";
  }

  /** The likeliest Penn Treebank tag of a common English word, or "". */
  tag(at: number): string {
    const word = this.word(at);
    word.tag ??= tagOf(this.tokens[at]);
    return word.tag;
  }

  /** A verb that is sure to be that of a clause. */
  isMainVerb(at: number): boolean {
    if (this.harmless.has(at)) return false;
    const hasEnding = this.#rulebook.verbEndings?.test(this.tokens[at].form.text) ?? false;
    return hasEnding || this.is(at, "auxiliary") || this.is(at, "verb");
  }

  /** Whether punctuation or an edge of the text stands just before this token. */
  pauses(at: number): boolean {
    return at >= this.tokens.length || this.tokens[at].pause;
  }

  /** The characters between a token and the one before; past the last token, the rest of the text. */
  gap(at: number): string {
    const gap = this.text.slice(this.tokens[at - 1]?.end ?? 0, this.tokens[at]?.start ?? this.text.length);
    return gap.length > 1 ? gap.replace(INVISIBLE, "") : gap;
  }

  sentenceOf(at: number): TokenRange {
    if (at < this.#lastSentence.firstToken || at >= this.#lastSentence.endToken)
      this.#lastSentence = lastFrom(this.sentences, at) as TokenRange;
    return this.#lastSentence;
  }

  /** Whether punctuation that ends a list, or the number of an item, stands here. */
  divides(at: number): boolean {
    return (this.pauses(at) && DIVIDER.test(this.gap(at))) || this.isItemNumber(at);
  }

  /** The 2 of "2. Gout" and of "(2) Gout". */
  isItemNumber(at: number): boolean {
    if (!this.is(at, "digits") || this.tokens[at].form.text.length > 2 || at + 1 === this.tokens.length)
      return false;
    const [before, after] = [this.gap(at), this.gap(at + 1)];
    if (/\($/.test(before))
      return /^\) +$/.test(after) && (/[,.;:\n]/.test(before) || this.#isCapitalised(at + 1));
    return /^[.)][ \t]*$/.test(after) && (at === 0 || /\s$/.test(before));
  }

  /** Whether a bullet or a number at the start of a line, or a number after a stop or colon, comes with this token. */
  startsItem(at: number): boolean {
    return /\n[ \t]*[-*•·▪◦●○–#]/.test(this.gap(at)) || (this.pauses(at) && this.isItemNumber(at));
  }

  /** Whether the next label of a form starts here, with no punctuation before it: "Fever: no [Cough]: yes". */
  startsLabel(at: number): boolean {
    if (at === 0 || at >= this.tokens.length) return false;
    const standsOut = this.#isCapitalised(at) && (!this.#isCapitalised(at - 1) || this.#isAnswer(at - 1));
    if (!standsOut && this.gap(at) !== "  " && !this.#isAnswer(at - 1)) return false;
    let end = at + 1;
    while (end < at + LONGEST_LABEL && !this.pauses(end)) end++;
    if (!/^ ?[:=]/.test(this.gap(end))) return false;
    return (
      this.#isAnswer(end) ||
      ((standsOut || this.gap(at) === "  ") &&
        (end === at + 1 || !this.#isCapitalised(end - 1) || this.is(at, "heading")))
    );
  }

  startsStop(at: number): boolean {
    return this.#starts(at, this.word(at).phrases.stops);
  }

  startsAside(at: number): boolean {
    return this.#starts(at, this.word(at).phrases.asides);
  }

  #starts(at: number, phrases: readonly Phrase[]): boolean {
    for (const phrase of phrases)
      if ((phrase.own || !this.harmless.has(at)) && matchPhrase(this, phrase, at) >= 0) return true;
    return false;
  }

  /** "Decreased" in "decreased appetite" has no tense. */
  #isFinite(at: number): boolean {
    const tag = this.tag(at);
    if (this.isMainVerb(at) || tag === "VBZ" || this.key(at) === "not") return true;
    return (
      (tag === "VBD" || tag === "VBN") &&
      !this.pauses(at + 1) &&
      !this.is(at + 1, "content") &&
      !this.is(at + 1, "or")
    );
  }

  #isAnswer(at: number): boolean {
    return (this.is(at, "yes") || this.is(at, "no")) && /[:=?]/.test(this.gap(at));
  }

  #isCapitalised(at: number): boolean {
    return /\p{Lu}/u.test(this.text[this.tokens[at].start]);
  }
}
