/** The context and status of a mention, after ConText (Harkema et al. 2009), with rules for forms and first-person text added. */

import type { Span, TokenRange } from "../analyser.js";
import { Experiencers } from "./experiencer.js";
import type { Effect } from "./language.js";
import { languageOfNote, NO_LANGUAGE, type ReaderOptions, type Status } from "./options.js";
import { lastFrom, type Passage } from "./passage.js";
import { rulebookFor } from "./rulebook.js";
import { findLists, findSections, type List, type Section } from "./sections.js";
import { type FoundCue, SentenceCues } from "./sentence.js";
import { guessSubject, type Subject } from "./subject.js";
import { Wording } from "./wording.js";

export type { ContextOptions } from "./options.js";

/** Where several apply, the later in this list wins: `other` is something that did happen, to someone else. */
export type Context = "affirmed" | "other" | "hypothetical" | "negated";

export interface MentionContext {
  context: Context;
  status: Status;
  /** The words that decided the context, as written. Null for an affirmed mention. */
  cue: string | null;
  /** The heading that the mention stands under. */
  section: string | null;
}

interface SentenceReading {
  sentence: TokenRange;
  cues: SentenceCues;
  /** The cues of the line that introduces the list which the sentence is an item of. */
  leading: SentenceCues["leading"];
  experiencers?: Experiencers;
}

/** Reads the contexts of one note or post. Nothing is read until a mention is asked about, and then only its sentence. */
export class ContextReader {
  readonly #passage: Passage;
  readonly #options: ReaderOptions;
  readonly #usualSubject: Subject;
  #note: { wording: Wording; sections: Section[]; lists: List[]; subject: Subject } | undefined;
  #last: SentenceReading | undefined;
  #lastList: { list: List; leading: SentenceCues["leading"] } | undefined;

  /** `usualSubject` is for a text that does not show whom it is about. */
  constructor(passage: Passage, options: ReaderOptions = {}, usualSubject: Subject = "patient") {
    this.#passage = passage;
    this.#options = options;
    this.#usualSubject = usualSubject;
  }

  get subject(): Subject {
    return this.#readNote().subject;
  }

  /** Takes a mention's own tokens, rising; they need not adjoin. A cue among them is part of what is said. */
  read(own: readonly number[]): MentionContext {
    if (this.#options.language === NO_LANGUAGE)
      return { context: "affirmed", status: "current", cue: null, section: null };
    const section = lastFrom(this.#readNote().sections, own[0]);
    const [context, cue] = this.#decide(own, section);
    return {
      context,
      status: this.#statusOf(own, section),
      cue: cue ? this.#textOf(cue) : null,
      section: section ? this.#textOf(this.#spanOf(section.heading)) : null,
    };
  }

  /** The word that gives a mention to someone other than the subject, whatever its context: "sister", "her". */
  personOf(own: readonly number[]): TokenRange | undefined {
    const { wording, subject } = this.#readNote();
    const reading = this.#readingAt(own[0]);
    reading.experiencers ??= new Experiencers(wording, reading.sentence, subject);
    const person = reading.experiencers.otherPerson({
      firstToken: own[0],
      endToken: own[own.length - 1] + 1,
    });
    return person === undefined ? undefined : { firstToken: person, endToken: person + 1 };
  }

  isNegated(token: number): boolean {
    if (this.#options.language === NO_LANGUAGE) return false;
    const section = lastFrom(this.#readNote().sections, token);
    return (
      this.#cueFor("negated", [token], section) !== undefined && !this.#cueFor("affirmed", [token], section)
    );
  }

  #decide(own: readonly number[], section: Section | undefined): [Context, Span?] {
    if (!this.#cueFor("affirmed", own, section))
      for (const effect of ["negated", "hypothetical"] as const) {
        const cue = this.#cueFor(effect, own, section);
        if (cue) return [effect, cue];
      }
    const person = this.personOf(own);
    const cue = person ? this.#spanOf(person) : this.#cueFor("other", own, section);
    return cue ? ["other", cue] : ["affirmed"];
  }

  /** An allergy wins over all else, and the past loses. Between "quit" and "still" or "again", the later word decides. */
  #statusOf(own: readonly number[], section: Section | undefined): Status {
    if (this.#cueFor("allergy", own, section)) return "allergy";
    const [ended, past] = [this.#cueFor("ended", own, section), this.#cueFor("past", own, section)];
    if (!ended && !past) return "current";
    const current = this.#cueFor("current", own, section);
    if (current && (!ended || current.start > ended.start)) return "current";
    return ended ? "ended" : "past";
  }

  /** The cue in the mention's sentence, else in the line that introduces its list, else its heading. */
  #cueFor(effect: Effect, own: readonly number[], section: Section | undefined): Span | undefined {
    const { cues, leading } = this.#readingAt(own[0]);
    const covering = cues.covering.get(effect);
    if (covering)
      for (const token of own) {
        const cue = covering.get(token);
        if (cue && (effect === "past" || !isAmong(cue, own))) return cue;
      }
    const isUnderHeading = section?.effect === effect && own[0] < section.effectEnd;
    return isUnderHeading ? this.#spanOf(section.heading) : leading?.[effect];
  }

  #readNote(): { wording: Wording; sections: Section[]; lists: List[]; subject: Subject } {
    if (this.#note) return this.#note;
    const language = languageOfNote(this.#passage, this.#options);
    const wording = new Wording(this.#passage, rulebookFor(language, this.#options.cues));
    const sections = findSections(wording);
    const subject =
      this.#options.subject ?? guessSubject(wording.text, sections.length, language, this.#usualSubject);
    this.#note = { wording, sections, lists: findLists(wording), subject };
    return this.#note;
  }

  #readingAt(token: number): SentenceReading {
    const last = this.#last;
    if (last && token >= last.sentence.firstToken && token < last.sentence.endToken) return last;
    const { wording, subject } = this.#readNote();
    const sentence = wording.sentenceOf(token);
    this.#last = {
      sentence,
      cues: new SentenceCues(wording, sentence, subject),
      leading: this.#leadingAt(token),
    };
    return this.#last;
  }

  #leadingAt(token: number): SentenceCues["leading"] {
    const { wording, lists, subject } = this.#readNote();
    const list = lastFrom(lists, token);
    if (!list || token >= list.endToken) return undefined;
    if (this.#lastList?.list !== list) {
      const { leading } = new SentenceCues(wording, wording.sentenceOf(list.firstToken - 1), subject);
      this.#lastList = { list, leading };
    }
    return this.#lastList.leading;
  }

  #spanOf({ firstToken, endToken }: TokenRange): Span {
    return { start: this.#passage.tokens[firstToken].start, end: this.#passage.tokens[endToken - 1].end };
  }

  /** A wrapped cue or heading reads the same as one on a single line. */
  #textOf({ start, end }: Span): string {
    return tidyLayout(this.#readNote().wording.text.slice(start, end));
  }
}

function isAmong({ firstToken = 0, endToken = 0 }: FoundCue, own: readonly number[]): boolean {
  return own.some((at) => at >= firstToken && at < endToken);
}

function tidyLayout(text: string): string {
  return /\u00ad| {2}/.test(text) ? text.replaceAll("\u00ad", "").replace(/ +/g, " ") : text;
}
