/** Compiles a language's rules and the user's cues, once, into a table by word. */

import { LRUCache } from "lru-cache";
import type { Cue } from "../../formats/cues.js";
import { PAUSE } from "../boundaries.js";
import { isHan } from "../chinese.js";
import { Tokeniser } from "../tokeniser.js";
import { type WordForm, wordForm } from "../word-form.js";
import type { Effect, Language, Phrases, Words } from "./language.js";
import { indexKey, type Meaning, ownPhrase, type Phrase, parsePhrase } from "./phrases.js";
import { CHINESE } from "./rules/chinese.js";
import { ENGLISH } from "./rules/english.js";
import { SPANISH } from "./rules/spanish.js";

/** The phrases that can start with a word. A cue with no rule is harmless, and a title with none is only a heading. */
type PhraseLists = Record<PhraseKind, Phrase[]> & { cueChoices: CueChoices | undefined };

type PhraseKind = "cues" | "stops" | "asides" | "titles";

/** A word's cues by the key of the word that follows, and those that are left for any other. */
interface CueChoices {
  byNext: Map<string, Phrase[]>;
  open: Phrase[];
}

interface Entry {
  classes: Set<string>;
  habit: Words | undefined;
  phrases: PhraseLists;
}

/** What the rules know of a written form. */
export interface Word extends Entry {
  /** The word as the rules spell it. */
  key: string;
  content: boolean;
  /** Its likeliest part of speech, once that has been asked for. */
  tag: string | undefined;
  /** False for most words, which neither start a cue nor name a habit. */
  mayBeCue: boolean;
  /** It has one of the classes that can make a mention someone else's. */
  mayBePerson: boolean;
}

function newEntry(): Entry {
  return {
    classes: new Set(),
    habit: undefined,
    phrases: { cues: [], stops: [], asides: [], titles: [], cueChoices: undefined },
  };
}

const NO_ENTRY = newEntry();

function newWord(
  key: string,
  content: boolean,
  tag: string | undefined,
  entry: Entry,
  phrases: PhraseLists,
): Word {
  const { classes, habit } = entry;
  const mayBeCue = habit !== undefined || phrases.cues.length > 0;
  const mayBePerson = classes.has("relative") || classes.has("person") || classes.has("pronoun");
  return { key, content, tag, mayBeCue, mayBePerson, classes, habit, phrases };
}

export const NO_WORD: Word = newWord("", false, "", NO_ENTRY, NO_ENTRY.phrases);

/** Those of a word's cues that can go on with the next word. A common word such as "of" starts dozens. */
export function cuesBefore({ phrases }: Word, next: string): readonly Phrase[] {
  phrases.cueChoices ??= cueChoicesOf(phrases.cues);
  return phrases.cueChoices.byNext.get(next) ?? phrases.cueChoices.open;
}

function cueChoicesOf(cues: readonly Phrase[]): CueChoices {
  const allowing = (next: string): Phrase[] => cues.filter(({ secondKeys }) => secondKeys?.has(next) ?? true);
  const keys = new Set(cues.flatMap(({ secondKeys = [] }) => [...secondKeys]));
  return { byNext: new Map([...keys].map((key) => [key, allowing(key)])), open: allowing("") };
}

/** Chinese shows by its script, so its rules go with any language's. */
const RULES: Readonly<Record<string, readonly Language[]>> = {
  en: [ENGLISH, CHINESE],
  es: [SPANISH, CHINESE],
  zh: [ENGLISH, CHINESE],
};

export class Rulebook {
  readonly verbEndings: RegExp | undefined;
  readonly #language: string;
  readonly #entries = new Map<string, Entry>();
  readonly #words = new WeakMap<readonly WordForm[], (Word | undefined)[]>();

  constructor(language: string, cues: readonly Cue[]) {
    const languages = RULES[language] ?? [];
    this.#language = language;
    this.verbEndings = languages[0]?.verbEndings;
    const tokeniser = new Tokeniser(language);
    for (const cue of cues.toReversed()) this.#addOwn(cue, tokeniser);
    for (const rules of languages) this.#add(rules);
  }

  /** A place for the `wordOf` of each of a tokeniser's forms, which lasts from one text to the next. */
  wordsOf(forms: readonly WordForm[]): (Word | undefined)[] {
    const words = this.#words.get(forms) ?? [];
    this.#words.set(forms, words);
    while (words.length < forms.length) words.push(undefined);
    return words;
  }

  wordOf(given: WordForm): Word {
    // A Spanish note may have been split for an English model, or the reverse.
    const isSpanish = this.#language === "es";
    const { noun, content } =
      (given.spanish === true) === isSpanish ? given : wordForm(given.text, this.#language);
    const { phrases } = this.#entries.get(indexKey(noun)) ?? NO_ENTRY;
    return newWord(noun, content, isSpanish ? "" : undefined, this.#entries.get(noun) ?? NO_ENTRY, phrases);
  }

  #add({ rules, harmless, stops, asides, titles, habits, words }: Language): void {
    const keys = new Map<string, string>();
    // The Chinese rules are in normal form already, which spares other text the loading of the converter.
    const normalise = (word: string): string => {
      if (!keys.has(word)) keys.set(word, isHan(word) ? word : wordForm(word, this.#language).noun);
      return keys.get(word) as string;
    };
    const keysOf = (list: Words): string[] => list.trim().split(/\s+/).map(normalise);
    const file = (list: PhraseKind, phrases: Phrases, meaning?: Meaning): void => {
      for (const source of phrases.split(",")) this.#file(list, parsePhrase(source, normalise, meaning));
    };
    file("cues", harmless);
    for (const { effect, reach, subject, needs, phrases } of rules) {
      const needed = needs === undefined ? undefined : new Set(needs === "?" ? needs : keysOf(needs));
      file("cues", phrases, { effect, reach, subject, needs: needed });
    }
    file("stops", stops);
    file("asides", asides);
    for (const [effect, list] of Object.entries(titles) as [Effect, Phrases][])
      file("titles", list, { effect, reach: "forward" });
    for (const habit of habits) for (const key of keysOf(habit)) this.#entry(key).habit = habit;
    for (const [name, list] of Object.entries(words))
      for (const key of keysOf(list)) this.#entry(key).classes.add(name);
  }

  #addOwn({ cue, effect, scope }: Cue, tokeniser: Tokeniser): void {
    tokeniser.tokenise(cue);
    const words: { key: string; pause: boolean }[] = [];
    for (let at = 0; at < tokeniser.count; at++) {
      const [key, pause] = [tokeniser.formAt(at).noun, (tokeniser.flags[at] & PAUSE) !== 0];
      if (!pause && isHan(key) && isHan(words[words.length - 1].key)) words[words.length - 1].key += key;
      else words.push({ key, pause });
    }
    if (words.length === 0) return;
    const reach = scope === "backward" ? "backward" : "forward";
    const phrase = ownPhrase(words, effect === "none" || effect === "stop" ? undefined : { effect, reach });
    this.#file(scope === "section" ? "titles" : "cues", phrase);
    if (effect === "stop") this.#file("stops", phrase);
  }

  #file(list: PhraseKind, phrase: Phrase): void {
    for (const key of phrase.firstKeys) this.#entry(key).phrases[list].push(phrase);
  }

  #entry(key: string): Entry {
    const entry = this.#entries.get(key) ?? newEntry();
    this.#entries.set(key, entry);
    return entry;
  }
}

const NO_CUES: readonly Cue[] = [];
const byIdentity = new WeakMap<readonly Cue[], Map<string, Rulebook>>();
/** A server is sent the same cues anew with every request. */
const byContent = new LRUCache<string, Rulebook>({ max: 8 });

export function rulebookFor(language: string, cues: readonly Cue[] = NO_CUES): Rulebook {
  const known = byIdentity.get(cues) ?? new Map<string, Rulebook>();
  let rulebook = known.get(language);
  if (!rulebook) {
    const key = JSON.stringify([language, cues]);
    rulebook = byContent.get(key) ?? new Rulebook(language, cues);
    byContent.set(key, rulebook);
    byIdentity.set(cues, known.set(language, rulebook));
  }
  return rulebook;
}
