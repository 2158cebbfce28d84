/** Finds the cues of one sentence, and what each covers. */

import type { Span, TokenRange } from "../analyser.js";
import type { Effect } from "./language.js";
import { type Meaning, matchPhrase, type Phrase } from "./phrases.js";
import { isForward, reachOf } from "./reach.js";
import { cuesBefore } from "./rulebook.js";
import { findSigns, type Sign } from "./signs.js";
import type { Subject } from "./subject.js";
import type { Wording } from "./wording.js";

/** A cue as it stands in the text. A sign has no tokens. */
export type FoundCue = Span & Partial<TokenRange>;

const STATUS_EFFECTS: ReadonlySet<Effect> = new Set(["past", "ended", "allergy", "current"]);

/** Of text without full stops, only so many words are searched for a word that a rule needs. */
const LONGEST_SENTENCE = 200;
const LONGEST_ANSWER = 4;

export class SentenceCues {
  /** For each effect, the nearest cue that covers each token. */
  readonly covering: Map<Effect, Map<number, FoundCue>> = new Map();
  /** The cues that reach the end of the sentence, and so cover a list that follows it. */
  leading: Partial<Record<Effect, FoundCue>> | undefined;
  readonly #wording: Wording;
  readonly #sentence: TokenRange;
  readonly #subject: Subject;
  #namesHabit = false;

  constructor(wording: Wording, sentence: TokenRange, subject: Subject) {
    this.#wording = wording;
    this.#sentence = sentence;
    this.#subject = subject;
    const signs = findSigns(wording, sentence);

    for (const [cue, rules] of this.#find(sentence, signs)) this.#apply(cue, rules);
    for (const { effect, covers, start, end } of signs) this.#cover(effect, { start, end }, covers);
    this.#readNextSentence();
    if (this.#namesHabit) this.#spreadOverHabits();
  }

  /** The cues, left to right, each with its rules. Where they overlap, the earliest wins, then the longest. */
  #find(sentence: TokenRange, signs: readonly Sign[]): [TokenRange, Meaning[]][] {
    const wording = this.#wording;
    const found: [TokenRange, Meaning[]][] = [];
    for (let first = sentence.firstToken, longest = first; first < sentence.endToken; first++) {
      const word = wording.word(first);
      if (!word.mayBeCue) continue;
      if (word.habit) this.#namesHabit = true;
      if (first < longest) continue;
      let phrases: Phrase[] | undefined;
      for (const phrase of cuesBefore(word, wording.key(first + 1))) {
        const end = matchPhrase(wording, phrase, first);
        if (end < longest || end > sentence.endToken || !this.#holds(phrase.rule, sentence)) continue;
        if (end > longest || !phrases) phrases = [phrase];
        else if (phrases[0].rule && (!phrases[0].own || phrase.own)) phrases.push(phrase);
        longest = end;
      }
      if (!phrases || signs.some(({ words }) => words?.includes(first))) continue;
      const rules = phrases.map(({ rule }) => rule).filter((rule) => rule !== undefined);
      if (rules.length > 0) found.push([{ firstToken: first, endToken: longest }, rules]);
      // The "family" of "family history" is nobody.
      if (rules.length === 0 || rules[0].effect === "other")
        for (let at = first; at < longest; at++) wording.harmless.add(at);
    }
    return found;
  }

  #holds(rule: Meaning | undefined, { firstToken, endToken }: TokenRange): boolean {
    if (rule?.subject && rule.subject !== this.#subject) return false;
    if (!rule?.needs) return true;
    if (rule.needs.has("?")) return this.#wording.gap(endToken).includes("?");
    for (let at = firstToken; at < Math.min(endToken, firstToken + LONGEST_SENTENCE); at++)
      if (rule.needs.has(this.#wording.key(at))) return true;
    return false;
  }

  /** A cue gives at most one context and one status: that of the first rule that covers anything. */
  #apply(tokens: TokenRange, rules: readonly Meaning[]): void {
    const wording = this.#wording;
    const { firstToken, endToken } = tokens;
    const [start, end] = [wording.tokens[firstToken].start, wording.tokens[endToken - 1].end];
    const cue = { start, end, firstToken, endToken };
    let [gaveContext, gaveStatus] = [false, false];
    for (const { effect, reach } of rules) {
      const isStatus = STATUS_EFFECTS.has(effect);
      if (isStatus ? gaveStatus : gaveContext) continue;
      // Nothing has ended in "did not quit" or "hopes to quit".
      if (effect === "ended" && reach !== "self" && this.#isDoubted(firstToken)) continue;
      const covers = reachOf(wording, tokens, reach, effect === "negated");
      if (isForward(reach) && this.#leadsIn(tokens, covers))
        this.leading = { ...this.leading, [effect]: cue };
      if (covers.length === 0) continue;
      // A word that is its own cue, as "exfumador" is, must still count as covered.
      this.#cover(effect, reach === "self" ? { start, end } : cue, covers);
      if (isStatus) gaveStatus = true;
      else gaveContext = true;
    }
  }

  #isDoubted(at: number): boolean {
    return Boolean(this.covering.get("hypothetical")?.has(at) || this.covering.get("negated")?.has(at));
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
    const cues = this.covering.get(effect) ?? new Map<number, FoundCue>();
    for (const at of tokens) cues.set(at, cue);
    this.covering.set(effect, cues);
  }

  /** The answer to a question, or the end of a habit, may be a sentence of its own: "Fever? No.", "Smoker. Quit in 1990." */
  #readNextSentence(): void {
    const wording = this.#wording;
    const { endToken } = this.#sentence;
    if (endToken === wording.tokens.length) return;
    const isAsked =
      wording.pauses(endToken + 1) ||
      wording.pauses(endToken + 2) ||
      /[?？:：]|\.\./.test(wording.gap(endToken));
    if (!isAsked && !this.#namesHabit) return;
    const next = wording.sentenceOf(endToken);
    const signs = findSigns(wording, next);
    for (const sign of signs) if (sign.words) this.#cover(sign.effect, sign, sign.covers);
    const opening = this.#namesHabit
      ? next
      : { firstToken: endToken, endToken: Math.min(next.endToken, endToken + LONGEST_ANSWER) };
    for (const [cue, rules] of this.#find(opening, signs)) {
      const isAnswer =
        cue.firstToken === endToken &&
        (next.endToken <= cue.endToken || /[?？:：]|\.\./.test(wording.gap(endToken)));
      this.#apply(
        cue,
        rules.filter(({ reach }) => (reach === "label" ? isAnswer : reach === "habit")),
      );
    }
  }

  /** A status given to one word for a habit goes to the others: "smoked cigars for years, but quit smoking". */
  #spreadOverHabits(): void {
    const { firstToken, endToken } = this.#sentence;
    const habitAt = (at: number): string | undefined => this.#wording.word(at).habit;
    for (const effect of ["past", "ended", "current"] as const) {
      const cues = new Map([...(this.covering.get(effect) ?? [])].map(([at, cue]) => [habitAt(at), cue]));
      cues.delete(undefined);
      for (let at = firstToken; at < endToken && cues.size > 0; at++) {
        const cue = cues.get(habitAt(at));
        if (cue) this.#cover(effect, cue, [at]);
      }
    }
  }
}
