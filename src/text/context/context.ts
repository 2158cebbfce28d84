/** The context of a mention, after ConText (Harkema et al. 2009), with rules for first-person text added. */

import type { Span, TokenRange } from "../analyser.js";
import { type Effect, findCues } from "./cues.js";
import { Experiencers } from "./experiencer.js";
import type { ContextOptions, Status } from "./options.js";
import { lastFrom, type Passage } from "./passage.js";
import { reachOf } from "./reach.js";
import { findSections, type Section } from "./sections.js";
import { answerAfter, generalRemark, yesNoQuestion } from "./sentence-forms.js";
import { findSigns, type Signs } from "./signs.js";
import { guessSubject, type Subject } from "./subject.js";

/** Where several apply, the later in this list wins: `other` is something that did happen, to someone else. */
export type Context = "affirmed" | "other" | "hypothetical" | "negated";

export interface MentionContext {
  context: Context;
  status?: Status;
  /** The words that decided the context, as written. Null for an affirmed mention. */
  cue: string | null;
  /** The heading that the mention stands under. */
  section: string | null;
}

export { type ContextOptions, checkContextOptions } from "./options.js";

/** What is worked out once for a sentence. */
interface Reading {
  /** For each effect, the nearest cue that covers each token. */
  covering: Record<Effect, Map<number, TokenRange>>;
  signs: Signs;
  experiencers: Experiencers;
}

/** Reads the contexts of one document. A sentence is read only when a mention in it is asked about. */
export class ContextReader {
  readonly subject: Subject;
  readonly #passage: Passage;
  readonly #sections: Section[];
  #last: { sentence: TokenRange; reading: Reading } | undefined;

  /** `usualSubject` is for a text that does not show whom it is about. */
  constructor(passage: Passage, { subject }: ContextOptions = {}, usualSubject: Subject = "patient") {
    this.#passage = passage;
    this.#sections = findSections(passage);
    this.subject = subject ?? guessSubject(passage, this.#sections.length) ?? usualSubject;
  }

  /** Takes a mention's own tokens, rising; they need not adjoin. A cue among them is part of what is said. */
  read(own: readonly number[]): MentionContext {
    const section = lastFrom(this.#sections, own[0]);
    const [context, cue] = this.#decide(own, section);
    return {
      context,
      status: "current",
      cue: cue ? this.#textOf(cue) : null,
      section: section ? this.#textOf(section.heading) : null,
    };
  }

  /** The words that give a mention to someone other than the subject, whatever its context: "sister", "her". */
  personOf(own: readonly number[]): TokenRange | undefined {
    const mention = { firstToken: own[0], endToken: own[own.length - 1] + 1 };
    return this.#readingAt(own[0]).experiencers.otherPerson(mention);
  }

  isNegated(token: number): boolean {
    return this.#cueFor("negated", [token], lastFrom(this.#sections, token)) !== undefined;
  }

  #decide(own: readonly number[], section: Section | undefined): [Context, Span?] {
    for (const effect of ["negated", "hypothetical"] as const) {
      const cue = this.#cueFor(effect, own, section);
      if (cue) return [effect, cue];
    }
    const person = this.personOf(own);
    const cue = person ? this.#spanOf(person) : headingThatGives("other", section, own[0]);
    return cue ? ["other", cue] : ["affirmed"];
  }

  #cueFor(effect: Effect, own: readonly number[], section: Section | undefined): Span | undefined {
    const reading = this.#readingAt(own[0]);
    const covering = reading.covering[effect];
    const sign = reading.signs[effect].get(own[0]);
    if (sign) return sign;
    for (const token of own) {
      const cue = covering.get(token);
      if (cue && !own.some((at) => at >= cue.firstToken && at < cue.endToken)) return this.#spanOf(cue);
    }
    return headingThatGives(effect, section, own[0]);
  }

  #readingAt(token: number): Reading {
    const sentence = lastFrom(this.#passage.sentences, token) as TokenRange;
    if (this.#last?.sentence !== sentence) this.#last = { sentence, reading: this.#readSentence(sentence) };
    return this.#last.reading;
  }

  #readSentence(sentence: TokenRange): Reading {
    const passage = this.#passage;
    const covering: Reading["covering"] = { negated: new Map(), hypothetical: new Map() };
    const cover = (effect: Effect, cue: TokenRange, { firstToken, endToken }: TokenRange): boolean => {
      for (let at = firstToken; at < endToken; at++) covering[effect].set(at, cue);
      return endToken > firstToken;
    };
    for (const { cue, covers } of [
      yesNoQuestion(passage, sentence),
      this.subject === "writer" ? generalRemark(passage, sentence) : undefined,
    ].filter((found) => found !== undefined))
      cover("hypothetical", cue, covers);
    const cues = findCues(passage.tokens, sentence);
    for (const cue of [...cues, ...answerAfter(passage, sentence)]) {
      const within = cue.firstToken < sentence.endToken ? sentence : { ...sentence, endToken: cue.endToken };
      // A new negation ends the reach of the one before: in "no job, no money" each has its own.
      if (cue.rules.some(({ effect }) => effect === "negated"))
        for (let at = cue.firstToken; covering.negated.delete(at); ) at++;
      cue.rules.some(
        (rule) => "reach" in rule && cover(rule.effect, cue, reachOf(passage, within, cue, rule.reach)),
      );
    }
    return {
      covering,
      signs: findSigns(passage, sentence),
      experiencers: new Experiencers(passage, sentence, cues, this.subject),
    };
  }

  #spanOf({ firstToken, endToken }: TokenRange): Span {
    return { start: this.#passage.tokens[firstToken].start, end: this.#passage.tokens[endToken - 1].end };
  }

  #textOf({ start, end }: Span): string {
    return this.#passage.text.slice(start, end);
  }
}

/** The tokens of a mention that has no gaps. */
export function tokensIn({ firstToken, endToken }: TokenRange): number[] {
  return Array.from({ length: endToken - firstToken }, (_, at) => firstToken + at);
}

function headingThatGives(context: Context, section: Section | undefined, token: number): Span | undefined {
  return section?.gives?.context === context && token < section.gives.endToken ? section.heading : undefined;
}
