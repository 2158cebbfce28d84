/** Finds the cues of one sentence, and what each covers. */

import type { Span, TokenRange } from "../analyser.js";
import type { Effect } from "./language.js";
import { matchPhrase } from "./phrases.js";
import { isForward, reachOf } from "./reach.js";
import type { CuePhrase } from "./rulebook.js";
import { findSigns } from "./signs.js";
import type { Subject } from "./subject.js";
import type { Wording } from "./wording.js";

/** A cue as it stands in the text. A sign has no tokens. */
export type FoundCue = Span & Partial<TokenRange>;

const STATUS_EFFECTS: ReadonlySet<Effect> = new Set(["past", "ended", "allergy", "current"]);

export class SentenceCues {
  /** For each effect, the nearest cue that covers each token. */
  readonly covering: Partial<Record<Effect, Map<number, FoundCue>>> = {};
  /** The cues that reach the end of the sentence, and so cover a list that follows it. */
  readonly leading: Partial<Record<Effect, FoundCue>> = {};
  readonly #wording: Wording;
  readonly #sentence: TokenRange;
  readonly #subject: Subject;

  constructor(wording: Wording, sentence: TokenRange, subject: Subject) {
    this.#wording = wording;
    this.#sentence = sentence;
    this.#subject = subject;
    const signs = findSigns(wording, sentence);
    const found = this.#find(
      sentence,
      signs.flatMap(({ words = [] }) => words),
    );
    for (const [cue, phrases] of found) this.#apply(cue, phrases);
    for (const { effect, covers, start, end } of signs) this.#cover(effect, { start, end }, covers);
    this.#readNextSentence();
    if (found.length > 0 || this.covering.ended) this.#spreadOverHabits();
  }

  /** The cues, left to right, each with the phrases that it is. Where they overlap, the earliest wins, then the longest. */
  #find({ firstToken, endToken }: TokenRange, passedOver: readonly number[]): [TokenRange, CuePhrase[]][] {
    const wording = this.#wording;
    const found: [TokenRange, CuePhrase[]][] = [];
    for (let first = firstToken; first < endToken; first++) {
      const candidates = wording.phrasesAt(first)?.cues;
      if (!candidates?.length || passedOver.includes(first)) continue;
      let longest = first;
      let phrases: CuePhrase[] = [];
      for (const phrase of candidates) {
        const end = matchPhrase(wording, phrase, first);
        if (end < longest || end > endToken || !this.#holds(phrase)) continue;
        if (end > longest) [longest, phrases] = [end, [phrase]];
        else if (phrases[0].rule && (!phrases[0].own || phrase.own)) phrases.push(phrase);
      }
      if (longest === first) continue;
      if (phrases[0].rule) found.push([{ firstToken: first, endToken: longest }, phrases]);
      // The "family" of "family history" is nobody.
      if (!phrases[0].rule || phrases[0].rule.effect === "other")
        for (let at = first; at < longest; at++) wording.harmless.add(at);
      first = longest - 1;
    }
    return found;
  }

  #holds({ rule, needs }: CuePhrase): boolean {
    if (rule?.subject && rule.subject !== this.#subject) return false;
    if (!needs) return true;
    const { firstToken, endToken } = this.#sentence;
    if (needs.has("?")) return this.#wording.gap(endToken).includes("?");
    for (let at = firstToken; at < Math.min(endToken, firstToken + LONGEST_SENTENCE); at++)
      if (needs.has(this.#wording.key(at))) return true;
    return false;
  }

  /** A cue gives at most one context and one status: that of the first rule that covers anything. */
  #apply(tokens: TokenRange, phrases: readonly CuePhrase[]): void {
    const wording = this.#wording;
    const cue = {
      ...tokens,
      start: wording.tokens[tokens.firstToken].start,
      end: wording.tokens[tokens.endToken - 1].end,
    };
    const given = new Set<boolean>();
    for (const { rule } of phrases) {
      if (!rule || given.has(STATUS_EFFECTS.has(rule.effect))) continue;
      const { effect, reach } = rule;
      // Nothing has ended in "did not quit" or "hopes to quit".
      if (effect === "ended" && this.#isDoubted(tokens.firstToken) && reach !== "self") continue;
      const covers = reachOf(wording, tokens, reach, effect === "negated");
      if (isForward(reach) && this.#leadsIn(tokens, covers)) this.leading[effect] = cue;
      // A word that is its own cue, as "smoked" is, must still count as covered.
      if (covers.length > 0)
        this.#cover(effect, reach === "self" ? { start: cue.start, end: cue.end } : cue, covers);
      if (covers.length > 0) given.add(STATUS_EFFECTS.has(effect));
    }
  }

  #isDoubted(at: number): boolean {
    return Boolean(this.covering.hypothetical?.has(at) || this.covering.negated?.has(at));
  }

  /** "Denies:" and "call if you have any of the following:" introduce a list; "no distress:" does not. */
  #leadsIn(cue: TokenRange, covers: readonly number[]): boolean {
    const wording = this.#wording;
    const last = this.#sentence.endToken - 1 - Number(wording.isItemNumber(this.#sentence.endToken - 1));
    if (cue.endToken > last)
      return !wording.pauses(cue.firstToken) || !/[:?=]/.test(wording.gap(cue.firstToken));
    return covers.includes(last) && (wording.is(last, "leadIn") || !wording.is(last, "content"));
  }

  #cover(effect: Effect, cue: FoundCue, tokens: readonly number[]): void {
    this.covering[effect] ??= new Map();
    for (const at of tokens) this.covering[effect].set(at, cue);
  }

  /** The answer to a question, or the end of a habit, may be a sentence of its own: "Fever? No.", "Smoker. Quit in 1990." */
  #readNextSentence(): void {
    const wording = this.#wording;
    const { firstToken, endToken } = this.#sentence;
    if (endToken === wording.tokens.length) return;
    let hasHabit = false;
    for (let at = firstToken; at < endToken && !hasHabit; at++)
      hasHabit = wording.entry(at)?.habit !== undefined;
    const next = wording.sentenceOf(endToken);
    const isAsked = next.endToken - endToken <= 2 || /[?？:：]|\.\./.test(wording.gap(endToken));
    if (!hasHabit && !isAsked) return;
    if (isAsked)
      for (const sign of findSigns(wording, next))
        if (sign.words) this.#cover(sign.effect, sign, sign.covers);
    for (const [cue, phrases] of this.#find(next, [])) {
      const isAnswer = isAsked && cue.firstToken === endToken;
      this.#apply(
        cue,
        phrases.filter(({ rule }) => (rule?.reach === "label" ? isAnswer : rule?.reach === "habit")),
      );
    }
  }

  /** A status given to one word for a habit goes to the others: "smoked cigars for years, but quit smoking". */
  #spreadOverHabits(): void {
    const { firstToken, endToken } = this.#sentence;
    for (const effect of ["past", "ended", "current"] as const) {
      const cues = new Map(
        [...(this.covering[effect] ?? [])].map(([at, cue]) => [this.#wording.entry(at)?.habit, cue]),
      );
      cues.delete(undefined);
      for (let at = firstToken; at < endToken && cues.size > 0; at++) {
        const cue = cues.get(this.#wording.entry(at)?.habit);
        if (cue) this.#cover(effect, cue, [at]);
      }
    }
  }
}

/** Of text without full stops, only so many words are searched for a word that a rule needs. */
const LONGEST_SENTENCE = 200;
